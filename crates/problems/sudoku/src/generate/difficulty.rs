//! The grade of a puzzle: the least inference that solves it.

use super::candidates::Candidates;
use super::layout::Layout;
use super::techniques;
use crate::Puzzle;
use crate::constraints::mask;
use arcwise_core::Conflict;
use std::fmt;

type Technique = fn(&mut Candidates<'_>) -> Result<(), Conflict>;

/// What is tried when no single is left, the easiest first.
const TECHNIQUES: [(Difficulty, Technique); 5] = [
    (Difficulty::Medium, techniques::naked_pairs),
    (Difficulty::Medium, techniques::hidden_pairs),
    (Difficulty::Medium, techniques::locked_candidates),
    (Difficulty::Medium, techniques::rule_combinations),
    (Difficulty::Hard, techniques::refuted_guesses),
];

/// The least inference that solves a puzzle. Each level includes those before it.
///
/// No step spoils another, so the grade does not depend on their order: turning or relabelling a
/// puzzle keeps it, and a further clue never raises it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Naked and hidden singles. A variant rule counts once it has a single open cell.
    Easy,
    /// Locked candidates, naked and hidden pairs, and the combinations that a variant rule allows
    /// once its cells can be filled in at most 1,000 ways.
    Medium,
    /// Guesses between the two candidates of a cell, where singles alone refute the wrong one.
    Hard,
    /// Wider or nested guesses.
    Extreme,
}

impl Difficulty {
    /// Each by the name that front ends give it.
    #[doc(hidden)]
    pub const NAMES: &[(&str, Self)] = &[
        ("easy", Self::Easy),
        ("medium", Self::Medium),
        ("hard", Self::Hard),
        ("extreme", Self::Extreme),
    ];

    /// The grade of `puzzle`. No inference solves a puzzle that has several solutions or none, so
    /// those come out as [`Extreme`](Self::Extreme). So does one that takes inference about
    /// variables beside the grid.
    pub fn of(puzzle: &Puzzle) -> Self {
        let layout = Layout::new(puzzle.rules(), &puzzle.rules().model());
        let grade = Candidates::new(&layout, puzzle.cells()).and_then(|mut grid| {
            for (var, allowed) in puzzle.givens().domains() {
                let allowed = mask::such_that(layout.size as i64, |value| allowed.contains(value));
                grid.retain(var.index(), allowed)?;
            }
            infer(grid, Self::Hard, is_full)
        });
        grade.unwrap_or(Self::Extreme)
    }

    pub(super) fn of_clues(layout: &Layout, clues: &[u8]) -> Self {
        let grade =
            Candidates::new(layout, clues).and_then(|grid| infer(grid, Self::Hard, is_full));
        grade.unwrap_or(Self::Extreme)
    }

    /// Whether the inference of this level gets from `clues` to the value of `cell`.
    pub(super) fn finds(self, layout: &Layout, clues: &[u8], cell: usize) -> bool {
        let grade = Candidates::new(layout, clues)
            .and_then(|grid| infer(grid, self, |grid| grid.is_filled(cell)));
        grade.is_ok_and(|grade| grade <= self)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Self::NAMES[*self as usize].0)
    }
}

fn is_full(grid: &Candidates<'_>) -> bool {
    (0..grid.masks().len()).all(|cell| grid.is_filled(cell))
}

/// The hardest level that it takes to reach `is_done`, or `Extreme` if `ceiling` is not enough.
fn infer(
    mut grid: Candidates<'_>,
    ceiling: Difficulty,
    is_done: impl Fn(&Candidates<'_>) -> bool,
) -> Result<Difficulty, Conflict> {
    let mut hardest = Difficulty::Easy;
    'progress: loop {
        grid.fill_singles()?;
        if is_done(&grid) {
            return Ok(hardest);
        }
        let before = grid.masks().to_vec();
        for (level, technique) in TECHNIQUES.into_iter().filter(|entry| entry.0 <= ceiling) {
            technique(&mut grid)?;
            if grid.masks() != before {
                hardest = hardest.max(level);
                continue 'progress;
            }
        }
        return Ok(Difficulty::Extreme);
    }
}
