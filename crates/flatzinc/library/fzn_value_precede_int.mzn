include "arcwise_globals.mzn";

predicate fzn_value_precede_int(int: s, int: t, array[int] of var int: x) =
  arcwise_value_precede_chain([s, t], x);
