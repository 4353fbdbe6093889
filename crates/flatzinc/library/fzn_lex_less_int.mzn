include "arcwise_globals.mzn";

predicate fzn_lex_less_int(array[int] of var int: x, array[int] of var int: y) =
  arcwise_lex_less(x, y);
