include "arcwise_globals.mzn";

predicate fzn_global_cardinality_closed(array[int] of var int: x, array[int] of int: cover,
                                        array[int] of var int: counts) =
  forall(entry in x)(entry in array2set(cover)) /\
  arcwise_global_cardinality(x, cover, counts);
