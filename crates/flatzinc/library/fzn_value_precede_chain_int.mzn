include "arcwise_globals.mzn";

predicate fzn_value_precede_chain_int(array[int] of int: order, array[int] of var int: xs) =
  arcwise_value_precede_chain(order, xs);
