% Each equivalence becomes two binary clauses, which filter more than element constraints do.
predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  forall(image in f)(image in index_set(invf)) /\
  forall(source in invf)(source in index_set(f)) /\
  forall(source in index_set(f), image in index_set(invf)) (
    f[source] = image <-> invf[image] = source
  );
