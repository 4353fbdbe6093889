% `transitions` has a row of `symbols` next states for each state. State 0 rejects.
predicate arcwise_regular(array[int] of var int: word, int: symbols,
                          array[int] of int: transitions, int: start, set of int: accepting);

predicate fzn_regular(array[int] of var int: xs, int: Q, int: S,
                      array[int, int] of int: d, int: q0, set of int: F) =
  arcwise_regular(xs, S, array1d(d), q0, F);
