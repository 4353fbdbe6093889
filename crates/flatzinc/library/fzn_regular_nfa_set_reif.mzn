include "arcwise_nfa.mzn";

predicate fzn_regular_nfa_reif(array[int] of var int: xs, int: Q, set of int: S,
                               array[int, int] of set of int: d, int: q0, set of int: F,
                               var bool: b) =
  b <-> arcwise_nfa_accepts(xs, d, q0, F);
