include "arcwise_globals.mzn";

predicate fzn_subcircuit(array[int] of var int: xs) =
  arcwise_subcircuit(xs, arcwise_first(index_set(xs)));
