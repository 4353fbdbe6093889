% The shortest ruler with five marks on which no two pairs of marks are equally far apart.
include "all_different.mzn";

array[1..5] of var 0..20: marks;

constraint marks[1] = 0;
constraint forall(i in 1..4)(marks[i] < marks[i + 1]);
constraint all_different([marks[j] - marks[i] | i, j in 1..5 where i < j]);

solve :: int_search(marks, input_order, indomain_min) minimize marks[5];

output ["marks = \(marks)\n"];
