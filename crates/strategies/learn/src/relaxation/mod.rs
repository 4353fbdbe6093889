//! The linear relaxation: it bounds the objective, fixes by reduced costs, and guides the search.
//!
//! The simplex works in floating point, but narrows only through an inequality that it has summed
//! exactly from the rows. That inequality then explains itself as any other sum does.

mod certificate;
mod guide;
mod program;
mod subtours;
#[cfg(test)]
mod tests;

use crate::engine::{Engine, Halt};
use crate::fact::{Fact, Term};
use crate::variables::Reading;
use arcwise_core::{Constraint, Deadline, Objective};
use arcwise_simplex::{Goal, Simplex, Status};
use guide::{Guide, INTEGRAL};
use program::{Column, Program};
use subtours::Circuit;

/// The most work between two readings of the clock.
const SLICE: u64 = 2_000_000;
/// How far the objective must pass its bound before pivoting stops, since costs are perturbed.
const MARGIN: f64 = 0.1;
const MAX_SUBTOUR_ENTRIES: usize = 500_000;
const CUTS_PER_ROUND: usize = 30;
/// Cutting stops for good after this many rounds that hardly raise the bound.
const IDLE_ROUNDS: u32 = 3;

pub(crate) struct Relaxation {
    simplex: Simplex,
    /// Column 0 is the objective.
    columns: Vec<Column>,
    /// The ranges that the simplex has.
    ranges: Vec<(i64, i64)>,
    /// 1 to minimise the objective, and -1 to maximise it.
    sign: i64,
    objective: Term,
    /// The worst cost that was allowed when the simplex was last optimal, if it still is.
    solved_for: Option<i64>,
    circuits: Vec<Circuit>,
    subtour_entries: usize,
    /// Whether the solution has been searched for subtours.
    is_separated: bool,
    guide: Guide,
    /// The engine's work at which the episode ends, and the simplex's that it has been charged.
    limit: u64,
    charged: u64,
    first_bound: Option<f64>,
    root_bound: f64,
    idle_rounds: u32,
    rounds: u32,
    naive_bound: f64,
    /// The recent conflicts of its episodes, and those of them that it found.
    conflicts: f64,
    refutations: f64,
    solves: u64,
}

