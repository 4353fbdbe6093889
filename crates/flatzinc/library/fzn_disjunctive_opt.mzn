include "arcwise_globals.mzn";

predicate fzn_disjunctive_opt(array[int] of var opt int: s, array[int] of var int: d) =
  arcwise_disjunctive([deopt(start) | start in s], arcwise_durations(s, d));
