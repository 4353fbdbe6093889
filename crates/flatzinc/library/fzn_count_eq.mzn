predicate arcwise_count(array[int] of var int: entries, int: value, var int: total);

predicate fzn_count_eq(array[int] of var int: x, var int: y, var int: c) =
  if is_fixed(y) then
    arcwise_count(x, fix(y), c)
  else
    sum(entry in x)(bool2int(entry = y)) = c
  endif;
