% Arcwise has no set variables, so MiniZinc rewrites them to Booleans.
include "nosets.mzn";

% Else a constant set would be rewritten too, which fails if it is infinite.
predicate set_in_imp(var int: x, set of int: s, var bool: b);
