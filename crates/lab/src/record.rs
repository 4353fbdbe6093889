//! The lines of a results file.
//!
//! Files outlive builds. A new field needs a default, and a change of meaning a new `VERSION`.

use crate::answer::Answer;
use crate::detail::Detail;
use crate::machine::{Build, Machine, nanoseconds};
use crate::names::NameRun;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::time::Duration;

pub(crate) const VERSION: u64 = 1;

/// One line. `solver` is an index into the header's list.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Record {
    Header(Box<Header>),
    Attempts {
        solver: usize,
        #[serde(flatten)]
        attempts: Attempts,
    },
    Batch {
        solver: usize,
        #[serde(flatten)]
        batch: Batch,
    },
    Remark {
        solver: usize,
        #[serde(flatten)]
        remark: Remark,
    },
    /// Where a puzzle stands in the input. It is written for those on which solvers disagree, and
    /// is the only name that a file without `Names` has for them.
    Label {
        puzzle: usize,
        label: String,
    },
    /// What the puzzles of the shard are called.
    Names {
        runs: Vec<NameRun>,
    },
    /// Another process took the race up from here.
    Resumed {
        machine: Machine,
        build: Build,
    },
    /// The race was not cut short.
    End,
    /// A kind of line that a later build added.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub version: u64,
    /// Seconds since the Unix epoch.
    pub started: u64,
    pub machine: Machine,
    pub build: Build,
    pub input: Input,
    pub shard: Shard,
    pub options: Options,
    pub solvers: Vec<Solver>,
}

/// The whole input, whichever shard of it was run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Input {
    pub name: String,
    pub hash: String,
    pub puzzles: usize,
}

/// Part `index`, from 1, of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    pub fn exists(self) -> bool {
        (1..=self.count).contains(&self.index)
    }

    /// Its part of `0..total`.
    pub fn of(self, total: usize) -> Range<usize> {
        let boundary = |index| (total as u128 * index as u128 / self.count as u128) as usize;
        boundary(self.index - 1)..boundary(self.index)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Options {
    /// On solutions. 0 is none.
    pub limit: u64,
    pub timeout_seconds: f64,
    pub budget_seconds: Option<f64>,
    pub runs: usize,
    pub shuffle: Option<u64>,
    /// The puzzles are the instances of a suite, and each time includes reading and set-up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub suite: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub free_search: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Solver {
    pub name: String,
    /// The program and arguments of an external solver.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<Vec<String>>,
    /// The name and version that a solver of MiniZinc's gives itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minizinc: Option<String>,
}

/// Puzzles that a solver met for the first time, as three lists of one length.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Attempts {
    /// Places in the whole input, from 0.
    pub puzzles: Vec<usize>,
    pub answers: Vec<Answer>,
    /// For an external solver, equal shares of the time of its process.
    pub nanoseconds: Vec<u64>,
    pub setup_nanoseconds: u64,
    /// How long a strategy's turn lasted, with all that is not timed.
    #[serde(default)]
    pub turn_nanoseconds: u64,
    /// How much of that the process spent off the processor.
    #[serde(default)]
    pub waiting_nanoseconds: u64,
    /// The strategy's own counters, summed.
    pub counters: BTreeMap<String, u64>,
    /// Of those attempts that were watched closely.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<Detail>,
}

impl Attempts {
    pub fn push(&mut self, puzzle: usize, answer: Answer, time: Duration) {
        self.puzzles.push(puzzle);
        self.answers.push(answer);
        self.nanoseconds.push(nanoseconds(time));
    }

    pub fn count(&mut self, name: &str, amount: u64) {
        match self.counters.get_mut(name) {
            Some(total) => *total = total.saturating_add(amount),
            None => drop(self.counters.insert(name.to_owned(), amount)),
        }
    }

    pub fn append(&mut self, later: Self) {
        self.puzzles.extend(later.puzzles);
        self.answers.extend(later.answers);
        self.details.extend(later.details);
        self.nanoseconds.extend(later.nanoseconds);
        self.setup_nanoseconds = self.setup_nanoseconds.saturating_add(later.setup_nanoseconds);
        self.turn_nanoseconds = self.turn_nanoseconds.saturating_add(later.turn_nanoseconds);
        self.waiting_nanoseconds =
            self.waiting_nanoseconds.saturating_add(later.waiting_nanoseconds);
        later.counters.iter().for_each(|(name, &amount)| self.count(name, amount));
    }
}

/// The time that a solver took, in one run, for those it answered of its attempts `from..to`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Batch {
    /// From 1.
    pub run: usize,
    pub from: usize,
    pub to: usize,
    pub nanoseconds: u64,
}

/// Something about a solver that figures cannot say.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Remark {
    pub kind: RemarkKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RemarkKind {
    /// Why it cannot run a model.
    Declined,
    /// How it crashed, or what rubbish it printed. It took no further part.
    Failed,
    /// What the checker found.
    Wrong,
}
