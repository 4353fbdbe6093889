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
pub struct Tally(Vec<(Category, u64)>);

impl Tally {
    pub fn add(&mut self, category: Category, count: u64) {
        match self.0.iter_mut().find(|entry| entry.0 == category) {
            Some(entry) => entry.1 += count,
            None if count > 0 => self.0.push((category, count)),
            None => {}
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|&(category, count)| self.add(category, count));
    }

    pub fn total(&self) -> u64 {
        self.0.iter().map(|entry| entry.1).sum()
    }

    pub fn exit(&self) -> Exit {
        self.0.iter().map(|entry| entry.0.exit).max().unwrap_or_default()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.total();
        write!(formatter, "{total} puzzle{}", if total == 1 { "" } else { "s" })?;
        let parts: Vec<_> =
            self.0.iter().map(|(category, count)| format!("{count} {}", category.label)).collect();
        if parts.is_empty() { Ok(()) } else { write!(formatter, " ({})", parts.join(", ")) }
    }
}
