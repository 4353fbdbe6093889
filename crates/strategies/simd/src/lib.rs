//! A vector kernel for 9x9 sudoku that searches up to 32 puzzles at once.
//!
//! # A puzzle in each lane
//!
//! A set of digits is a 16-bit mask, and a *row* holds the same set for each of 32 lanes. So
//! propagation is straight-line and, or and compare, with no branch and nothing that crosses lanes.
//!
//! ```text
//!               lane 0   lane 1   lane 2         lane 31
//!             +--------+--------+--------+ ... +--------+
//!   triad 0   | 147    | 23569  | 389    |     | 12456  |   one row
//!   triad 1   | 23568  | 1478   | 1256   |     | 3578   |
//!     ...
//!   triad 53  | 569    | 124689 | 247    |     | 1789   |
//!             +--------+--------+--------+ ... +--------+
//! ```
//!
//! A vector holds a *strip* of a row: all 32 lanes with AVX-512, 16 with AVX2, and 8 with NEON or in
//! portable code. Idle strips are skipped, and without AVX-512 a batch fills only the lower half.
//!
//! # Triads
//!
//! A *triad* is the three cells that a box shares with a row or a column, and a *band* is three
//! boxes side by side or one above another. The state of a search is only the digits that each of
//! the 54 triads may hold. A cell's candidates are worked out when they are needed, from the two
//! triads that cross at it:
//!
//! ```text
//!             down 0  down 1  down 2
//!           +-------+-------+-------+
//!  across 0 |       |       |       |
//!           +-------+-------+-------+
//!  across 1 |       |       |   x   |     x = across 1 & down 2
//!           +-------+-------+-------+
//!  across 2 |       |       |       |
//!           +-------+-------+-------+
//! ```
//!
//! Boxes hear of each other through triads alone. In a band, a digit takes a different line in each
//! box, so it may stay in a triad only if the other two boxes can take the other two lines:
//!
//! ```text
//!              box 0  box 1  box 2
//!            +------+------+------+
//!    line 0  |  ?   |      |      |     a digit stays at ? only if
//!    line 1  |      |  a   |  b   |     both a may hold it,
//!    line 2  |      |  b   |  a   |     or both b may
//!            +------+------+------+
//! ```
//!
//! Within a box, a digit with one triad left each way is a hidden single, a placed digit leaves the
//! other triads, and a triad that must hold three digits drops the rest.
//!
//! A given only strikes its digit from the other triads of its box. The cells themselves are kept
//! only where they must be: pencilmarks mask them, and further groups, such as diagonals, strike
//! digits from them, so that they join the state.
//!
//! # Search
//!
//! A *sweep* visits the nine boxes twice. After it, each lane is solved, dead, stuck or still making
//! progress. A stuck lane guesses which line of a box holds some digit, and saves the alternative
//! on its own stack. A lane that ends its puzzle takes the next. When there is no next, it *scouts*
//! a saved alternative of a busy lane, which takes over the result just when it would have got
//! there itself.
//!
//! A search that has found 128 solutions steps aside until the board is free. It then has the lanes
//! as a *pool*, in which they share its stack in a fixed order: sixteen at first, and later all 32,
//! whatever the instruction set. So solutions, their order and the count of guesses depend on the
//! puzzle alone.

mod batch;
mod blame;
mod board;
mod branching;
mod digits;
mod givens;
mod groups;
mod lane_set;
mod lanes;
mod layout;
mod pool;
mod scout;
mod search;
mod searcher;
mod stack;
mod stall;
mod state;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;
mod tray;

pub use searcher::LaneSearcher;
pub use stall::{Cube, Stall};

use arcwise_core::{Adaptation, CompileError, Cutting, Deadline, Model, Plan, Searcher, Strategy};
use lanes::Kernel;
use layout::Layout;
use searcher::Patient;

/// The fastest strategy for 9x9 sudoku, above all through [`Searcher::search_batch`].
///
/// It runs a model of 81 variables within 1 to 9, numbered row by row, whose constraints are the
/// rows, columns and boxes and any further all-different groups. It declines any other model. It
/// picks the instruction set at run time, and its results are the same on all of them.
///
/// Its one counter is `guesses`, which is also what a limit on nodes bounds.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Simd;

impl Simd {
    /// The strategy. It has no options.
    pub const fn new() -> Self {
        Self
    }
}

impl Strategy for Simd {
    fn name(&self) -> &str {
        "simd"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(SimdPlan::new(model, deadline)?))
    }
}

/// What [`Simd`] compiles a model to.
pub struct SimdPlan {
    layout: Layout,
    kernel: Kernel,
}

impl SimdPlan {
    /// Recognises a 9x9 sudoku in `model`, or says why it is none.
    pub fn new(model: &Model, deadline: Deadline) -> Result<Self, CompileError> {
        Ok(Self { layout: Layout::recognise(model, deadline)?, kernel: Kernel::fastest() })
    }

    /// A searcher on which a search [stalls](Stall) after `patience` guesses without a solution.
    pub fn impatient_searcher(&self, patience: u64) -> LaneSearcher<'_> {
        LaneSearcher::new(&self.layout, self.kernel, patience)
    }
}

impl Plan for SimdPlan {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(Patient::new(&self.layout, self.kernel))
    }

    fn cutting(&self) -> Cutting {
        Cutting { opening: 1 << 16, adaptation: Adaptation::Greedy }
    }
}
