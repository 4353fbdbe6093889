include "arcwise_globals.mzn";

predicate fzn_nvalue(var int: n, array[int] of var int: xs) =
  arcwise_nvalue(n, xs);
