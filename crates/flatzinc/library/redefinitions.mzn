% Arcwise has no set variables, so MiniZinc rewrites them to Booleans.
include "nosets.mzn";
