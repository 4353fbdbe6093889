include "fzn_increasing_int_reif.mzn";

predicate fzn_increasing_bool_reif(array[int] of var bool: xs, var bool: b) =
  fzn_increasing_int_reif([bool2int(x) | x in xs], b);
