include "arcwise_globals.mzn";

% Here even a rectangle with no area may not fall inside another.
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y, array[int] of var int: dx,
                    array[int] of var int: dy) =
  if forall(i in index_set(x))(lb(dx[i]) > 0 /\ lb(dy[i]) > 0) then
    arcwise_diffn(x, y, dx, dy)
  else
    forall(a, b in index_set(x) where a < b) (
      x[a] + dx[a] <= x[b] \/ x[b] + dx[b] <= x[a] \/ y[a] + dy[a] <= y[b] \/ y[b] + dy[b] <= y[a]
    )
  endif;
