include "arcwise_globals.mzn";

predicate fzn_cumulative_opt(array[int] of var opt int: start, array[int] of var int: duration,
                             array[int] of var int: resource, var int: capacity) =
  arcwise_cumulative(
    [deopt(each) | each in start], arcwise_durations(start, duration), resource, capacity
  );
