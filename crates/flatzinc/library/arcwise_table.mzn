% The values of `columns` are one of the rows, which lie end to end in `cells`.
predicate arcwise_table(array[int] of var int: columns, array[int] of int: cells);
