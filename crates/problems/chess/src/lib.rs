//! The knight and queens problems, which users know as `arcwise::chess`.

mod board;
mod knight;
mod queens;
mod square;

pub use board::{Board, BoardError};
pub use knight::KnightPath;
pub use queens::Queens;
pub use square::{Square, SquareError};

/// Every solution of `model`, by naive backtracking.
#[cfg(test)]
fn solutions(model: &arcwise_core::Model, limits: arcwise_core::Limits) -> Vec<Vec<i64>> {
    use arcwise_core::{Deadline, Givens, Strategy};
    let plan = arcwise_backtrack::Backtrack::new().compile(model, Deadline::NEVER).unwrap();
    let mut found = Vec::new();
    plan.searcher().search(Givens::NONE, &limits, &mut |values| {
        found.push(values.to_vec());
        std::ops::ControlFlow::Continue(())
    });
    found
}
