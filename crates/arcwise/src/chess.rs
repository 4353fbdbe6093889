//! Chessboard problems as models: the shortest path of a knight, and n queens.
//!
//! Each problem builds models and reads their solutions. Any general strategy solves them.

pub use arcwise_chess::{Board, BoardError, KnightPath, Queens, Square, SquareError};
