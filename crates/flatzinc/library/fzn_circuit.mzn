include "arcwise_globals.mzn";

predicate fzn_circuit(array[int] of var int: xs) =
  arcwise_circuit(xs, arcwise_first(index_set(xs)));
