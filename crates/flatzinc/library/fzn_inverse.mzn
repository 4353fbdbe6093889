% Each equivalence becomes two binary clauses, which filter more than element constraints do. Their
% number is quadratic, so long arrays get elements.
predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  forall(image in f)(image in index_set(invf)) /\
  forall(source in invf)(source in index_set(f)) /\
  if length(f) != length(invf) then
    false
  elseif length(f) <= 100 then
    forall(source in index_set(f), image in index_set(invf)) (
      f[source] = image <-> invf[image] = source
    )
  else
    forall(source in index_set(f))(invf[f[source]] = source) /\
    forall(image in index_set(invf))(f[invf[image]] = image)
  endif;
