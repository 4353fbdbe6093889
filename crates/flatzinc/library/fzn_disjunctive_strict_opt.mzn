include "arcwise_globals.mzn";

% Here even a task with no duration may not fall inside another.
predicate fzn_disjunctive_strict_opt(array[int] of var opt int: s, array[int] of var int: d) =
  arcwise_disjunctive([deopt(start) | start in s], arcwise_durations(s, d)) /\
  forall(a, b in index_set(s) where a < b /\ (lb(d[a]) <= 0 \/ lb(d[b]) <= 0)) (
    absent(s[a]) \/ absent(s[b]) \/
    deopt(s[a]) + d[a] <= deopt(s[b]) \/ deopt(s[b]) + d[b] <= deopt(s[a])
  );
