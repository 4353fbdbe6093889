% A value may come twice in `cover`, so the counts need not add up to at most the length.
predicate fzn_global_cardinality_reif(array[int] of var int: xs, array[int] of int: cover,
                                      array[int] of var int: count, var bool: b) =
  b <-> forall(at in index_set(cover))(count[at] = sum(x in xs)(bool2int(x = cover[at])));
