include "arcwise_globals.mzn";

predicate fzn_disjunctive_opt(array[int] of var opt int: start, array[int] of var int: duration) =
  arcwise_disjunctive([deopt(each) | each in start], arcwise_durations(start, duration));
