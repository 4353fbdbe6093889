//! The LU factors of a basis, with updates in product form.
//!
//! A basic variable's position is the row that it was pivoted in, so solves permute nothing. A
//! basic slack sits in its own row and costs nothing to factorise.

use crate::etas::{Etas, TINY};

/// A pivot is at least this share of the largest entry in its column.
const THRESHOLD: f64 = 0.1;
/// A column with no larger entry left depends on the others.
const SINGULAR: f64 = 1e-9;
const MAX_UPDATES: usize = 100;

#[derive(Clone, Default)]
pub(crate) struct Factors {
    lower: Etas,
    upper: Etas,
    lower_transposed: Etas,
    upper_transposed: Etas,
    updates: Etas,
    /// The work of the last factorisation, less what the updates have cost since.
    credit: u64,
    kernel: Kernel,
}

impl Factors {
    /// Factorises the basis of `columns` and the slacks of the rows that are `covered`. Returns each
    /// column's position, or `None` if it depends on the others: slacks fill the rows left over.
    pub(crate) fn factorize<'a>(
        &mut self,
        columns: impl ExactSizeIterator<Item = &'a [(u32, f64)]>,
        covered: &[bool],
        work: &mut u64,
    ) -> Vec<Option<u32>> {
        let size = covered.len();
        let kernel = &mut self.kernel;
        let mut positions = vec![None; columns.len()];
        kernel.load(columns, covered);
        let mut order: Vec<_> =
            (0..size as u32).filter(|&row| covered[row as usize]).map(|row| (row, 1.0)).collect();
        let mut placed = covered.to_vec();
        while let Some((row, column)) = kernel.choose_pivot() {
            order.push((row, kernel.eliminate(row, column)));
            positions[column as usize] = Some(row);
            placed[row as usize] = true;
        }
        order.extend((0..size as u32).filter(|&row| !placed[row as usize]).map(|row| (row, 1.0)));

        let lower = kernel.lower.iter().copied();
        let upper = kernel
            .upper
            .iter()
            .filter_map(|&(column, row, value)| Some((positions[column as usize]?, row, value)));
        let units = order.iter().map(|&(row, _)| (row, 1.0));
        let transpose = |(column, row, value)| (row, column, value);
        self.lower.set_triangular(units.clone(), lower.clone(), size);
        self.lower_transposed.set_triangular(units.rev(), lower.map(transpose), size);
        self.upper.set_triangular(order.iter().rev().copied(), upper.clone(), size);
        self.upper_transposed.set_triangular(order.iter().copied(), upper.map(transpose), size);
        self.updates.clear();

        let spent = kernel.work + 12 * (size + kernel.lower.len() + kernel.upper.len()) as u64;
        *work += spent;
        self.credit = 3 * spent;
        positions
    }

    /// Multiplies `vector` by the inverse of the basis, and returns the work.
    pub(crate) fn ftran(&mut self, vector: &mut [f64]) -> u64 {
        let fixed = self.lower.solve(vector) + self.upper.solve(vector);
        let updates = self.updates.solve(vector);
        self.credit = self.credit.saturating_sub(updates);
        fixed + updates
    }

    /// Multiplies `vector` by the transpose of that inverse, and returns the work.
    pub(crate) fn btran(&mut self, vector: &mut [f64]) -> u64 {
        let updates = self.updates.solve_transposed(vector);
        self.credit = self.credit.saturating_sub(updates);
        updates + self.upper_transposed.solve(vector) + self.lower_transposed.solve(vector)
    }

    /// Replaces the column at `position` by one whose `ftran` is `entries`.
    pub(crate) fn update(&mut self, position: u32, pivot: f64, entries: &[(u32, f64)]) {
        self.updates.push(
            position,
            pivot,
            entries.iter().copied().filter(|&(row, _)| row != position),
        );
    }

    pub(crate) fn is_fresh(&self) -> bool {
        self.updates.len() == 0
    }

    /// Whether factorising again would be cheaper, or more accurate, than going on.
    pub(crate) fn is_worn(&self) -> bool {
        self.updates.len() >= MAX_UPDATES || (self.credit == 0 && !self.is_fresh())
    }
}

/// Gaussian elimination: singletons first, then the shortest row of the shortest column.
#[derive(Clone, Default)]
struct Kernel {
    /// The part that is not yet eliminated, with its values by column and its pattern by row.
    columns: Vec<Vec<(u32, f64)>>,
    rows: Vec<Vec<u32>>,
    /// These three may hold what has since been eliminated.
    open_columns: Vec<u32>,
    singleton_columns: Vec<u32>,
    singleton_rows: Vec<u32>,
    /// `(pivot's row, row, multiplier)`.
    lower: Vec<(u32, u32, f64)>,
    /// `(column, row, value)`.
    upper: Vec<(u32, u32, f64)>,
    /// By row, one more than its place in the column being changed; otherwise zero.
    places: Vec<u32>,
    work: u64,
}

