predicate fzn_increasing_int_reif(array[int] of var int: xs, var bool: b) =
  let { array[int] of var int: entries = array1d(xs) } in
  b <-> forall(at in 2..length(xs))(entries[at - 1] <= entries[at]);
