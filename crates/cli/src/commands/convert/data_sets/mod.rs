//! What `convert` does to a data set on its way: canonical forms, duplicates and equivalents.

mod cache;
mod equivalents;
mod sieve;

use crate::console;
use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{RunOptions, random_seed};
use crate::output::Output;
use crate::pipeline::{self, Page, Task};
use arcwise::sudoku::formats::{Block, Entry};
use arcwise_solve::Closed;
use equivalents::Equivalents;
use sieve::Sieve;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// The options that work up to the symmetries of the rules.
#[derive(clap::Args)]
#[command(next_help_heading = "Data sets")]
pub struct DataSetOptions {
    /// Write the least of each puzzle's equivalent forms, read as a line with blanks lowest
    #[arg(long, conflicts_with = "equivalents")]
    canonical: bool,
    /// Write only the first of each set of equivalent puzzles
    #[arg(long, conflicts_with = "shard")]
    dedup: bool,
    /// Leave out the puzzles that are equivalent to any in FILE; repeatable
    #[arg(long, value_name = "FILE")]
    pub exclude: Vec<PathBuf>,
    /// Write N random equivalents in place of each puzzle
    #[arg(long, value_name = "N")]
    equivalents: Option<NonZeroUsize>,
    /// The same seed gives the same equivalents [default: random, and printed]
    #[arg(long, value_name = "S", requires = "equivalents")]
    seed: Option<u64>,
}

impl DataSetOptions {
    /// The names of the options that change the data set.
    pub const NAMES: [&str; 4] = ["canonical", "dedup", "exclude", "equivalents"];

    /// Whether any is given.
    pub fn are_used(&self) -> bool {
        self.needs_forms() || self.equivalents.is_some()
    }

    fn needs_forms(&self) -> bool {
        self.canonical || self.dedup || !self.exclude.is_empty()
    }

    /// Runs `task` on the puzzles that the options make of the input.
    pub fn run(
        &self,
        input: &InputOptions,
        run: &RunOptions,
        output: Output,
        task: &impl Task,
    ) -> anyhow::Result<Exit> {
        let (mut sieve, mut exit) = (None, Exit::Success);
        if self.needs_forms() {
            let sieve = sieve.insert(Sieve::new(self.canonical, self.dedup));
            exit = sieve.exclude(input.open_others(&self.exclude)?, run.threads())?;
        }
        let equivalents = self.equivalents.map(|count| Equivalents::new(count.get(), self.seed()));
        Ok(pipeline::run(input, run, output, &DataSet { sieve, equivalents, task })?.max(exit))
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = random_seed();
            console::say(format_args!("seed: {seed}"));
            seed
        })
    }
}

struct DataSet<'a, T> {
    sieve: Option<Sieve>,
    equivalents: Option<Equivalents>,
    task: &'a T,
}

impl<T: Task> Task for DataSet<'_, T> {
    fn header(&self) -> Vec<u8> {
        self.task.header()
    }

    fn separator(&self) -> &[u8] {
        self.task.separator()
    }

    fn write_invalid(&self, out: &mut Vec<u8>) {
        self.task.write_invalid(out);
    }

    fn select(&self, piece: u64, entries: Vec<Entry>, page: &mut Page<'_>) -> Vec<Entry> {
        match &self.sieve {
            Some(sieve) => sieve.sift(piece, entries, page),
            None => entries,
        }
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        match &self.equivalents {
            Some(equivalents) => equivalents.answer(self.task, block, page),
            None => self.task.answer(block, page),
        }
    }
}