impl Kernel {
    fn load<'a>(
        &mut self,
        columns: impl ExactSizeIterator<Item = &'a [(u32, f64)]>,
        covered: &[bool],
    ) {
        let count = columns.len();
        self.columns.resize_with(count.max(self.columns.len()), Vec::new);
        self.rows.resize_with(covered.len().max(self.rows.len()), Vec::new);
        self.places.resize(covered.len(), 0);
        self.lower.clear();
        self.upper.clear();
        for (column, entries) in columns.enumerate() {
            for &(row, value) in entries {
                if covered[row as usize] {
                    self.upper.push((column as u32, row, value));
                } else {
                    self.columns[column].push((row, value));
                    self.rows[row as usize].push(column as u32);
                }
            }
        }
        self.open_columns.extend(0..count as u32);
        self.singleton_columns
            .extend((0..count as u32).filter(|&column| self.columns[column as usize].len() == 1));
        self.singleton_rows
            .extend((0..covered.len() as u32).filter(|&row| self.rows[row as usize].len() == 1));
        self.work = 40 * count as u64;
    }

    /// The next pivot's row and column. Once there is none, the kernel is empty.
    fn choose_pivot(&mut self) -> Option<(u32, u32)> {
        while let Some(column) = self.singleton_columns.pop() {
            if let [(row, value)] = self.columns[column as usize][..]
                && value.abs() > SINGULAR
            {
                return Some((row, column));
            }
        }
        while let Some(row) = self.singleton_rows.pop() {
            // Nothing is subtracted from another column, so a small pivot does no harm.
            if let [column] = self.rows[row as usize][..]
                && self.columns[column as usize]
                    .iter()
                    .any(|entry| entry.0 == row && entry.1.abs() > SINGULAR)
            {
                return Some((row, column));
            }
        }
        loop {
            let column = self.shortest_column()?;
            let entries = &self.columns[column as usize];
            let largest = entries.iter().fold(0.0, |most, entry| entry.1.abs().max(most));
            let stable =
                entries.iter().filter(|entry| entry.1.abs() >= (THRESHOLD * largest).max(SINGULAR));
            if let Some(&(row, _)) = stable.min_by_key(|entry| self.rows[entry.0 as usize].len()) {
                return Some((row, column));
            }
            self.detach(column);
            self.columns[column as usize].clear();
        }
    }

    fn shortest_column(&mut self) -> Option<u32> {
        let mut best = (usize::MAX, None);
        for place in (0..self.open_columns.len()).rev() {
            let column = self.open_columns[place];
            let length = self.columns[column as usize].len();
            self.work += 1;
            if length == 0 {
                self.open_columns.swap_remove(place);
            } else if length < best.0 {
                best = (length, Some(column));
                if length <= 2 {
                    break;
                }
            }
        }
        best.1
    }

    /// Takes `column` out of the rows' patterns.
    fn detach(&mut self, column: u32) {
        for &(row, _) in &self.columns[column as usize] {
            let pattern = &mut self.rows[row as usize];
            self.work += pattern.len() as u64 + 4;
            pattern.retain(|&other| other != column);
            if pattern.len() == 1 {
                self.singleton_rows.push(row);
            }
        }
    }

    /// Pivots on an entry, and returns its value.
    fn eliminate(&mut self, row: u32, column: u32) -> f64 {
        self.detach(column);
        let pivot = take_entry(&mut self.columns[column as usize], row);
        let first = self.lower.len();
        let below = self.columns[column as usize].drain(..).filter(|entry| entry.1.abs() > TINY);
        self.lower.extend(below.map(|(other, value)| (row, other, value / pivot)));
        let multipliers = &self.lower[first..];
        while let Some(other) = self.rows[row as usize].pop() {
            let entries = &mut self.columns[other as usize];
            let above = take_entry(entries, row);
            self.work += 2 * (entries.len() + multipliers.len()) as u64;
            if above.abs() > TINY {
                self.upper.push((other, row, above));
            }
            if above.abs() > TINY && !multipliers.is_empty() {
                (1..)
                    .zip(entries.iter())
                    .for_each(|(place, entry)| self.places[entry.0 as usize] = place);
                for &(_, target, multiplier) in multipliers {
                    match self.places[target as usize] {
                        0 => {
                            entries.push((target, -multiplier * above));
                            self.rows[target as usize].push(other);
                        }
                        place => entries[place as usize - 1].1 -= multiplier * above,
                    }
                }
                entries.iter().for_each(|entry| self.places[entry.0 as usize] = 0);
            }
            if entries.len() == 1 {
                self.singleton_columns.push(other);
            }
        }
        pivot
    }
}

fn take_entry(entries: &mut Vec<(u32, f64)>, row: u32) -> f64 {
    entries
        .iter()
        .position(|entry| entry.0 == row)
        .map_or(0.0, |place| entries.swap_remove(place).1)
}
