//! The iterations of the dual simplex, with steepest-edge pricing.

use crate::etas::TINY;
use crate::ratio_test::{self, Breakpoint};
use crate::tableau::{PRIMAL_TOLERANCE, State, Tableau};

/// The smallest entry that may be a pivot.
const PIVOT_TOLERANCE: f64 = 1e-9;

/// Why a solve ended, as far as floating point can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The solution meets every row and range, and none is better.
    Optimal,
    /// There is no solution.
    Infeasible,
    /// No solution is as good as the cut-off.
    CutOff,
    /// The budget ran out. The basis still gives a bound, and another solve goes on from it.
    OutOfBudget,
    /// The arithmetic broke down, and would do so again. The basis still gives a bound.
    Unstable,
}

/// Pivots until the tableau's work reaches `limit`, or there is a better reason to stop.
pub(crate) fn optimize(tableau: &mut Tableau, cutoff: Option<f64>, limit: u64) -> Status {
    tableau.blocked = None;
    let mut pivot = Pivot::default();
    loop {
        tableau.settle();
        if cutoff
            .is_some_and(|cutoff| tableau.sign * (tableau.values[tableau.objective] - cutoff) > 0.0)
        {
            return Status::CutOff;
        }
        let Some((position, excess)) = choose_leaving(tableau) else { return Status::Optimal };
        if tableau.work >= limit {
            return Status::OutOfBudget;
        }
        pivot.compute_row(tableau, position);
        let Some((flips, entering)) = pivot.choose_entering(tableau, excess) else {
            tableau.blocked = Some((tableau.basis[position] as usize, excess.signum()));
            return Status::Infeasible;
        };
        if pivot.compute_column(tableau, position, entering) {
            pivot.apply(tableau, position, entering, flips, excess);
        } else if tableau.factors.is_fresh() {
            return Status::Unstable;
        } else {
            tableau.refactorize();
        }
    }
}

/// The position of the basic variable to bring into range, and how far above it (or below) it lies.
fn choose_leaving(tableau: &mut Tableau) -> Option<(usize, f64)> {
    let (mut best, mut best_score) = (None, 0.0);
    for (position, &variable) in tableau.basis.iter().enumerate() {
        let (value, (low, high)) =
            (tableau.values[variable as usize], tableau.ranges[variable as usize]);
        let distance = if value - high > low - value { value - high } else { low - value };
        if distance > PRIMAL_TOLERANCE + 1e-11 * value.abs() {
            let score = distance * distance / tableau.weights[variable as usize];
            if score > best_score {
                (best, best_score) =
                    (Some((position, if value > high { distance } else { -distance })), score);
            }
        }
    }
    tableau.work += 2 * tableau.basis.len() as u64;
    best
}

/// The vectors of one iteration.
#[derive(Default)]
struct Pivot {
    /// The leaving variable's row of the inverse, and its squared norm.
    inverse_row: Vec<f64>,
    weight: f64,
    /// The pivot row by variable, which is zero outside `support`.
    row: Vec<f64>,
    support: Vec<u32>,
    breakpoints: Vec<Breakpoint>,
    /// The pivot column by position, and the entries of it that are not zero.
    column: Vec<f64>,
    entries: Vec<(u32, f64)>,
}

impl Pivot {
    fn compute_row(&mut self, tableau: &mut Tableau, position: usize) {
        let (count, size) = (tableau.columns.len(), tableau.basis.len());
        self.row.resize(count + size, 0.0);
        self.support.drain(..).for_each(|variable| self.row[variable as usize] = 0.0);
        self.inverse_row.clear();
        self.inverse_row.resize(size, 0.0);
        self.inverse_row[position] = 1.0;
        tableau.work += tableau.factors.btran(&mut self.inverse_row) + size as u64 + 100;
        self.weight = 0.0;
        for (row, &factor) in
            self.inverse_row.iter().enumerate().filter(|entry| entry.1.abs() > TINY)
        {
            self.weight += factor * factor;
            self.row[count + row] = factor;
            self.support.push((count + row) as u32);
            for &(column, value) in &tableau.rows[row] {
                let entry = &mut self.row[column as usize];
                if *entry == 0.0 {
                    self.support.push(column);
                }
                // Never exactly zero again, or it would be listed twice.
                let sum = *entry + factor * value;
                *entry = if sum == 0.0 { f64::MIN_POSITIVE.sqrt() } else { sum };
            }
            tableau.work += 2 * tableau.rows[row].len() as u64 + 8;
        }
    }

