include "arcwise_globals.mzn";

% Here even a task with no duration may not fall inside another.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  arcwise_disjunctive(s, d) /\
  let {
    set of int: plain = {task | task in index_set(d) where is_fixed(d[task]) /\ lb(d[task]) > 0}
  } in forall(a, b in index_set(s) where a < b /\ not ({a, b} subset plain)) (
    s[a] + d[a] <= s[b] \/ s[b] + d[b] <= s[a]
  );
