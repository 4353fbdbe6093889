//! Exact cover with colours and multiplicities, stated directly or read from Knuth's file format.

pub use arcwise_exact_cover::{CoverError, ExactCover, ReadError};
