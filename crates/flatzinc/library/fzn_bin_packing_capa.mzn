include "arcwise_globals.mzn";

predicate fzn_bin_packing_capa(array[int] of int: c, array[int] of var int: bin,
                               array[int] of int: w) =
  arcwise_bin_packing_capa(c, arcwise_first(index_set(c)), bin, w);
