include "arcwise_accepts.mzn";

predicate fzn_regular_reif(array[int] of var int: xs, int: Q, int: S,
                           array[int, int] of int: d, int: q0, set of int: F, var bool: b) =
  arcwise_accepts(xs, 1..S, d, q0, F, b);
