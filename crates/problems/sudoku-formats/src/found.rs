//! What the forms have found, waiting to go into chunks.

use crate::entry::Entries;
use crate::grid::{Decoder, Grid};
use crate::options::Settings;
use crate::series::Prefetch;
use crate::{Block, Entry, Kept, Problem};
use arcwise_sudoku::{Puzzle, Rules};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// One finding of a form.
pub(crate) enum Found {
    /// A grid, and the line that it starts on.
    Grid(u64, Grid),
    Invalid(Problem),
    Warning(Problem),
    /// Some puzzles of a series.
    Puzzles(Arc<Block>, Range<usize>),
}

impl Found {
    /// The grid that starts on `line`, or why there is none.
    pub(crate) fn record(line: u64, grid: Result<Grid, String>) -> Self {
        grid.map_or_else(
            |cause| Self::Invalid(Problem::new(line, cause)),
            |grid| Self::Grid(line, grid),
        )
    }

    /// What a reader of variants made of the record on `line`, under the options' rules too.
    pub(crate) fn variant(
        line: u64,
        read: Result<(Puzzle, Vec<String>), String>,
        decoder: &Decoder,
    ) -> Vec<Self> {
        let mut found = Vec::new();
        let grid = read.and_then(|(puzzle, warnings)| {
            found
                .extend(warnings.into_iter().map(|cause| Self::Warning(Problem::new(line, cause))));
            let (options, mut rules) = (&decoder.settings().options, Rules::clone(puzzle.rules()));
            options.admit(rules.shape())?;
            if options.boxes.is_some_and(|asked| asked != rules.shape()) {
                return Err("this puzzle has boxes of its own, unlike those asked for".to_owned());
            }
            options.add_rules(&mut rules)?;
            let grid = Grid::with_rules(&puzzle, options.symbols.clone().unwrap_or_default());
            Ok(Grid { rules: Some(Arc::new(rules)), ..grid })
        });
        found.push(Self::record(line, grid));
        found
    }

    /// The same finding, said to be on `line`.
    pub(crate) fn on_line(self, line: u64) -> Self {
        match self {
            Self::Grid(_, grid) => Self::Grid(line, grid),
            Self::Invalid(problem) => Self::Invalid(problem.clone().retold(line, problem)),
            Self::Warning(problem) => Self::Warning(Problem::new(line, problem)),
            Self::Puzzles(..) => self,
        }
    }

    /// Gives a record those of the `kept` columns that it lacks.
    pub(crate) fn keep(&mut self, kept: &Kept) {
        match self {
            _ if kept.is_none() => {}
            Self::Grid(_, grid) => grid.kept.fill_from(kept),
            Self::Invalid(problem) => problem.kept.fill_from(kept),
            Self::Warning(_) | Self::Puzzles(..) => {}
        }
    }

    /// Whether it takes a place in the output.
    pub(crate) fn is_record(&self) -> bool {
        !matches!(self, Self::Warning(_))
    }

    /// Finishes reading it.
    pub(crate) fn add_to(self, entries: &mut Entries<'_>) {
        match self {
            Self::Grid(line, grid) => entries.push_grid(line, grid),
            Self::Invalid(problem) => entries.push(Entry::Invalid(problem)),
            Self::Warning(problem) => entries.push(Entry::Warning(problem)),
            Self::Puzzles(block, range) => entries.push_part(block, range),
        }
    }

    /// How much of a chunk it fills.
    fn weight(&self) -> usize {
        if let Self::Puzzles(_, range) = self { range.len() } else { 1 }
    }
}

/// The findings of one input, in order.
pub(crate) struct Findings {
    pub(crate) decoder: Decoder,
    /// Work for whoever parses the next chunk.
    pub(crate) prefetches: Vec<Prefetch>,
    queue: VecDeque<Found>,
    weight: usize,
    has_had_records: bool,
    /// For the records that are being pushed.
    kept: Kept,
}

impl Findings {
    pub(crate) fn new(settings: Arc<Settings>) -> Self {
        Self::with_decoder(Decoder::new(settings))
    }

    pub(crate) fn with_decoder(decoder: Decoder) -> Self {
        Self {
            decoder,
            prefetches: Vec::new(),
            queue: VecDeque::new(),
            weight: 0,
            has_had_records: false,
            kept: Kept::default(),
        }
    }

    /// Gives `kept` to each record that `read` adds.
    pub(crate) fn keeping<T>(&mut self, kept: Kept, read: impl FnOnce(&mut Self) -> T) -> T {
        self.kept = kept;
        let result = read(self);
        self.kept = Kept::default();
        result
    }

    /// Whether some column that is to be kept has not turned up yet.
    pub(crate) fn lacks_a_column(&self) -> bool {
        self.decoder.settings().keeper.as_ref().is_some_and(|keeper| !keeper.has_all())
    }

    pub(crate) fn push(&mut self, mut found: Found) {
        found.keep(&self.kept);
        if let (Some(keeper), Found::Grid(_, grid)) = (&self.decoder.settings().keeper, &mut found)
            && let Some(about) = &grid.about
        {
            let kept = keeper.pick(&[("title", &about.title), ("author", &about.author)]);
            grid.kept.fill_from(&kept);
        }
        self.weight += found.weight();
        self.has_had_records |= found.is_record();
        self.queue.push_back(found);
    }

    pub(crate) fn extend(&mut self, found: Vec<Found>) {
        found.into_iter().for_each(|found| self.push(found));
    }

    /// Adds what a series has read, whose lines count from 0 at `line`.
    pub(crate) fn extend_from_line(&mut self, line: u64, entries: Vec<Entry>) {
        for entry in entries {
            self.push(match entry {
                Entry::Puzzles(mut block) => {
                    block.move_down(line);
                    let all = 0..block.len();
                    Found::Puzzles(Arc::new(block), all)
                }
                Entry::Invalid(problem) => Found::Invalid(problem.moved_down(line)),
                Entry::Warning(problem) => Found::Warning(problem.moved_down(line)),
            });
        }
    }

    pub(crate) fn record(&mut self, line: u64, grid: Result<Grid, String>) {
        self.push(Found::record(line, grid));
    }

    pub(crate) fn invalid(&mut self, line: u64, cause: impl ToString) {
        self.push(Found::Invalid(Problem::new(line, cause)));
    }

    pub(crate) fn warn(&mut self, line: u64, cause: impl ToString) {
        self.push(Found::Warning(Problem::new(line, cause)));
    }

    pub(crate) fn len(&self) -> usize {
        self.weight
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub(crate) fn has_had_records(&self) -> bool {
        self.has_had_records
    }

    pub(crate) fn pop(&mut self) -> Option<Found> {
        self.queue.pop_front().inspect(|found| self.weight -= found.weight())
    }

    pub(crate) fn take(&mut self, most_records: usize) -> Vec<Found> {
        let keep = self.weight.saturating_sub(most_records);
        let mut taken = Vec::new();
        while self.weight > keep {
            let room = self.weight - keep;
            match self.queue.front_mut() {
                Some(Found::Puzzles(block, range)) if range.len() > room => {
                    taken.push(Found::Puzzles(block.clone(), range.start..range.start + room));
                    (range.start, self.weight) = (range.start + room, keep);
                }
                _ => taken.extend(self.pop()),
            }
        }
        taken
    }
}
