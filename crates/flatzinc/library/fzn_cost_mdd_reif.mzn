include "arcwise_mdd.mzn";

% In a deterministic diagram, the edges that are taken form one path.
predicate fzn_cost_mdd_reif(array[int] of var int: xs, int: N, array[int] of int: level, int: E,
                            array[int] of int: from, array[int] of set of int: label,
                            array[int] of int: cost, array[int] of int: to, var int: total_cost,
                            var bool: b) =
  let { array[int] of var bool: taken = arcwise_taken(xs, level, from, label, to) } in
  assert(
    forall(edge in 1..E, other in 1..edge - 1 where from[edge] = from[other])(
      label[edge] intersect label[other] = {}
    ),
    "a reified cost_mdd must be deterministic: two edges from one node share a value",
    b <-> arcwise_arrives(taken, to) /\ total_cost = sum(edge in 1..E)(cost[edge] * taken[edge])
  );
