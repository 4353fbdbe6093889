//! Lowers a constraint that has no rewrite, by listing the assignments that satisfy it.

use super::diagrams::table_diagram;
use crate::{Constraint, NoRewrite, Rewriter, Table, Var};

/// Assignments, partial ones included, that may be tried: enough for six variables of nine values.
const ASSIGNMENT_BUDGET: u64 = 1 << 20;

/// The search below recurses once for each variable.
const LONGEST_SCOPE: usize = 128;

/// A longer table over more than two variables is usually far smaller as a diagram.
const LONGEST_TABLE: usize = 512;

/// Values that the rows may hold in all, which is 32 MiB.
const MOST_CELLS: usize = 1 << 22;

pub(super) fn tabulate(
    constraint: &dyn Constraint,
    rewriter: &mut Rewriter,
) -> Result<(), NoRewrite> {
    let scope = constraint.scope();
    if scope.len() > LONGEST_SCOPE {
        return Err(NoRewrite);
    }
    let mut variables = scope.to_vec();
    let mut seen = rustc_hash::FxHashSet::default();
    variables.retain(|&var| seen.insert(var));
    let mut listing = Listing {
        constraint,
        rewriter,
        variables: &variables,
        partial: vec![None; scope.len()],
        values: vec![0; scope.len()],
        row: vec![0; variables.len()],
        cells: Vec::new(),
        row_count: 0,
        budget: ASSIGNMENT_BUDGET,
    };
    listing.extend(0)?;
    let Listing { cells, row_count, .. } = listing;
    let width = variables.len();
    let table = Table::new(variables, (0..row_count).map(|row| &cells[row * width..][..width]));
    if width > 2 && row_count > LONGEST_TABLE && add_as_diagram(&table, rewriter).is_ok() {
        return Ok(());
    }
    table.rewrite(rewriter)
}

fn add_as_diagram(table: &Table, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
    table_diagram(table, rewriter.domains(), rewriter.deadline())?.rewrite(rewriter)
}

struct Listing<'a> {
    constraint: &'a dyn Constraint,
    rewriter: &'a Rewriter,
    /// The scope without repeats, which `row` follows.
    variables: &'a [Var],
    partial: Vec<Option<i64>>,
    values: Vec<i64>,
    row: Vec<i64>,
    cells: Vec<i64>,
    row_count: usize,
    budget: u64,
}

impl Listing<'_> {
    /// Lists the rows that begin with the first `depth` values of `row`.
    fn extend(&mut self, depth: usize) -> Result<(), NoRewrite> {
        let Some(&var) = self.variables.get(depth) else {
            if self.constraint.is_satisfied(&self.values) {
                self.cells.extend(&self.row);
                self.row_count += 1;
            }
            return Ok(());
        };
        let domain = self.rewriter.domain(var);
        self.budget = self.budget.checked_sub(domain.size()).ok_or(NoRewrite)?;
        if self.cells.len() > MOST_CELLS || self.rewriter.deadline().has_passed() {
            return Err(NoRewrite);
        }
        for value in domain.iter() {
            self.row[depth] = value;
            self.set(var, Some(value));
            if self.constraint.is_possible(&self.partial) {
                self.extend(depth + 1)?;
            }
        }
        self.set(var, None);
        Ok(())
    }

    fn set(&mut self, var: Var, value: Option<i64>) {
        for (position, _) in self.constraint.scope().iter().enumerate().filter(|at| *at.1 == var) {
            self.partial[position] = value;
            self.values[position] = value.unwrap_or_default();
        }
    }
}
