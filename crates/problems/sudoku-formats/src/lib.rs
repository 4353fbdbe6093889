//! The readers and writers of sudoku files, which users know as `arcwise::sudoku::formats`.

mod block;
mod candidates;
mod chunk;
mod entry;
mod error;
mod forms;
mod found;
mod grid;
mod input;
mod kept;
mod limits;
mod options;
mod reader;
mod record;
mod rule_file;
mod series;
mod streak;
mod svg;
mod symbols;
#[cfg(test)]
mod tests;
mod variants;
mod write;

pub use block::Block;
pub use chunk::Chunk;
pub use entry::Entry;
pub use error::{Problem, ReadError};
#[doc(hidden)]
pub use input::{decode, read_text};
#[doc(hidden)]
pub use kept::Kept;
pub use options::ReadOptions;
pub use reader::{Reader, parse_puzzle, parse_puzzle_with};
pub use record::Record;
pub use rule_file::RuleFile;
pub use symbols::{Symbols, SymbolsError};
pub use write::{Format, UnknownFormat, WriteError};