    /// How many of the breakpoints flip, and the variable that enters.
    fn choose_entering(&mut self, tableau: &mut Tableau, excess: f64) -> Option<(usize, usize)> {
        self.breakpoints.clear();
        for &variable in &self.support {
            let index = variable as usize;
            let direction = match tableau.states[index] {
                State::Basic => continue,
                State::AtLow => 1.0,
                State::AtHigh => -1.0,
            };
            let (size, (low, high)) =
                (direction * excess.signum() * self.row[index], tableau.ranges[index]);
            if size > PIVOT_TOLERANCE && low < high {
                let ratio = (direction * tableau.reduced_costs[index]).max(0.0) / size;
                self.breakpoints.push(Breakpoint {
                    variable,
                    ratio,
                    size,
                    reach: size * (high - low),
                });
            }
        }
        tableau.work += 6 * (self.support.len() + self.breakpoints.len()) as u64;
        let chosen = ratio_test::choose(&mut self.breakpoints, excess.abs());
        tableau.work += 20 * self.breakpoints.len() as u64;
        chosen.map(|(flips, place)| (flips, self.breakpoints[place].variable as usize))
    }

    /// Returns whether the column agrees with the row about the pivot.
    fn compute_column(&mut self, tableau: &mut Tableau, position: usize, entering: usize) -> bool {
        self.column.clear();
        self.column.resize(tableau.basis.len(), 0.0);
        tableau.work += tableau.add_column(entering, 1.0, &mut self.column);
        tableau.work += tableau.factors.ftran(&mut self.column) + self.column.len() as u64;
        self.entries.clear();
        self.entries
            .extend((0..).zip(self.column.iter().copied()).filter(|entry| entry.1.abs() > TINY));
        let tolerance = if tableau.factors.is_fresh() { 1e-3 } else { 1e-7 };
        (self.column[position] - self.row[entering]).abs() <= tolerance * self.row[entering].abs()
    }

    fn apply(
        &mut self,
        tableau: &mut Tableau,
        position: usize,
        entering: usize,
        flips: usize,
        excess: f64,
    ) {
        let (leaving, pivot) = (tableau.basis[position] as usize, self.column[position]);
        let ratio =
            self.breakpoints[flips..].iter().find(|point| point.variable as usize == entering);
        let dual_step = ratio.map_or(0.0, |point| point.ratio * excess.signum());
        for &variable in &self.support {
            tableau.reduced_costs[variable as usize] -= dual_step * self.row[variable as usize];
        }
        tableau.reduced_costs[entering] = 0.0;
        tableau.reduced_costs[leaving] = -dual_step;

        tableau.work +=
            tableau.factors.ftran(&mut self.inverse_row) + 6 * self.entries.len() as u64;
        let primal_step = excess / pivot;
        for &(other, entry) in &self.entries {
            let (variable, share) = (tableau.basis[other as usize] as usize, entry / pivot);
            tableau.values[variable] -= primal_step * entry;
            let weight = &mut tableau.weights[variable];
            *weight = (*weight
                + share * (share * self.weight - 2.0 * self.inverse_row[other as usize]))
                .max(1e-4);
        }
        tableau.values[entering] += primal_step;
        tableau.weights[entering] = (self.weight / (pivot * pivot)).max(1e-4);

        tableau.factors.update(position as u32, pivot, &self.entries);
        tableau.basis[position] = entering as u32;
        tableau.states[entering] = State::Basic;
        let (low, high) = tableau.ranges[leaving];
        (tableau.states[leaving], tableau.values[leaving]) =
            if excess > 0.0 { (State::AtHigh, high) } else { (State::AtLow, low) };
        for point in &self.breakpoints[..flips] {
            let variable = point.variable as usize;
            tableau.place(
                variable,
                if tableau.states[variable] == State::AtLow { State::AtHigh } else { State::AtLow },
            );
        }
    }
}
