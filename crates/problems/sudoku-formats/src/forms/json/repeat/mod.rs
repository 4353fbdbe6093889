//! The series of JSON Lines and of long lists, and when it may take over.

mod records;
mod scalar;

use super::opened::Nesting;
use crate::Entry;
use crate::forms::form::Claim;
use crate::found::Found;
use crate::grid::{Decoder, Grid};
use crate::input::Buffer;
use crate::limits::DEEPEST_NESTING;
use crate::series::{self, Learner, Series};
use records::Records;
use serde_json::value::RawValue;
use std::cell::LazyCell;
use std::sync::Arc;

const LONGEST_RECORD: usize = 8 << 10;

/// The value that comes next, and the one grid that the search finds in it.
struct Next<'a> {
    separator: &'a [u8],
    value: &'a RawValue,
    /// From 0 at the start of the separator.
    line: u64,
    grid: Grid,
}

/// A series that reads the next value, and those like it, as they would be read within `nesting`.
pub(super) fn find(
    nesting: &Nesting,
    buffer: &Buffer,
    decoder: &Decoder,
    learner: &mut Learner<dyn Series>,
) -> Option<Arc<dyn Series>> {
    let (rest, settings) = (buffer.rest(), decoder.settings());
    let next =
        LazyCell::new(|| Next::of(&rest[..rest.len().min(LONGEST_RECORD)], nesting, decoder));
    let suits = |series: &(dyn Series + 'static)| {
        let Some((entries, length)) = series::first(series, rest, settings) else { return false };
        let ([Entry::Puzzles(block)], Some(next)) = (&entries[..], &*next) else { return false };
        (block.line(0), length) == (next.line, next.separator.len() + next.value.get().len())
            && next.grid.is_classic(block.cells(0), block.solution(0))
    };
    let learn = || {
        let Next { separator, value, line, grid } = next.as_ref()?;
        let records = Records::learn((separator, value), (*line, grid), settings.plain_rules()?)?;
        Some(Arc::new(records) as Arc<dyn Series>)
    };
    learner.find(buffer, suits, learn)
}

impl<'a> Next<'a> {
    fn of(bytes: &'a [u8], nesting: &Nesting, decoder: &Decoder) -> Option<Self> {
        let (separator, rest) =
            bytes.split_at(bytes.iter().position(|byte| !b" ,\r\n".contains(byte))?);
        let value: &RawValue =
            serde_json::Deserializer::from_slice(rest).into_iter().next()?.ok()?;
        let text = value.get();
        // After the end of a line, a value at the top has to be claimed anew.
        let later_lines = separator.splitn(2, |&byte| byte == b'\n').nth(1);
        let is_reached = match later_lines {
            _ if nesting.depth() > 0 => true,
            None => rest.starts_with(b"{") || rest.starts_with(b"["),
            Some(lines) => {
                !lines.contains(&b',')
                    && matches!(super::open(text.as_bytes(), nesting.read_text), Claim::Yes(_))
            }
        };
        let depth = nesting.depth() + text.matches(['[', '{']).count();
        if !is_reached || depth > DEEPEST_NESTING || !rest.starts_with(text.as_bytes()) {
            return None;
        }
        let Ok([Found::Grid(line, grid)]) = <[Found; 1]>::try_from(nesting.foresee(text, decoder)?)
        else {
            return None;
        };
        let lines_before = memchr::memchr_iter(b'\n', separator).count() as u64;
        Some(Self { separator, value, line: lines_before + line, grid })
    }
}
