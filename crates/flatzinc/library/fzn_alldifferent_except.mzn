include "arcwise_globals.mzn";

predicate fzn_alldifferent_except(array[int] of var int: vs, set of int: S) =
  arcwise_all_different_except(vs, S);
