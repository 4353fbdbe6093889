//! The scaled program `A x + s = 0`, its basis, and the primal and dual values of that basis.
//!
//! Variables are the columns, then one slack for each row. A slack's range is its row's, negated.

use crate::factors::Factors;

/// How far a value may lie outside its range.
pub(crate) const PRIMAL_TOLERANCE: f64 = 1e-7;
/// How far a reduced cost may have the wrong sign.
pub(crate) const DUAL_TOLERANCE: f64 = 1e-10;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum State {
    Basic,
    AtLow,
    AtHigh,
}

#[derive(Clone, Default)]
pub(crate) struct Tableau {
    pub(crate) objective: usize,
    /// The objective's cost: 1 to minimise, -1 to maximise.
    pub(crate) sign: f64,
    pub(crate) rows: Vec<Vec<(u32, f64)>>,
    pub(crate) columns: Vec<Vec<(u32, f64)>>,
    /// The columns' perturbed costs.
    costs: Vec<f64>,

    pub(crate) ranges: Vec<(f64, f64)>,
    pub(crate) states: Vec<State>,
    pub(crate) values: Vec<f64>,
    pub(crate) reduced_costs: Vec<f64>,
    /// For a basic variable, the squared norm of its row of the inverse.
    pub(crate) weights: Vec<f64>,

    /// The basic variable at each position.
    pub(crate) basis: Vec<u32>,
    pub(crate) factors: Factors,
    /// Whether the rows have changed since the factors were made.
    stale: bool,
    /// By row, the moves of nonbasic variables that the basic ones have yet to follow.
    moves: Vec<f64>,
    moved: bool,
    /// The basic variable that could not be brought into range, and 1 if it is above, else -1.
    pub(crate) blocked: Option<(usize, f64)>,
    pub(crate) work: u64,
}

impl Tableau {
    /// A program with no rows. `unit` is the scaled size of one step of the objective.
    pub(crate) fn new(
        ranges: impl Iterator<Item = (f64, f64)>,
        objective: usize,
        sign: f64,
        unit: f64,
    ) -> Self {
        let ranges: Vec<_> = ranges.collect();
        let count = ranges.len();
        // Unequal costs stop the stalling that ties cause. Together they stay well under one unit.
        let perturbed = |(column, &(low, high)): (usize, &(f64, f64))| {
            let spread = 1.0 + (column as f64 * 0.618_033_988_749_895).fract();
            (0.02 * unit / (count as f64 * (high - low))).clamp(2e-9, 1e-5) * spread
        };
        let mut costs: Vec<_> = ranges.iter().enumerate().map(perturbed).collect();
        costs[objective] = sign;
        Self {
            objective,
            sign,
            columns: vec![Vec::new(); count],
            states: vec![State::AtLow; count],
            values: ranges.iter().map(|range| range.0).collect(),
            reduced_costs: costs.clone(),
            weights: vec![1.0; count],
            stale: true,
            costs,
            ranges,
            ..Self::default()
        }
    }

    pub(crate) fn set_range(&mut self, column: usize, low: f64, high: f64) {
        self.ranges[column] = (low, high);
        if self.states[column] != State::Basic {
            self.place(column, self.cheaper_end(column));
        }
    }

    /// The end of its range at which a nonbasic variable is dual feasible.
    fn cheaper_end(&self, variable: usize) -> State {
        let (cost, (low, high)) = (self.reduced_costs[variable], self.ranges[variable]);
        match self.states[variable] {
            _ if low.is_infinite() => State::AtHigh,
            _ if high.is_infinite() => State::AtLow,
            State::AtHigh if cost <= DUAL_TOLERANCE => State::AtHigh,
            _ if cost < -DUAL_TOLERANCE => State::AtHigh,
            _ => State::AtLow,
        }
    }

    /// Puts a variable at an end of its range. The basic ones follow at the next [`Self::settle`].
    pub(crate) fn place(&mut self, variable: usize, end: State) {
        let (low, high) = self.ranges[variable];
        let value = if end == State::AtLow { low } else { high };
        let step = value - std::mem::replace(&mut self.values[variable], value);
        self.states[variable] = end;
        if step != 0.0 && !self.stale {
            let mut moves = std::mem::take(&mut self.moves);
            self.work += self.add_column(variable, step, &mut moves);
            (self.moves, self.moved) = (moves, true);
        }
    }

    /// Adds a multiple of a variable's column to `vector`, and returns the work.
    pub(crate) fn add_column(&self, variable: usize, factor: f64, vector: &mut [f64]) -> u64 {
        let Some(entries) = self.columns.get(variable) else {
            vector[variable - self.columns.len()] += factor;
            return 1;
        };
        entries.iter().for_each(|&(row, value)| vector[row as usize] += factor * value);
        entries.len() as u64 + 4
    }

