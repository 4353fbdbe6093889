include "arcwise_globals.mzn";

predicate fzn_alldifferent_except(array[int] of var int: xs, set of int: except) =
  arcwise_all_different_except(xs, except);
