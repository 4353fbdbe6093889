//! What became of each record, counted.

use crate::exit::Exit;
use std::fmt;

/// What became of one record, as the summary counts it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Category {
    /// The summary's word for it.
    pub label: &'static str,
    pub exit: Exit,
}

impl Category {
    pub const INVALID: Self = Self { label: "invalid", exit: Exit::Error };
    pub const TIMEOUT: Self = Self { label: "timed out", exit: Exit::Timeout };
}

/// How many records fell in each category, in order of first appearance.
#[derive(Default)]
pub struct Tally {
    counts: Vec<(Category, u64)>,
    least_exit: Exit,
}

impl Tally {
    pub fn add(&mut self, category: Category, count: u64) {
        match self.counts.iter_mut().find(|entry| entry.0 == category) {
            Some(entry) => entry.1 += count,
            None if count > 0 => self.counts.push((category, count)),
            None => {}
        }
    }

    pub fn raise_exit(&mut self, exit: Exit) {
        self.least_exit = self.least_exit.max(exit);
    }

    pub fn merge(&mut self, other: &Self) {
        self.raise_exit(other.least_exit);
        other.counts.iter().for_each(|&(category, count)| self.add(category, count));
    }

    pub fn total(&self) -> u64 {
        self.counts.iter().map(|entry| entry.1).sum()
    }

    pub fn exit(&self) -> Exit {
        self.counts.iter().map(|entry| entry.0.exit).fold(self.least_exit, Exit::max)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.total();
        write!(formatter, "{total} puzzle{}", if total == 1 { "" } else { "s" })?;
        let parts: Vec<_> = self
            .counts
            .iter()
            .map(|(category, count)| format!("{count} {}", category.label))
            .collect();
        if parts.is_empty() { Ok(()) } else { write!(formatter, " ({})", parts.join(", ")) }
    }
}
