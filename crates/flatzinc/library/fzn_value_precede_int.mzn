include "arcwise_globals.mzn";

predicate fzn_value_precede_int(int: before, int: after, array[int] of var int: xs) =
  arcwise_value_precede_chain([before, after], xs);
