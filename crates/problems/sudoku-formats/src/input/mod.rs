//! The bytes of the input.

/// The longest line, in bytes.
pub(crate) const LONGEST_LINE: usize = 1 << 20;
