include "arcwise_nfa.mzn";

predicate fzn_regular_nfa(array[int] of var int: xs, int: Q, set of int: S,
                          array[int, int] of set of int: d, int: q0, set of int: F) =
  arcwise_nfa_accepts(xs, d, q0, F);
