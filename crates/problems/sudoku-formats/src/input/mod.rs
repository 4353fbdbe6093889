//! The bytes of the input: where they come from, and whether they have paused.

mod buffer;
mod plain;
mod source;
mod spool;
mod text;

pub(crate) use buffer::{Buffer, split_line};
pub(crate) use plain::Excerpt;
pub(crate) use source::{Checkpoint, PAUSE, Source};
pub(crate) use spool::Spool;
pub(crate) use text::{NUMPY_ARRAY, ZIP_ARCHIVE, refusal};
pub use text::{decode, read_text};
