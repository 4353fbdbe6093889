include "arcwise_globals.mzn";

predicate fzn_bin_packing(int: c, array[int] of var int: bin, array[int] of int: w) =
  if length(bin) = 0 then
    true
  else
    arcwise_bin_packing_capa([c | each in lb_array(bin)..ub_array(bin)], lb_array(bin), bin, w)
  endif;
