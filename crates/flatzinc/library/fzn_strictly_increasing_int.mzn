include "arcwise_globals.mzn";

predicate fzn_strictly_increasing_int(array[int] of var int: xs) =
  arcwise_strictly_increasing(xs);
