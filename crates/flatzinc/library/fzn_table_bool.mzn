include "arcwise_table.mzn";

predicate fzn_table_bool(array[int] of var bool: x, array[int, int] of bool: t) =
  if length(x) = 0 then
    card(index_set_1of2(t)) > 0
  else
    arcwise_table(x, array1d(t))
  endif;
