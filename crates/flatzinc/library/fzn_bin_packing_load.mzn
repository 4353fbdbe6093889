include "arcwise_globals.mzn";

predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin,
                               array[int] of int: weight) =
  arcwise_bin_packing_load(load, arcwise_first(index_set(load)), bin, weight);
