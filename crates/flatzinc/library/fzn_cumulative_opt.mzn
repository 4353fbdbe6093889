include "arcwise_globals.mzn";

predicate fzn_cumulative_opt(array[int] of var opt int: s, array[int] of var int: d,
                             array[int] of var int: r, var int: b) =
  arcwise_cumulative([deopt(start) | start in s], arcwise_durations(s, d), r, b);
