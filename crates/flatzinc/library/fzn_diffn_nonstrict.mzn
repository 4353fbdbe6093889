include "arcwise_globals.mzn";

% MiniZinc allows a negative size, which Arcwise does not.
predicate fzn_diffn_nonstrict(array[int] of var int: x, array[int] of var int: y,
                              array[int] of var int: dx, array[int] of var int: dy) =
  if forall(i in index_set(x))(lb(dx[i]) >= 0 /\ lb(dy[i]) >= 0) then
    arcwise_diffn(x, y, dx, dy)
  else
    forall(a, b in index_set(x) where a < b) (
      dx[a] = 0 \/ dx[b] = 0 \/ dy[a] = 0 \/ dy[b] = 0 \/
      x[a] + dx[a] <= x[b] \/ x[b] + dx[b] <= x[a] \/ y[a] + dy[a] <= y[b] \/ y[b] + dy[b] <= y[a]
    )
  endif;
