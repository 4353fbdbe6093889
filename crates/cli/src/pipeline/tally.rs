//! What became of each record, counted.

use crate::exit::Exit;
use std::fmt;

/// What became of one record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    /// The summary's word for it.
    pub label: &'static str,
    pub exit: Exit,
}

impl Verdict {
    pub const INVALID: Self = Self { label: "invalid", exit: Exit::Error };
    pub const TIMEOUT: Self = Self { label: "timed out", exit: Exit::Timeout };
}

/// How many records got each verdict, in order of first appearance.
#[derive(Default)]
pub struct Tally(Vec<(Verdict, u64)>);

impl Tally {
    pub fn add(&mut self, verdict: Verdict, count: u64) {
        match self.0.iter_mut().find(|entry| entry.0 == verdict) {
            Some(entry) => entry.1 += count,
            None if count > 0 => self.0.push((verdict, count)),
            None => {}
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|&(verdict, count)| self.add(verdict, count));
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
            self.0.iter().map(|(verdict, count)| format!("{count} {}", verdict.label)).collect();
        if parts.is_empty() { Ok(()) } else { write!(formatter, " ({})", parts.join(", ")) }
    }
}
