//! As many queens as the board has ranks, none attacking another.

use crate::{Board, Square};
use arcwise_core::{AllDifferent, Model, SearchHint, ValueOrder, VariableOrder};

/// A board up to this size is quickest if each strategy chooses its own order of search.
const LARGEST_UNGUIDED: usize = 16;

/// The n-queens problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Queens {
    board: Board,
}

impl Queens {
    /// One queen on each rank of `board`.
    pub fn new(board: Board) -> Self {
        Self { board }
    }

    /// The model, with a variable for the file of each rank's queen.
    pub fn model(self) -> Model {
        let size = self.board.size();
        let mut model = Model::new();
        let mut files = model.variables(size, 0..=size as i64 - 1);
        for (name, slope) in [("files", 0), ("falling diagonals", 1), ("rising diagonals", -1)] {
            let lines = files.iter().zip(0..).map(|(&file, rank)| (file, slope * rank));
            model.add_named(name, AllDifferent::with_offsets(lines));
        }
        if size > LARGEST_UNGUIDED {
            // Queens near the centre attack the most squares, so mistakes there show early.
            files.sort_by_key(|file| file.index().abs_diff(size / 2));
            model.add_hint(SearchHint::new(files, VariableOrder::FewestValues, ValueOrder::Median));
        }
        model
    }

    /// Where the queens stand in a solution of the model, from the first rank up.
    pub fn squares(self, solution: &[i64]) -> Vec<Square> {
        solution.iter().zip(0..).map(|(&file, rank)| Square::new(file as usize, rank)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcwise_core::Limits;

    #[test]
    fn small_boards_have_their_known_counts_and_no_queen_attacks_another() {
        for (size, count) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92]) {
            let queens = Queens::new(Board::new(size).unwrap());
            let solutions = crate::solutions(&queens.model(), Limits::NONE);
            assert_eq!(solutions.len(), count);
            for squares in solutions.iter().map(|solution| queens.squares(solution)) {
                for (index, queen) in squares.iter().enumerate() {
                    let mut gaps = squares[..index].iter().map(|other| queen.gaps(*other));
                    assert!(gaps.all(|(files, ranks)| files != 0 && files != ranks));
                }
            }
        }
    }
}
