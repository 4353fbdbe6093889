include "arcwise_globals.mzn";

predicate fzn_global_cardinality_low_up(array[int] of var int: xs, array[int] of int: cover,
                                        array[int] of int: lower_bound,
                                        array[int] of int: upper_bound) =
  % A bound may be infinite.
  let { int: beyond = length(xs) + 1 } in arcwise_global_cardinality_low_up(
    xs, cover,
    [max(0, min(bound, beyond)) | bound in lower_bound],
    [max(-1, min(bound, beyond)) | bound in upper_bound]
  );
