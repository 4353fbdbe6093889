include "arcwise_globals.mzn";

predicate fzn_strictly_increasing_int(array[int] of var int: x) =
  arcwise_strictly_increasing(x);
