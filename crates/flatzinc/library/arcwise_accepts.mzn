include "fzn_regular.mzn";

% The place of `symbol` in the range `alphabet`, from 1. Any other value comes after the last.
function var int: arcwise_letter(var int: symbol, set of int: alphabet) :: promise_total =
  let { int: shift = 1 - min(alphabet); int: other = card(alphabet) + 1 } in
  if has_bounds(symbol) /\ dom(symbol) subset alphabet then
    (symbol + shift) :: domain
  elseif has_bounds(symbol) /\ ub(symbol) - lb(symbol) < 1000 then
    array1d(lb(symbol)..ub(symbol), [
      if value in alphabet then value + shift else other endif | value in lb(symbol)..ub(symbol)
    ])[symbol]
  else
    let {
      var 1..other: letter;
      constraint (symbol in alphabet) <-> (letter < other);
      constraint letter < other -> letter = symbol + shift;
    } in letter
  endif;

% `verdict` is whether the automaton accepts `word`. A larger automaton checks that: it never
% rejects early, and it reads the verdict as one more letter.
predicate arcwise_accepts(array[int] of var int: word, set of int: alphabet,
                          array[int, int] of int: next, int: start, set of int: accepting,
                          var bool: verdict) =
  let {
    int: failed = card(index_set_1of2(next)) + 1;
    int: checked = failed + 1;
    int: no = card(alphabet) + 2;
    int: yes = no + 1;
    array[int] of int: transitions = [
      if state = checked then 0
      elseif letter >= no then checked * bool2int((letter = yes) = (state in accepting))
      elseif state = failed \/ letter > card(alphabet) then failed
      else let { int: to = next[state, min(alphabet) + letter - 1] } in
        if to = 0 then failed else to endif
      endif
      | state in 1..checked, letter in 1..yes
    ];
  } in arcwise_regular(
    [arcwise_letter(symbol, alphabet) | symbol in word] ++ [no + bool2int(verdict)],
    yes, transitions, start, {checked}
  );
