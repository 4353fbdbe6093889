include "arcwise_accepts.mzn";

% State 0 is never left, and follows any symbol outside the alphabet.
predicate fzn_cost_regular_reif(array[int] of var int: xs, int: Q, int: S,
                                array[int, int] of int: d, int: q0, set of int: F,
                                array[int, int] of int: cost, var int: total_cost, var bool: b) =
  let {
    set of int: steps = 1..length(xs);
    array[steps] of var int: letters = [arcwise_letter(symbol, 1..S) | symbol in xs];
    array[0..length(xs)] of var 0..Q: states;
    array[int, int] of int: next = arcwise_padded(d);
    array[int, int] of int: price = arcwise_padded(cost);
  } in
  states[0] = q0 /\
  forall(step in steps)(states[step] = next[states[step - 1], letters[step]]) /\
  (b <-> states[length(xs)] in F /\
         total_cost = sum(step in steps)(price[states[step - 1], letters[step]]));

% With a row of zeros before it, and a column of zeros after it.
function array[int, int] of int: arcwise_padded(array[int, int] of int: cells) =
  let { int: rows = card(index_set_1of2(cells)); int: columns = card(index_set_2of2(cells)) } in
  array2d(0..rows, 1..columns + 1, [
    if row > 0 /\ column <= columns then cells[row, column] else 0 endif
    | row in 0..rows, column in 1..columns + 1
  ]);
