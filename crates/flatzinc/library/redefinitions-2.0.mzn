% Builtins that MiniZinc would otherwise decompose.
predicate bool_clause_reif(array[int] of var bool: xs, array[int] of var bool: ys, var bool: b);
predicate array_int_maximum(var int: m, array[int] of var int: xs);
predicate array_int_minimum(var int: m, array[int] of var int: xs);

predicate array_int_maximum_reif(var int: m, array[int] of var int: xs, var bool: b) =
  if length(xs) = 0 then not b else b <-> m = max(xs) endif;
predicate array_int_minimum_reif(var int: m, array[int] of var int: xs, var bool: b) =
  if length(xs) = 0 then not b else b <-> m = min(xs) endif;
