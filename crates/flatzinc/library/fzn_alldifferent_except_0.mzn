include "arcwise_globals.mzn";

predicate fzn_alldifferent_except_0(array[int] of var int: vs) =
  arcwise_all_different_except(vs, {0});
