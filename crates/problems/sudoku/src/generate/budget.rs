//! How much work a grid may take. All of it is counted in steps, so that no result depends on the
//! clock.

use crate::Rules;

/// However often its tests give up, a puzzle's next test gets this many steps of search.
const FEWEST_NODES: u64 = 32;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// Puzzles in the making at once. This affects speed alone.
    pub(super) lockstep: usize,
    /// Puzzles that may be made in search of the wanted difficulty, before it is taken to be
    /// out of reach.
    pub(super) attempts: u64,
    /// How many of those are minimal, before clues are kept for the sake of the difficulty.
    pub(super) minimal_attempts: u64,
    /// Steps of search to learn whether the rules have a board at all.
    pub(super) first_board_nodes: u64,
    /// Steps of search for each test of a value, on the way to a random board.
    pub(super) value_nodes: u64,
    /// Steps of search for each test of a clue, while none has given up.
    pub(super) clue_nodes: u64,
}

impl Budget {
    pub(super) fn of(rules: &Rules) -> Self {
        let size = rules.shape().size();
        // A step takes longer on a larger grid.
        let per_cell = |work: u64| work / rules.shape().cell_count() as u64;
        let large = Self {
            lockstep: 1,
            attempts: 20,
            minimal_attempts: 0,
            first_board_nodes: per_cell(200_000_000),
            value_nodes: per_cell(2_000_000),
            clue_nodes: per_cell(20_000_000),
        };
        match size {
            ..=9 if rules.has_only_groups() => Self {
                lockstep: 512,
                attempts: 20_000,
                minimal_attempts: 64,
                clue_nodes: u64::MAX,
                ..large
            },
            ..=12 if size <= 8 || rules.has_only_groups() => {
                Self { attempts: 1000, minimal_attempts: 4, ..large }
            }
            ..=12 => Self { attempts: 200, minimal_attempts: 4, ..large },
            ..=16 if rules.has_only_groups() => Self { clue_nodes: per_cell(100_000_000), ..large },
            _ => large,
        }
    }

    /// Steps of search for a test of a clue, after `give_ups` tests of its puzzle ran out. Halving
    /// them each time bounds the work that is lost.
    pub(super) fn clue_nodes_after(self, give_ups: u32) -> u64 {
        self.clue_nodes.checked_shr(give_ups).unwrap_or(0).max(FEWEST_NODES)
    }
}
