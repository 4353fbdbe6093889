include "arcwise_globals.mzn";

% Here even a task with no duration may not fall inside another.
predicate fzn_disjunctive_strict_opt(array[int] of var opt int: start,
                                     array[int] of var int: duration) =
  forall(each in duration)(each >= 0) /\
  arcwise_disjunctive([deopt(each) | each in start], arcwise_durations(start, duration)) /\
  forall(a, b in index_set(start) where a < b /\ (lb(duration[a]) <= 0 \/ lb(duration[b]) <= 0)) (
    absent(start[a]) \/ absent(start[b]) \/
    deopt(start[a]) + duration[a] <= deopt(start[b]) \/
    deopt(start[b]) + duration[b] <= deopt(start[a])
  );
