include "arcwise_globals.mzn";

predicate fzn_increasing_int(array[int] of var int: xs) =
  arcwise_increasing(xs);
