//! Reads sudoku files as people save them, and writes them.
//!
//! A [`Reader`] tells the form of its input from the content. It is an iterator of puzzles; for a
//! parallel batch, [`Reader::next_chunk`] cuts the input and [`Chunk::parse`] does the rest on any
//! thread. A [`Format`] writes a [`Record`].

pub use arcwise_sudoku_formats::{
    Block, Chunk, Entry, Format, Problem, ReadError, ReadOptions, Reader, Record, RuleFile,
    Symbols, SymbolsError, UnknownFormat, WriteError, parse_puzzle,
};
