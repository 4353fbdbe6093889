//! Solves sudoku as a person does, to rate puzzles and to explain their steps.
//!
//! Each step is the first that the techniques find, in the order of Sudoku Explainer 1.2.1, whose
//! scale the scores are on. They work on whatever all-different groups the rules have, and other
//! rules take part through their filters.

mod bits;
mod board;
mod candidate;
mod chains;
mod deduction;
mod equation;
mod error;
mod filter;
mod generating;
mod layout;
mod path;
mod rater;
mod score;
mod sketch;
mod step;
mod techniques;
#[cfg(test)]
mod tests;
mod words;

pub use error::RateError;
pub use generating::with_rating;
pub use rater::{Rater, Request, Walkthrough};
pub use score::{Rating, Score, ScoreError};
pub use step::Step;
