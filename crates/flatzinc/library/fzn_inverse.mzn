include "arcwise_globals.mzn";

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  arcwise_inverse(f, arcwise_first(index_set(f)), invf, arcwise_first(index_set(invf)));
