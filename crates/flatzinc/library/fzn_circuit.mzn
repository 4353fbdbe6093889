include "arcwise_globals.mzn";

predicate fzn_circuit(array[int] of var int: x) =
  arcwise_circuit(x, arcwise_first(index_set(x)));
