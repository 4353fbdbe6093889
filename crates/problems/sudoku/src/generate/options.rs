//! What to generate.

use super::Difficulty;
use super::clue_range::ClueRange;
use crate::{Cell, Shape};
use arcwise_core::{Cancel, Deadline};
use std::ops::RangeBounds;
use std::time::Duration;

/// How a [`Generator`](super::Generator) works. The default is minimal puzzles from seed 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GenerateOptions {
    pub(super) seed: u64,
    pub(super) method: Method,
    pub(super) symmetry: Symmetry,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) clues: ClueRange,
    pub(super) time: Option<Duration>,
    cancel: Option<Cancel>,
}

impl GenerateOptions {
    /// The same seed gives the same grids on every machine.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Where full boards come from, those behind puzzles too.
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The pattern that the clues of a puzzle keep.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The grade that each puzzle must have. `None` takes any.
    pub fn with_difficulty(self, difficulty: impl Into<Option<Difficulty>>) -> Self {
        Self { difficulty: difficulty.into(), ..self }
    }

    /// How many clues each puzzle must have. Those that the range needs stay, though they could go.
    pub fn with_clues(self, counts: impl RangeBounds<usize>) -> Self {
        Self { clues: ClueRange::new(counts), ..self }
    }

    /// Fails on a grid that takes longer than `time`. `None` removes the limit.
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// Fails, as if time were up, once `cancel` is cancelled.
    #[doc(hidden)]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// When work on a grid that starts now must stop.
    pub(super) fn deadline(&self) -> Deadline {
        let deadline = Deadline::after(self.time);
        self.cancel.map_or(deadline, |cancel| deadline.with_cancel(cancel))
    }
}

/// How a full board is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Randomised search, under any rules. Any valid board can appear.
    #[default]
    Search,
    /// No search: random symmetries of one constructed board, for classic and diagonal rules.
    Shuffle,
}

impl Method {
    /// Each by the name that front ends give it.
    #[doc(hidden)]
    pub const NAMES: &[(&str, Self)] = &[("search", Self::Search), ("shuffle", Self::Shuffle)];
}

/// A pattern of clues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// The same after half a turn.
    Rotational,
    /// The same with left and right swapped.
    Mirror,
    /// The same with rows and columns swapped.
    Diagonal,
}

impl Symmetry {
    /// Each by the name that front ends give it.
    #[doc(hidden)]
    pub const NAMES: &[(&str, Self)] = &[
        ("none", Self::None),
        ("rotational", Self::Rotational),
        ("mirror", Self::Mirror),
        ("diagonal", Self::Diagonal),
    ];

    /// The cell that is a clue exactly when `cell` is.
    pub(super) fn image(self, shape: Shape, cell: Cell) -> Cell {
        let last = shape.size() - 1;
        match self {
            Self::None => cell,
            Self::Rotational => Cell::new(last - cell.row, last - cell.column),
            Self::Mirror => Cell::new(cell.row, last - cell.column),
            Self::Diagonal => Cell::new(cell.column, cell.row),
        }
    }
}
