% Whether each edge ends a path from the root, node 1, whose labels hold the start of `word`. The
% word alone fixes these, so what is built on them may be negated.
function array[int] of var bool: arcwise_taken(array[int] of var int: word,
                                               array[int] of int: level, array[int] of int: from,
                                               array[int] of set of int: label,
                                               array[int] of int: to) :: promise_total =
  let {
    array[int] of var int: symbols = array1d(word);
    array[index_set(from)] of var bool: taken;
    array[int] of var bool: reached = array1d(index_set(level), [
      node = 1 \/ exists(edge in index_set(to) where to[edge] = node)(taken[edge])
      | node in index_set(level)
    ]);
    constraint forall(edge in index_set(from))(
      taken[edge] <-> reached[from[edge]] /\ symbols[level[from[edge]]] in label[edge]
    );
  } in taken;

% Whether one of the edges that are `taken` leads to the last node, which is 0.
predicate arcwise_arrives(array[int] of var bool: taken, array[int] of int: to) =
  exists(edge in index_set(to) where to[edge] = 0)(taken[edge]);
