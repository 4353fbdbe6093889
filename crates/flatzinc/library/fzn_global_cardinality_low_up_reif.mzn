predicate fzn_global_cardinality_low_up_reif(array[int] of var int: xs, array[int] of int: cover,
                                             array[int] of int: lower_bound,
                                             array[int] of int: upper_bound, var bool: b) =
  b <-> forall(at in index_set(cover))(
    sum(x in xs)(bool2int(x = cover[at]))
      in max(lower_bound[at], 0)..min(upper_bound[at], length(xs))
  );
