include "arcwise_globals.mzn";

predicate fzn_global_cardinality_closed(array[int] of var int: xs, array[int] of int: cover,
                                        array[int] of var int: count) =
  forall(entry in xs)(entry in array2set(cover)) /\
  arcwise_global_cardinality(xs, cover, count);
