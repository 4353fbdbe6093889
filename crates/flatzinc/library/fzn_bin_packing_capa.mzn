include "arcwise_globals.mzn";

predicate fzn_bin_packing_capa(array[int] of int: capacity, array[int] of var int: bin,
                               array[int] of int: weight) =
  arcwise_bin_packing_capa(capacity, arcwise_first(index_set(capacity)), bin, weight);
