//! The linear relaxation: it bounds the objective, fixes by reduced costs, and guides the search.
//!
//! The simplex works in floating point, but narrows only through an inequality that it has summed
//! exactly from the rows. That inequality then explains itself as any other sum does.
//!
//! - `program` states the constraints as rows, and `subtours` adds those of circuits as needed.
//! - `certificate` hands an inequality to the engine, and `guide` branches.
//! - `record` judges whether all this pays.
//! - `support` is for a search with no objective: it rules out what no fractional solution uses.

mod certificate;
mod guide;
mod program;
mod record;
mod subtours;
mod support;
#[cfg(test)]
mod tests;

pub(crate) use support::Support;

use crate::engine::{Engine, Halt};
use crate::fact::{Fact, Term};
use crate::variables::Reading;
use arcwise_core::{Conflict, Constraint, Deadline, Objective};
use arcwise_simplex::{Goal, Simplex, Status};
use guide::{Guide, INTEGRAL};
use program::{Column, Program};
use record::Record;
use subtours::Circuit;

/// The most work between two readings of the clock.
const SLICE: u64 = 2_000_000;
/// How far the objective must pass its bound before pivoting stops, since costs are perturbed.
const MARGIN: f64 = 0.1;
/// A step of the engine takes about as long as this many of the simplex.
const STEPS_PER_WORK: u64 = 7;
const CUTS_PER_ROUND: usize = 30;
/// The most entries in all the rows that are added during the search.
const ROOM_FOR_CUTS: usize = 200_000;

pub(crate) struct Relaxation {
    simplex: Simplex,
    /// Column 0 is the objective.
    columns: Vec<Column>,
    circuits: Vec<Circuit>,
    /// The ranges that the simplex has.
    ranges: Vec<(i64, i64)>,
    objective: Term,
    /// What turns the objective into a cost: 1 if it is minimised, and -1 if not.
    sign: f64,
    /// The worst cost that was allowed when the simplex was last optimal, if it still is.
    solved_for: Option<f64>,
    /// Whether that solution has been searched for subtours.
    is_separated: bool,
    room_for_cuts: usize,
    guide: Guide,
    record: Record,
    /// The engine's work at which the episode ends.
    limit: u64,
    /// How much of the simplex's work has been added to the engine's.
    charged: u64,
}

impl Relaxation {
    /// `reading` is of a fixpoint at the root. `None` if no row bears on the objective.
    pub fn new(
        constraints: &[&dyn Constraint],
        reading: Reading<'_>,
        objective: Objective,
        deadline: Deadline,
    ) -> Option<Self> {
        let Program { columns, rows, circuits } =
            program::formulate(constraints, reading, Some(objective.var()), deadline)?;
        let mut ranges: Vec<_> = columns.iter().map(|column| column.range).collect();
        // At a bound of its own, the objective would leave every reduced cost at zero.
        let (low, high) = ranges[0];
        ranges[0] = (2 * low - high, 2 * high - low);
        let (goal, sign, best) = match objective {
            Objective::Minimize(_) => (Goal::Minimize(0), 1.0, low),
            Objective::Maximize(_) => (Goal::Maximize(0), -1.0, -high),
        };
        Some(Self {
            simplex: Simplex::new(&ranges, rows, goal),
            guide: Guide::new(columns.len()),
            objective: columns[0].term?,
            columns,
            circuits,
            ranges,
            sign,
            solved_for: None,
            is_separated: false,
            room_for_cuts: ROOM_FOR_CUTS,
            record: Record::new(best as f64),
            limit: 0,
            charged: 0,
        })
    }

    /// Starts an episode that lasts until the engine has done `limit` work.
    pub fn begin(&mut self, limit: u64) {
        self.limit = limit;
    }

    pub fn is_spent(&self, engine: &Engine) -> bool {
        engine.work >= self.limit
    }

    /// Ends an episode that had `conflicts`, and gives the merit of the relaxation, from 0 to 1.
    pub fn end(&mut self, conflicts: u64, engine: &Engine) -> f64 {
        self.record.end_episode(conflicts, self.costs(engine))
    }

    /// The cost of the simplex's solution.
    fn bound(&self) -> f64 {
        self.sign * self.simplex.value(0)
    }

    /// The best and the worst cost that are still open.
    fn costs(&self, engine: &Engine) -> (f64, f64) {
        let (low, high) =
            (engine.trail.least(self.objective) as f64, engine.trail.most(self.objective) as f64);
        if self.sign > 0.0 { (low, high) } else { (-high, -low) }
    }

