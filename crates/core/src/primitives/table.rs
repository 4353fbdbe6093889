//! A list of the allowed combinations.

use crate::lowering::Primitive;
use crate::{Constraint, NoRewrite, Rewriter, Var};

/// The values of the scope are one of some rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    scope: Vec<Var>,
    /// The rows end to end: ascending and distinct.
    cells: Vec<i64>,
    row_count: usize,
}

impl Table {
    /// Allows `rows`. A row whose length is not that of the scope matches nothing.
    pub fn new<Row: AsRef<[i64]>>(
        scope: impl IntoIterator<Item = Var>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let scope: Vec<Var> = scope.into_iter().collect();
        let mut rows: Vec<Row> =
            rows.into_iter().filter(|row| row.as_ref().len() == scope.len()).collect();
        rows.sort_by(|a, b| a.as_ref().cmp(b.as_ref()));
        rows.dedup_by(|a, b| a.as_ref() == b.as_ref());
        let cells = rows.iter().flat_map(AsRef::as_ref).copied().collect();
        Self { scope, cells, row_count: rows.len() }
    }

    /// The allowed rows, ascending and distinct.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[i64]> + Clone {
        (0..self.row_count).map(|index| self.row(index))
    }

    pub(crate) fn row(&self, index: usize) -> &[i64] {
        &self.cells[index * self.scope.len()..][..self.scope.len()]
    }

    /// The first row in `low..high` of which `is_before` is false.
    pub(crate) fn partition_point(
        &self,
        (mut low, mut high): (usize, usize),
        is_before: impl Fn(&[i64]) -> bool,
    ) -> usize {
        while low < high {
            let middle = low.midpoint(high);
            if is_before(self.row(middle)) { low = middle + 1 } else { high = middle }
        }
        low
    }
}

impl Constraint for Table {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let index = self.partition_point((0, self.row_count), |row| row < values);
        index < self.row_count && self.row(index) == values
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let first_mention: Vec<usize> = (self.scope.iter().enumerate())
            .map(|(column, var)| {
                self.scope[..column].iter().position(|v| v == var).unwrap_or(column)
            })
            .collect();
        let kept = || (0..self.scope.len()).filter(|&column| first_mention[column] == column);
        let possible = self.rows().filter(|row| {
            (0..row.len()).all(|column| {
                row[column] == row[first_mention[column]]
                    && rewriter.domain(self.scope[column]).contains(row[column])
            })
        });
        // Dropping a column that repeats an earlier one keeps the rows ascending and distinct.
        let scope = kept().map(|column| self.scope[column]).collect();
        let mut table = Self { scope, cells: Vec::new(), row_count: 0 };
        for row in possible {
            table.cells.extend(kept().map(|column| row[column]));
            table.row_count += 1;
        }
        rewriter.push(Primitive::Table(table));
        Ok(())
    }
}
