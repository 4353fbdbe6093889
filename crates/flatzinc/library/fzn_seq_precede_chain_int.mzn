include "arcwise_globals.mzn";

function int: arcwise_highest(var int: entry, int: limit) =
  if has_bounds(entry) then min(ub(entry), limit) else limit endif;

predicate fzn_seq_precede_chain_int(array[int] of var int: X) =
  forall(entry in X)(entry <= length(X)) /\
  arcwise_value_precede_chain(
    [value | value in 1..max([0] ++ [arcwise_highest(entry, length(X)) | entry in X])],
    X
  );
