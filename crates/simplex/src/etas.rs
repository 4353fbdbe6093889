//! A product of eta matrices, each the identity but for one column.

/// Magnitudes below this are rounding noise.
pub(crate) const TINY: f64 = 1e-13;

#[derive(Clone, Copy)]
struct Eta {
    row: u32,
    start: u32,
    end: u32,
    /// One over the diagonal entry.
    inverse: f64,
}

#[derive(Clone, Default)]
pub(crate) struct Etas {
    etas: Vec<Eta>,
    entries: Vec<(u32, f64)>,
}

impl Etas {
    pub(crate) fn clear(&mut self) {
        self.etas.clear();
        self.entries.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.etas.len()
    }

    /// Appends the column with `pivot` in `row`, and `entries` elsewhere.
    pub(crate) fn push(&mut self, row: u32, pivot: f64, entries: impl Iterator<Item = (u32, f64)>) {
        let start = self.entries.len() as u32;
        self.entries.extend(entries);
        self.etas.push(Eta { row, start, end: self.entries.len() as u32, inverse: 1.0 / pivot });
    }

    /// Becomes the triangular matrix with the entries `(column, row, value)` off its diagonal.
    /// `order` gives every column and its pivot, in the order of substitution.
    pub(crate) fn set_triangular(
        &mut self,
        order: impl Iterator<Item = (u32, f64)>,
        entries: impl Iterator<Item = (u32, u32, f64)> + Clone,
        size: usize,
    ) {
        self.clear();
        let mut places = vec![0; size];
        entries.clone().for_each(|(column, ..)| places[column as usize] += 1);
        let mut end = 0;
        for (row, pivot) in order {
            let start = end;
            end += std::mem::replace(&mut places[row as usize], start);
            if end > start || pivot != 1.0 {
                self.etas.push(Eta { row, start, end, inverse: 1.0 / pivot });
            }
        }
        self.entries.resize(end as usize, (0, 0.0));
        for (column, row, value) in entries {
            let place = &mut places[column as usize];
            self.entries[*place as usize] = (row, value);
            *place += 1;
        }
    }

    /// Solves with the product in place, and returns the work. Zeros in `vector` cost little.
    pub(crate) fn solve(&self, vector: &mut [f64]) -> u64 {
        let mut work = self.etas.len() as u64;
        for eta in &self.etas {
            let value = vector[eta.row as usize];
            if value.abs() > TINY {
                let value = value * eta.inverse;
                vector[eta.row as usize] = value;
                for &(row, entry) in &self.entries[eta.start as usize..eta.end as usize] {
                    vector[row as usize] -= entry * value;
                }
                work += u64::from(eta.end - eta.start) + 4;
            }
        }
        work
    }

    /// Solves with the product's transpose in place, and returns the work.
    pub(crate) fn solve_transposed(&self, vector: &mut [f64]) -> u64 {
        for eta in self.etas.iter().rev() {
            let entries = &self.entries[eta.start as usize..eta.end as usize];
            let known: f64 = entries.iter().map(|&(row, entry)| entry * vector[row as usize]).sum();
            vector[eta.row as usize] = (vector[eta.row as usize] - known) * eta.inverse;
        }
        (self.etas.len() + self.entries.len()) as u64
    }
}
