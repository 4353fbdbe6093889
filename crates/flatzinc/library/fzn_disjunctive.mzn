predicate arcwise_disjunctive(array[int] of var int: starts, array[int] of var int: durations);

% The propagator does not shorten tasks, so pairs with an open duration are also stated one by one.
predicate fzn_disjunctive(array[int] of var int: s, array[int] of var int: d) =
  arcwise_disjunctive(s, d) /\
  forall(a, b in index_set(s) where a < b /\ not (is_fixed(d[a]) /\ is_fixed(d[b]))) (
    s[a] + d[a] <= s[b] \/ s[b] + d[b] <= s[a] \/ d[a] = 0 \/ d[b] = 0
  );
