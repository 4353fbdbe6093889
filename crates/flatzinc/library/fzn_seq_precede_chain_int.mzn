include "arcwise_globals.mzn";

function int: arcwise_highest(var int: entry, int: limit) =
  if has_bounds(entry) then min(ub(entry), limit) else limit endif;

predicate fzn_seq_precede_chain_int(array[int] of var int: xs) =
  forall(entry in xs)(entry <= length(xs)) /\
  arcwise_value_precede_chain(
    [value | value in 1..max([0] ++ [arcwise_highest(entry, length(xs)) | entry in xs])],
    xs
  );
