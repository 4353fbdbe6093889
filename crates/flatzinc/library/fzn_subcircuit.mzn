include "arcwise_globals.mzn";

predicate fzn_subcircuit(array[int] of var int: x) =
  arcwise_subcircuit(x, arcwise_first(index_set(x)));
