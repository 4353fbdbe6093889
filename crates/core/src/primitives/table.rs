//! A list of the allowed combinations.

use super::Primitive;
use crate::syntax::describe_list;
use crate::{Constraint, Domain, NoRewrite, Rewriter, Var};

const MOST_ROWS_SHOWN: usize = 8;

/// The values of the scope are one of some rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    scope: Vec<Var>,
    /// The rows end to end: ascending and distinct.
    cells: Vec<i64>,
    row_count: usize,
    /// The number and the length of the first row that did not fit the scope.
    misfit: Option<(usize, usize)>,
}

impl Table {
    /// Allows `rows`. A row whose length is not that of the scope is a
    /// [mistake](Constraint::mistake).
    pub fn new<Row: AsRef<[i64]>>(
        scope: impl IntoIterator<Item = Var>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let scope: Vec<Var> = scope.into_iter().collect();
        let mut rows: Vec<Row> = rows.into_iter().collect();
        let mut lengths = rows.iter().map(|row| row.as_ref().len()).enumerate();
        let misfit = lengths.find(|&(_, length)| length != scope.len());
        rows.retain(|row| row.as_ref().len() == scope.len());
        rows.sort_by(|a, b| a.as_ref().cmp(b.as_ref()));
        rows.dedup_by(|a, b| a.as_ref() == b.as_ref());
        let cells = rows.iter().flat_map(AsRef::as_ref).copied().collect();
        Self { scope, cells, row_count: rows.len(), misfit }
    }

    /// The allowed rows, ascending and distinct.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[i64]> + Clone {
        (0..self.row_count).map(|index| self.row(index))
    }

    /// The first row that starts with `prefix`.
    #[doc(hidden)]
    pub fn first_row_from(&self, prefix: &[i64]) -> Option<&[i64]> {
        let index = self.partition_point((0, self.row_count), |row| row < prefix);
        (index < self.row_count).then(|| self.row(index)).filter(|row| row.starts_with(prefix))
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

    fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
        let shown = self.rows().take(MOST_ROWS_SHOWN).map(describe_list);
        let hidden = self.row_count.saturating_sub(MOST_ROWS_SHOWN);
        let rows = describe_list(shown.chain((hidden > 0).then(|| format!("{hidden} more"))));
        format!("{} in {rows}", describe_list(self.scope.iter().map(|&var| name(var))))
    }

    fn mistake(&self, _: &[Domain]) -> Option<String> {
        let ((row, length), width) = (self.misfit?, self.scope.len());
        Some(format!("row {row} (from 0) has {length} values for {width} variables"))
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
        let mut table = Self { scope, cells: Vec::new(), row_count: 0, misfit: None };
        for row in possible {
            table.cells.extend(kept().map(|column| row[column]));
            table.row_count += 1;
        }
        rewriter.push(Primitive::Table(table));
        Ok(())
    }
}
