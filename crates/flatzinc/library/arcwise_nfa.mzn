% Whether some run of the automaton accepts `word`. It follows all runs at once, so the word alone
% fixes every variable, and the result may be negated.
function var bool: arcwise_nfa_accepts(array[int] of var int: word,
                                       array[int, int] of set of int: next,
                                       int: start, set of int: accepting) :: promise_total =
  let {
    set of int: states = index_set_1of2(next);
    array[int] of var int: symbols = array1d(word);
    array[states, states] of set of int: leading = array2d(states, states, [
      {symbol | symbol in index_set_2of2(next) where to in next[from, symbol]}
      | from, to in states
    ]);
    array[1..length(word), states] of var bool: reached;
    constraint forall(step in 1..length(word), to in states)(
      reached[step, to] <-> exists(from in states where card(leading[from, to]) > 0)(
        if step = 1 then from = start else reached[step - 1, from] endif /\
        symbols[step] in leading[from, to]
      )
    );
  } in if length(word) = 0 then
    start in accepting
  else
    exists(state in accepting)(reached[length(word), state])
  endif;
