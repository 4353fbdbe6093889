//! Finds the 0/1 columns that are 0 in every solution of the relaxation.
//!
//! These follow from counting, as when some rows of a grid must hold the same values as some
//! columns. Clauses can show that only by exponentially many cases.
//!
//! Every column is measured in `PARTS`. Each *suspect* is the sum of itself and a *twin*, and the
//! total of the twins is maximised. A suspect that an optimum uses is cleared. At first a twin holds
//! one part, so that the optimum is spread thin and clears nearly all that can be. After that it
//! holds the whole of its suspect, and a total under `PARTS` shows that they are all 0.

use super::guide::INTEGRAL;
use super::program::{self, Program};
use super::{SLICE, STEPS_PER_WORK};
use crate::fact::{Fact, Lit, Term};
use crate::variables::Reading;
use arcwise_core::{Constraint, Deadline};
use arcwise_simplex::{Goal, Inequality, Row, Simplex, Status};

const PARTS: i64 = 256;

#[derive(Clone, Copy)]
struct Suspect {
    term: Term,
    column: usize,
    twin: usize,
}

pub(crate) struct Support {
    simplex: Simplex,
    /// The simplex's. The last column is the total.
    ranges: Vec<(i64, i64)>,
    suspects: Vec<Suspect>,
    /// Whether each twin holds the whole of its suspect.
    is_whole: bool,
    pub row_count: usize,
}

impl Support {
    /// `reading` is of the root. `None` if the time is up.
    pub fn new(
        constraints: &[&dyn Constraint],
        reading: Reading<'_>,
        deadline: Deadline,
    ) -> Option<Self> {
        let Program { columns, mut rows, .. } =
            program::formulate(constraints, reading, None, deadline)?;
        let mut ranges: Vec<_> =
            columns.iter().map(|it| (it.range.0 * PARTS, it.range.1 * PARTS)).collect();
        let (mut suspects, mut twins) = (Vec::new(), vec![None; columns.len()]);
        for (column, it) in columns.iter().enumerate() {
            if let (Some(term), (0, 1)) = (it.term, it.range) {
                suspects.push(Suspect { term, column, twin: ranges.len() });
                twins[column] = Some(ranges.len());
                ranges.push((0, 1));
            }
        }
        for Row { terms, low, high } in &mut rows {
            let copies = terms.iter().filter_map(|&(column, by)| Some((twins[column]?, by)));
            terms.extend(copies.collect::<Vec<_>>());
            (*low, *high) = (low.map(|it| it * PARTS), high.map(|it| it * PARTS));
        }
        let (total, row_count) = (ranges.len(), rows.len());
        let terms = suspects.iter().map(|it| (it.twin, 1)).chain([(total, -1)]).collect();
        rows.push(Row { terms, low: Some(0), high: Some(0) });
        // At a bound of its own, the total would have no certificate.
        ranges.push((-1, suspects.len() as i64 * PARTS + 1));
        let simplex = Simplex::new(&ranges, rows, Goal::Maximize(total));
        Some(Self { simplex, ranges, suspects, is_whole: false, row_count })
    }

    /// Does a slice of the work. At the end, gives facts that hold in every solution of the model.
    pub fn advance(&mut self, work: &mut u64) -> Option<Vec<Fact>> {
        let before = self.simplex.work();
        let status = self.simplex.solve(None, SLICE);
        *work += (self.simplex.work() - before) / STEPS_PER_WORK + 1;
        if status == Status::OutOfBudget {
            return None;
        }
        let total = self.simplex.value(self.ranges.len() - 1);
        let is_proof = self.is_whole && total < PARTS as f64 - 0.5;
        if status == Status::Optimal && !is_proof && self.start_round() {
            return self.suspects.is_empty().then(Vec::new);
        }
        Some(self.simplex.certificate().map_or(Vec::new(), |it| self.consequences(&it)))
    }

    /// Clears the suspects that the optimum uses. Gives whether that has changed anything.
    fn start_round(&mut self) -> bool {
        let is_used = |it: &mut Suspect| {
            self.simplex.value(it.column) + self.simplex.value(it.twin) > INTEGRAL
        };
        let cleared: Vec<_> = self.suspects.extract_if(.., is_used).collect();
        let wholes = cleared.iter().map(|it| (it.column, it.twin));
        for (whole, empty) in wholes.chain(self.suspects.iter().map(|it| (it.twin, it.column))) {
            for (column, high) in [(whole, PARTS), (empty, 0)] {
                self.ranges[column] = (0, high);
                self.simplex.set_range(column, 0, high);
            }
        }
        !std::mem::replace(&mut self.is_whole, true) || !cleared.is_empty()
    }

    /// What `inequality` shows, in exact arithmetic.
    fn consequences(&self, inequality: &Inequality) -> Vec<Fact> {
        let total = self.ranges.len() - 1;
        let rules_out = |least_total: i64| {
            let least = |&(column, by): &(usize, i64)| {
                let (low, high) = self.ranges[column];
                let low = if column == total { least_total } else { low };
                i128::from(by) * i128::from(if by > 0 { low } else { high })
            };
            inequality.terms.iter().map(least).sum::<i128>() > inequality.bound
        };
        if rules_out(0) {
            vec![Fact::Lit(Lit::FALSE)]
        } else if self.is_whole && rules_out(PARTS) {
            self.suspects.iter().map(|suspect| suspect.term.at_most(0)).collect()
        } else {
            Vec::new()
        }
    }
}