    /// Brings the factors and the basic variables up to date.
    pub(crate) fn settle(&mut self) {
        if self.stale || self.factors.is_worn() {
            self.refactorize();
        } else if std::mem::take(&mut self.moved) {
            self.work += self.factors.ftran(&mut self.moves) + self.basis.len() as u64;
            for (&variable, step) in self.basis.iter().zip(&mut self.moves) {
                self.values[variable as usize] -= std::mem::take(step);
            }
        }
    }

    /// Factorises the basis, and computes all values anew, which sheds their rounding errors.
    pub(crate) fn refactorize(&mut self) {
        let (count, size) = (self.columns.len(), self.rows.len());
        let basic: Vec<_> =
            (0..count).filter(|&column| self.states[column] == State::Basic).collect();
        let covered: Vec<_> =
            self.states[count..].iter().map(|&state| state == State::Basic).collect();
        let entries = basic.iter().map(|&column| &self.columns[column][..]);
        let positions = self.factors.factorize(entries, &covered, &mut self.work);
        self.basis = (count as u32..(count + size) as u32).collect();
        for (column, position) in basic.into_iter().zip(positions) {
            match position {
                Some(position) => self.basis[position as usize] = column as u32,
                None => self.states[column] = State::AtLow,
            }
        }
        self.basis.iter().for_each(|&variable| self.states[variable as usize] = State::Basic);
        self.compute_duals();
        self.compute_primals();
    }

    fn compute_duals(&mut self) {
        let cost = |&variable: &u32| self.costs.get(variable as usize).copied().unwrap_or(0.0);
        let mut duals: Vec<_> = self.basis.iter().map(cost).collect();
        self.work += self.factors.btran(&mut duals);
        let count = self.columns.len();
        self.reduced_costs[..count].copy_from_slice(&self.costs);
        for (row, &dual) in duals.iter().enumerate() {
            // A slack with one end cannot flip, so a wrong sign is shifted out of its cost.
            self.reduced_costs[count + row] = match self.ranges[count + row] {
                (low, _) if low.is_infinite() => (-dual).min(0.0),
                (_, high) if high.is_infinite() => (-dual).max(0.0),
                _ => -dual,
            };
            if dual != 0.0 {
                self.rows[row].iter().for_each(|&(column, value)| {
                    self.reduced_costs[column as usize] -= dual * value
                });
                self.work += self.rows[row].len() as u64;
            }
        }
    }

    fn compute_primals(&mut self) {
        self.moves.clear();
        self.moves.resize(self.rows.len(), 0.0);
        self.values.fill(0.0);
        (self.stale, self.moved) = (false, true);
        for variable in 0..self.states.len() {
            if self.states[variable] != State::Basic {
                self.place(variable, self.cheaper_end(variable));
            }
        }
        self.work += 6 * self.states.len() as u64;
        self.settle();
    }

    /// Adds a row, with its slack in the basis.
    pub(crate) fn add_row(&mut self, entries: Vec<(u32, f64)>, (low, high): (f64, f64)) {
        for &(column, value) in &entries {
            self.columns[column as usize].push((self.rows.len() as u32, value));
        }
        self.work += 4 * entries.len() as u64 + 40;
        self.rows.push(entries);
        self.ranges.push((-high, -low));
        self.states.push(State::Basic);
        self.values.push(0.0);
        self.reduced_costs.push(0.0);
        self.weights.push(1.0);
        self.stale = true;
    }

    pub(crate) fn has_basic_slack(&self, row: usize) -> bool {
        self.states[self.columns.len() + row] == State::Basic
    }

    /// Drops the rows that are not `kept`, whose slacks must be basic.
    pub(crate) fn retain_rows(&mut self, kept: &[bool]) {
        let count = self.columns.len();
        retain_from(&mut self.rows, 0, kept);
        retain_from(&mut self.ranges, count, kept);
        retain_from(&mut self.states, count, kept);
        retain_from(&mut self.values, count, kept);
        retain_from(&mut self.reduced_costs, count, kept);
        retain_from(&mut self.weights, count, kept);
        self.columns.iter_mut().for_each(Vec::clear);
        for (row, entries) in (0..).zip(&self.rows) {
            entries
                .iter()
                .for_each(|&(column, value)| self.columns[column as usize].push((row, value)));
            self.work += 3 * entries.len() as u64;
        }
        self.stale = true;
    }

    /// A variable's row of the inverse of the basis, if it is basic.
    pub(crate) fn inverse_row(&mut self, variable: usize) -> Option<Vec<f64>> {
        if self.stale {
            self.refactorize();
        }
        let position = self.basis.iter().position(|&basic| basic as usize == variable)?;
        let mut row = vec![0.0; self.basis.len()];
        row[position] = 1.0;
        self.work += self.factors.btran(&mut row) + 2 * row.len() as u64;
        Some(row)
    }
}

/// Keeps the first `start` items, and those after them that are `kept`.
pub(crate) fn retain_from<T>(items: &mut Vec<T>, start: usize, kept: &[bool]) {
    let mut flags = std::iter::repeat_n(&true, start).chain(kept);
    items.retain(|_| flags.next() == Some(&true));
}
