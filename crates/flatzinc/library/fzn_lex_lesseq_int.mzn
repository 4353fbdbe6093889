include "arcwise_globals.mzn";

predicate fzn_lex_lesseq_int(array[int] of var int: x, array[int] of var int: y) =
  arcwise_lex_lesseq(x, y);
