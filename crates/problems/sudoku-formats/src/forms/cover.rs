//! Knows an exact-cover file by its first lines, to name the command that takes it.
//!
//! Unlike the `foreign` files, it has no first line of its own: that may be any words. So it is
//! watched for while the lines are read as text.

use crate::ReadError;
use rustc_hash::FxHashSet;

const COVER: &str =
    "this is an exact-cover problem, not a puzzle: run it with `arcwise exact-cover FILE`";
/// So many options are no chance.
const OPTIONS: usize = 4;

#[derive(Default)]
pub(super) enum Cover {
    /// Only comments have come.
    #[default]
    Unbegun,
    /// The first line could name the items, and each since has had some of them.
    Possible {
        line: u64,
        items: FxHashSet<Vec<u8>>,
        options: usize,
    },
    RuledOut,
}

impl Cover {
    /// Takes note of the line `number`, and fails once the input is plainly such a file.
    pub(super) fn note(&mut self, number: u64, text: &[u8]) -> Result<(), ReadError> {
        let mut words =
            text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).peekable();
        if words.peek().is_none_or(|word| word.starts_with(b"|")) {
            return Ok(());
        }
        match self {
            Self::Unbegun => {
                // An item may have its multiplicity before a bar.
                let names = words.filter_map(|word| word.rsplit(|&byte| byte == b'|').next());
                *self = Self::Possible {
                    line: number,
                    items: names.map(<[u8]>::to_vec).collect(),
                    options: 0,
                };
            }
            Self::Possible { items, options, .. } => {
                let names = Vec::from_iter(
                    words.filter_map(|word| word.split(|&byte| byte == b':').next()),
                );
                *options += 1;
                if names.len() >= items.len() || !names.iter().all(|&name| items.contains(name)) {
                    *self = Self::RuledOut;
                } else if *options == OPTIONS && are_no_cells(items) {
                    return self.refusal().map_or(Ok(()), Err);
                }
            }
            Self::RuledOut => {}
        }
        Ok(())
    }

    /// The error for an input that has held no puzzle, if it could be such a file.
    pub(super) fn refusal(&self) -> Option<ReadError> {
        let Self::Possible { line, options: 1.., .. } = self else { return None };
        Some(ReadError::refused(*line, COVER))
    }
}

/// Whether `items` are neither all single symbols nor all digits and blanks, as a row may be.
fn are_no_cells(items: &FxHashSet<Vec<u8>>) -> bool {
    items.iter().any(|item| item.len() > 1)
        && items.iter().flatten().any(|byte| byte.is_ascii_alphabetic() && *byte != b'x')
}
