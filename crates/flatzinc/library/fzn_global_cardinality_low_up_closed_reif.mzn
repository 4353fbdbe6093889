include "fzn_global_cardinality_low_up_reif.mzn";

predicate fzn_global_cardinality_low_up_closed_reif(array[int] of var int: xs,
                                                    array[int] of int: cover,
                                                    array[int] of int: lower_bound,
                                                    array[int] of int: upper_bound, var bool: b) =
  let { var bool: counts_hold } in
  fzn_global_cardinality_low_up_reif(xs, cover, lower_bound, upper_bound, counts_hold) /\
  (b <-> counts_hold /\ forall(x in xs)(x in array2set(cover)));
