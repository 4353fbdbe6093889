include "arcwise_globals.mzn";

predicate fzn_bin_packing(int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  if length(bin) = 0 then
    true
  elseif if forall(each in bin)(has_bounds(each)) then
           ub_array(bin) - lb_array(bin) < 100000
         else false endif then
    arcwise_bin_packing_capa(
      [capacity | each in lb_array(bin)..ub_array(bin)], lb_array(bin), bin, weight
    )
  else
    % Too many bins to list, and only those that hold an item matter.
    forall(chosen in bin)(
      sum(item in index_set(bin))(weight[item] * bool2int(bin[item] = chosen)) <= capacity
    )
  endif;
