include "fzn_global_cardinality_reif.mzn";

predicate fzn_global_cardinality_closed_reif(array[int] of var int: xs, array[int] of int: cover,
                                             array[int] of var int: count, var bool: b) =
  let { var bool: counts_hold } in
  fzn_global_cardinality_reif(xs, cover, count, counts_hold) /\
  (b <-> counts_hold /\ forall(x in xs)(x in array2set(cover)));
