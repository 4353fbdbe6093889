predicate fzn_table_int_reif(array[int] of var int: xs, array[int, int] of int: tuples,
                             var bool: b) =
  let {
    set of int: rows = index_set_1of2(tuples);
    set of int: columns = index_set_2of2(tuples);
    array[columns] of var int: entries = array1d(columns, xs);
    array[rows] of var bool: matches = array1d(rows, [
      forall(column in columns)(entries[column] = tuples[row, column]) | row in rows
    ]);
  } in
  (b <-> exists(matches)) /\
  % Implied: once the table holds, a value goes when its last row does.
  forall(column in columns) (
    let { set of int: values = {tuples[row, column] | row in rows} } in
    (b -> entries[column] in values) /\
    forall(value in values) (
      b /\ entries[column] = value ->
        exists(row in rows where tuples[row, column] = value)(matches[row])
    )
  );
