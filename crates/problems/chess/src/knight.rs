//! The fewest moves of a knight, as models of growing length.

use crate::{Board, BoardError, Square};
use arcwise_core::{Constraint, Domain, Model, NoRewrite, Rewriter, Table, Var};

/// The way of a knight from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnightPath {
    board: Board,
    from: Square,
    to: Square,
}

impl KnightPath {
    /// The most ranks that the board may have. A model grows with the cube of this.
    pub const MAX_SIZE: usize = 100;

    /// Fails if a square is off the board, or the board is too large.
    pub fn new(board: Board, from: Square, to: Square) -> Result<Self, BoardError> {
        let board = board.at_most(Self::MAX_SIZE)?;
        Ok(Self { board, from: board.check(from)?, to: board.check(to)? })
    }

    /// A model for each length that a path may have, shortest first, with a variable for each
    /// square of the path. The first that has a solution gives a shortest path; if none has, the
    /// square cannot be reached.
    pub fn models(self) -> impl Iterator<Item = Model> {
        // A shortest path visits no square twice.
        let lengths = 0..self.board.size().pow(2);
        lengths
            .filter(move |&moves| may_reach(self.from, self.to, moves))
            .map(move |moves| self.model(moves))
    }

    /// The squares of the path that a solution of one of the models stands for.
    pub fn squares(self, solution: &[i64]) -> Vec<Square> {
        solution.iter().map(|&number| self.board.square(number)).collect()
    }

    fn model(self, moves: usize) -> Model {
        let mut model = Model::new();
        let path: Vec<Var> =
            (0..=moves).map(|made| model.variable(self.stops(made, moves - made))).collect();
        for step in path.windows(2) {
            model.add(KnightMove { board: self.board, scope: [step[0], step[1]] });
        }
        model
    }

    /// Where the knight may stand with some moves made and some left.
    fn stops(self, made: usize, left: usize) -> Domain {
        (self.board.squares())
            .filter(|&square| {
                may_reach(self.from, square, made) && may_reach(square, self.to, left)
            })
            .map(|square| self.board.number(square))
            .collect()
    }
}

/// Each move changes colour, and covers three squares in all, at most two of them in one direction.
fn may_reach(from: Square, to: Square, moves: usize) -> bool {
    let (files, ranks) = from.gaps(to);
    let keeps_colour = from.is_light() == to.is_light();
    keeps_colour == moves.is_multiple_of(2)
        && files.max(ranks) <= 2 * moves
        && files + ranks <= 3 * moves
}

/// Two squares are a knight's move apart.
struct KnightMove {
    board: Board,
    scope: [Var; 2],
}

impl Constraint for KnightMove {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let gaps = self.board.square(values[0]).gaps(self.board.square(values[1]));
        matches!(gaps, (1, 2) | (2, 1))
    }

    /// Lowering would find the same table by itself, but by trying every pair of squares.
    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let board = self.board;
        let moves = rewriter.domain(self.scope[0]).iter().flat_map(|from| {
            board.knight_moves(board.square(from)).map(move |to| [from, board.number(to)])
        });
        rewriter.add(Table::new(self.scope, moves));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcwise_core::Limits;

    fn shortest(board: Board, from: Square, to: Square) -> Option<Vec<Square>> {
        let path = KnightPath::new(board, from, to).unwrap();
        let solution =
            path.models().find_map(|model| crate::solutions(&model, Limits::FIRST).pop());
        solution.map(|solution| path.squares(&solution))
    }

    #[test]
    fn the_models_agree_with_breadth_first_search_on_every_pair_of_squares() {
        for board in [1, 2, 3, 4, 5, 8].map(|size| Board::new(size).unwrap()) {
            for from in board.squares() {
                let distances = board.knight_distances(from).unwrap();
                for to in board.squares() {
                    let path = shortest(board, from, to);
                    let moves = path.as_ref().map(|path| path.len() - 1);
                    assert_eq!(moves.as_ref(), distances.get(&to), "{from} to {to}");
                    assert!(path.is_none_or(|path| path[0] == from && path.ends_with(&[to])));
                }
            }
        }
    }

    #[test]
    fn the_rewrite_of_a_move_agrees_with_its_specification() {
        let step =
            KnightMove { board: Board::new(5).unwrap(), scope: arcwise_testkit::variables() };
        arcwise_testkit::check_constraint(step, 0..=24, &[]).unwrap();
    }

    #[test]
    fn a_square_off_the_board_is_named() {
        let (inside, outside) = (Square::new(0, 0), Square::new(9, 8));
        let error = KnightPath::new(Board::new(8).unwrap(), inside, outside).unwrap_err();
        assert_eq!(error.to_string(), "j9 is not on a board of 8x8");
    }
}