impl Relaxation {
    /// `reading` is of a fixpoint at the root. `None` if no row bears on the objective.
    pub fn new(
        constraints: &[&dyn Constraint],
        reading: Reading<'_>,
        objective: Objective,
    ) -> Option<Self> {
        let Program { columns, rows, circuits } =
            program::formulate(constraints, reading, objective.var())?;
        let mut ranges: Vec<_> = columns.iter().map(|column| column.range).collect();
        // At a bound of its own, the objective would leave every reduced cost at zero.
        let (low, high) = ranges[0];
        ranges[0] = (2 * low - high, 2 * high - low);
        let (goal, sign) = if matches!(objective, Objective::Minimize(_)) {
            (Goal::Minimize(0), 1)
        } else {
            (Goal::Maximize(0), -1)
        };
        if crate::knob("V", 0.0) > 0.0 {
            println!(
                "% LP cols {} rows {} nnz {} range {low} {high}",
                columns.len(),
                rows.len(),
                rows.iter().map(|r| r.terms.len()).sum::<usize>()
            );
        }
        Some(Self {
            simplex: Simplex::new(&ranges, rows, goal),
            guide: Guide::new(columns.len()),
            objective: columns[0].term?,
            columns,
            ranges,
            sign,
            circuits,
            subtour_entries: 0,
            is_separated: false,
            solved_for: None,
            limit: 0,
            charged: 0,
            first_bound: None,
            root_bound: f64::NEG_INFINITY,
            idle_rounds: 0,
            rounds: 0,
            naive_bound: (sign * low).min(sign * high) as f64,
            conflicts: 0.0,
            refutations: 0.0,
            solves: 0,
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
        self.conflicts += conflicts as f64;
        let share = (self.refutations + 4.0) / (self.conflicts + 5.0);
        let closed = ((self.root_bound - self.naive_bound)
            / (self.worst(engine) as f64 + 1.0 - self.naive_bound))
            .clamp(0.0, 1.0);
        if crate::knob("V", 0.0) > 0.0 {
            println!(
                "% LP naive {} first {:.1?} root {:.1} worst {} rounds {} solves {} conf {conflicts} share {share:.2} closed {closed:.2} lpwork {}M of {}M",
                self.naive_bound,
                self.first_bound,
                self.root_bound,
                self.worst(engine),
                self.rounds,
                self.solves,
                self.charged / 1000000,
                engine.work / 1000000
            );
        }
        (self.conflicts, self.refutations) = (0.8 * self.conflicts, 0.8 * self.refutations);
        share * closed * closed
    }

    /// The cost of the simplex's solution, and the worst that is still wanted.
    fn bound(&self) -> f64 {
        self.sign as f64 * self.simplex.value(0)
    }

    fn worst(&self, engine: &Engine) -> i64 {
        if self.sign > 0 {
            engine.trail.most(self.objective)
        } else {
            -engine.trail.least(self.objective)
        }
    }

    /// At a fixpoint of the engine, solves and narrows. Gives whether it should be called again, at
    /// the next fixpoint.
    pub fn narrow(&mut self, engine: &mut Engine, deadline: Deadline) -> Result<bool, Halt> {
        let (worst, level) = (self.worst(engine), engine.trail.level());
        if self.is_spent(engine) {
            return Ok(false);
        }
        if self.follow(engine) && self.solved_for == Some(worst) {
            return Ok(self.cut_subtours(engine) || (level == 0 && self.cut(worst, engine)));
        }
        let cutoff = self.sign as f64 * (worst as f64 + MARGIN);
        let status = self.simplex.solve(Some(cutoff), SLICE);
        self.solves += 1;
        self.is_separated = false;
        if level == 0 && self.first_bound.is_none() {
            self.root_bound = self.bound();
        }
        self.solved_for = (status == Status::Optimal).then_some(worst);
        let reached = if status == Status::Infeasible { f64::INFINITY } else { self.bound() };
        self.guide.observe(level, reached, worst as f64 + 1.0);
        let inequality = self.simplex.certificate();
        let spent = self.charge(engine);
        let narrowed =
            inequality.map_or(Ok(false), |it| certificate::apply(&it, &self.columns, engine));
        self.refutations += f64::from(narrowed.is_err());
        let is_narrowed = narrowed?;
        if deadline.has_passed() {
            return Err(Halt::Limit(arcwise_core::Status::OutOfTime));
        }
        Ok(is_narrowed
            || (status == Status::Unfinished && spent >= SLICE)
            || (status == Status::Optimal && (level == 0 || !self.circuits.is_empty())))
    }

    fn charge(&mut self, engine: &mut Engine) -> u64 {
        let spent = self.simplex.work() - std::mem::replace(&mut self.charged, self.simplex.work());
        engine.work += (spent as f64 * crate::knob("RATE", 0.15)) as u64;
        spent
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
        if self.subtour_entries > MAX_SUBTOUR_ENTRIES
            || std::mem::replace(&mut self.is_separated, true)
        {
            return false;
        }
        for circuit in &self.circuits {
            for row in circuit.separate(&self.simplex, &mut engine.work) {
                self.subtour_entries += row.terms.len() + 1;
                self.simplex.add_row(row);
                self.solved_for = None;
            }
        }
        self.solved_for.is_none()
    }

    /// At an optimum of the root, adds a round of cuts while those pay. Gives whether it added any.
    fn cut(&mut self, worst: i64, engine: &mut Engine) -> bool {
        let bound = self.bound();
        let first = *self.first_bound.get_or_insert(bound);
        let rise = bound - std::mem::replace(&mut self.root_bound, bound);
        let rise = if self.rounds == 0 { bound - self.naive_bound } else { rise };
        if rise
            < 0.02 * (bound - first)
                + 1e-3 * (worst as f64 - bound).min(bound - self.naive_bound).max(0.1)
        {
            self.idle_rounds += 1;
        }
        if self.idle_rounds >= crate::knob("IDLE", IDLE_ROUNDS.into()) as u32 {
            return false;
        }
        self.rounds += 1;
        let has_cut =
            !self.simplex.add_cuts(crate::knob("CUTS", CUTS_PER_ROUND as f64) as usize).is_empty();
        self.charge(engine);
        self.solved_for = self.solved_for.filter(|_| !has_cut);
        has_cut
    }

    /// The next decision, unless every column is fixed.
    pub fn branch(&mut self, engine: &mut Engine) -> Option<Fact> {
        let bound = self.bound();
        self.guide.decide(&self.simplex, &self.columns, bound, engine)
    }
}
