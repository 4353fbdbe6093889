include "arcwise_globals.mzn";

predicate fzn_count_eq(array[int] of var int: x, var int: y, var int: c) =
  arcwise_count(x, y, c);