    /// At a fixpoint of the engine, takes one step of solving or cutting. Gives whether it should be
    /// called again, at the next fixpoint.
    pub fn narrow(&mut self, engine: &mut Engine, deadline: Deadline) -> Result<bool, Halt> {
        let (worst, is_root) = (self.costs(engine).1, engine.trail.level() == 0);
        if self.is_spent(engine) {
            return Ok(false);
        }
        let is_again = if self.follow(engine) && self.solved_for == Some(worst) {
            self.room_for_cuts > 0
                && (self.cut_subtours(engine)
                    || (is_root && self.record.wants_cuts(worst) && self.cut(engine)))
        } else {
            self.solve(worst, engine)?
        };
        if deadline.has_passed() {
            return Err(Halt::Limit(arcwise_core::Status::OutOfTime));
        }
        Ok(is_again)
    }

    fn solve(&mut self, worst: f64, engine: &mut Engine) -> Result<bool, Conflict> {
        let level = engine.trail.level();
        let status = self.simplex.solve(Some(self.sign * (worst + MARGIN)), SLICE);
        let (is_paused, is_optimal) = (status == Status::OutOfBudget, status == Status::Optimal);
        (self.solved_for, self.is_separated) = (is_optimal.then_some(worst), false);
        let bound = if status == Status::Infeasible { f64::INFINITY } else { self.bound() };
        self.guide.observe(level, bound, worst + 1.0);
        if level == 0 && (is_optimal || is_paused) {
            self.record.note_root(bound);
        }
        let inequality = self.simplex.certificate();
        self.charge(engine);
        let narrowed =
            inequality.map_or(Ok(false), |it| certificate::apply(&it, &self.columns, engine));
        let is_narrowed = narrowed.inspect_err(|_| self.record.note_refutation())?;
        Ok(is_narrowed || is_paused || (is_optimal && (level == 0 || !self.circuits.is_empty())))
    }

    fn charge(&mut self, engine: &mut Engine) {
        let before = std::mem::replace(&mut self.charged, self.simplex.work());
        engine.work += (self.charged - before) / STEPS_PER_WORK;
    }

    /// Gives the simplex the trail's bounds. Returns whether they are no looser, and admit its solution.
    fn follow(&mut self, engine: &mut Engine) -> bool {
        let mut is_undisturbed = true;
        for (index, (column, range)) in
            self.columns.iter().zip(&mut self.ranges).enumerate().skip(1)
        {
            let Some(term) = column.term else { continue };
            let (low, high) = (engine.trail.least(term), engine.trail.most(term));
            if (low, high) != *range {
                is_undisturbed &= range.0 <= low
                    && high <= range.1
                    && (low as f64 - INTEGRAL..=high as f64 + INTEGRAL)
                        .contains(&self.simplex.value(index));
                *range = (low, high);
                self.simplex.set_range(index, low, high);
            }
        }
        engine.work += self.columns.len() as u64;
        is_undisturbed
    }

    /// At an optimum, adds the rows that its subtours violate. Gives whether there were any.
    fn cut_subtours(&mut self, engine: &mut Engine) -> bool {
        if std::mem::replace(&mut self.is_separated, true) {
            return false;
        }
        let separate = |circuit: &Circuit| circuit.separate(&self.simplex, &mut engine.work);
        let rows: Vec<_> = self.circuits.iter().flat_map(separate).collect();
        let entries = rows.iter().map(|row| row.terms.len() + 1).sum();
        rows.into_iter().for_each(|row| self.simplex.add_row(row));
        self.take_room(entries)
    }

    /// At an optimum of the root, adds a round of cuts. Gives whether there were any.
    fn cut(&mut self, engine: &mut Engine) -> bool {
        let cuts = self.simplex.add_cuts(CUTS_PER_ROUND, 4 * SLICE);
        let entries = cuts.iter().map(|row| row.terms.len()).sum();
        self.charge(engine);
        self.take_room(entries)
    }

    /// Notes that rows with this many `entries` were added, and gives whether there were any.
    fn take_room(&mut self, entries: usize) -> bool {
        self.room_for_cuts = self.room_for_cuts.saturating_sub(entries);
        self.solved_for = self.solved_for.filter(|_| entries == 0);
        entries > 0
    }

    /// The next decision, unless every column is fixed.
    pub fn branch(&mut self, engine: &mut Engine) -> Option<Fact> {
        let bound = self.bound();
        self.guide.decide(&self.simplex, &self.columns, bound, engine)
    }
}
