//! Lowers a constraint that has no rewrite, by listing the assignments that satisfy it.

use super::diagrams::table_diagram;
use crate::{Constraint, Deadline, Domain, NoRewrite, Rewriter, Table, Var};

/// Assignments, partial ones included, that may be tried: enough for six variables of nine values.
const ASSIGNMENT_BUDGET: u64 = 1 << 20;

/// The search below recurses once for each variable.
const LONGEST_SCOPE: usize = 128;

/// A longer table over more than two variables is usually far smaller as a diagram.
const LONGEST_TABLE: usize = 512;

/// Values that the rows may hold in all, which is 32 MiB.
const MOST_CELLS: usize = 1 << 22;

/// A listing of no more assignments than this is never put off.
const FEW_ASSIGNMENTS: u64 = 1 << 10;

/// How much listing one lowering may do. Each constraint is held to the usual budget besides.
pub(super) struct Allowance {
    steps_left: u64,
    /// At most how many steps the listings that it had no room for would take.
    pub(super) postponed: u64,
}

impl Allowance {
    pub(super) fn of(steps: u64) -> Self {
        Self { steps_left: steps, postponed: 0 }
    }
}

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
    let column = |&var: &Var| Column {
        domain: rewriter.domain(var),
        positions: (0..scope.len()).filter(|&position| scope[position] == var).collect(),
    };
    let columns: Vec<_> = variables.iter().map(column).collect();
    let assignments = columns.iter().map(|it| it.domain.size()).fold(1, u64::saturating_mul);
    let is_free = assignments <= FEW_ASSIGNMENTS;
    let allowed = if is_free { u64::MAX } else { rewriter.allowance.steps_left };
    let budget = allowed.min(ASSIGNMENT_BUDGET);
    let mut listing = Listing {
        constraint,
        deadline: rewriter.deadline(),
        partial: vec![None; scope.len()],
        values: vec![0; scope.len()],
        row: vec![0; variables.len()],
        cells: Vec::new(),
        row_count: 0,
        budget,
    };
    let listed = match columns.split_first() {
        Some((first, rest)) => listing.extend(first, rest),
        None => {
            listing.keep_if_satisfied();
            Ok(())
        }
    };
    let Listing { cells, row_count, budget: unspent, .. } = listing;
    if !is_free {
        rewriter.allowance.steps_left -= budget - unspent;
    }
    if listed.is_err() && budget < ASSIGNMENT_BUDGET {
        rewriter.allowance.postponed += assignments.min(ASSIGNMENT_BUDGET);
    }
    listed?;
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

/// A variable of the scope, with each place where it stands there.
struct Column<'a> {
    domain: &'a Domain,
    positions: Vec<usize>,
}

struct Listing<'a> {
    constraint: &'a dyn Constraint,
    deadline: Deadline,
    partial: Vec<Option<i64>>,
    values: Vec<i64>,
    /// A value for each column.
    row: Vec<i64>,
    cells: Vec<i64>,
    row_count: usize,
    budget: u64,
}

impl Listing<'_> {
    /// Lists the rows that agree with `row` before `column`, which `rest` follows.
    fn extend(&mut self, column: &Column<'_>, rest: &[Column<'_>]) -> Result<(), NoRewrite> {
        self.budget = self.budget.checked_sub(column.domain.size()).ok_or(NoRewrite)?;
        if self.cells.len() > MOST_CELLS {
            return Err(NoRewrite);
        }
        let depth = self.row.len() - rest.len() - 1;
        for value in column.domain.ranges().flatten() {
            // One call of the constraint may take any time.
            if self.deadline.has_passed() {
                return Err(NoRewrite);
            }
            self.row[depth] = value;
            for &position in &column.positions {
                (self.partial[position], self.values[position]) = (Some(value), value);
            }
            match rest.split_first() {
                None => self.keep_if_satisfied(),
                Some((next, rest)) if self.constraint.is_possible(&self.partial) => {
                    self.extend(next, rest)?;
                }
                Some(_) => {}
            }
        }
        column.positions.iter().for_each(|&position| self.partial[position] = None);
        Ok(())
    }

    #[inline]
    fn keep_if_satisfied(&mut self) {
        if self.constraint.is_satisfied(&self.values) {
            self.cells.extend(&self.row);
            self.row_count += 1;
        }
    }
}
