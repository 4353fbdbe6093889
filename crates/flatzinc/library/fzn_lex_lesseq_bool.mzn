include "arcwise_globals.mzn";

predicate fzn_lex_lesseq_bool(array[int] of var bool: xs, array[int] of var bool: ys) =
  arcwise_lex_lesseq(xs, ys);
