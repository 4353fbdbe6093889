//! Exact cover with colours and multiplicities, as a model, and Knuth's file format for it.

mod error;
mod model;
mod problem;
mod read;
#[cfg(test)]
mod tests;

pub use error::{CoverError, ReadError};
pub use problem::ExactCover;
