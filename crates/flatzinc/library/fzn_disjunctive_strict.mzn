include "arcwise_globals.mzn";

% Here even a task with no duration may not fall inside another.
predicate fzn_disjunctive_strict(array[int] of var int: start, array[int] of var int: duration) =
  arcwise_disjunctive(start, duration) /\
  let {
    set of int: plain =
      {task | task in index_set(duration) where is_fixed(duration[task]) /\ lb(duration[task]) > 0}
  } in forall(a, b in index_set(start) where a < b /\ not ({a, b} subset plain)) (
    start[a] + duration[a] <= start[b] \/ start[b] + duration[b] <= start[a]
  );
