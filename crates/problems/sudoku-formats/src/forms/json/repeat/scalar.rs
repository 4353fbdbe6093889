//! The scalars beside a puzzle, such as its id, that may differ from one record to the next.

use crate::forms::json::node::{self, Members, is_number, looks_like_a_grid};
use crate::forms::role::Role;
use crate::forms::rule_names;

pub(super) const LONGEST_SCALAR: usize = 256;
/// The search for puzzles looks into no shorter value.
pub(super) const SHORTEST_GRID: usize = 16;
/// Keys whose strings may say what kind of object it is, or hold its puzzles.
const TELLING_KEYS: [&str; 3] = ["data", "kind", "version"];

/// What may stand under a key without changing the reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar {
    /// A number, `null`, `true` or `false`, too short to be a grid.
    Short,
    /// Also a long number, or a string that does not look like a grid.
    Any,
}

/// What may stand under `key` among `members`, if anything but what does.
pub(super) fn hole_under(key: &str, members: &Members<'_>) -> Option<Scalar> {
    if is_number(key) || rule_names::warning("key", key, None).is_some() {
        return None;
    }
    let stem = |key: &str| key.trim_end_matches(char::is_numeric).to_owned();
    let is_searched =
        node::keys(members).any(|other| stem(other) == stem(key) && Role::of(other).is_some());
    let is_telling = TELLING_KEYS.contains(&key) || rule_names::names_a_kind(key);
    Some(if is_searched || is_telling { Scalar::Short } else { Scalar::Any })
}

/// The length of the scalar that `bytes` start with, if it is of this kind.
#[inline]
pub(super) fn measure(scalar: Scalar, bytes: &[u8]) -> Option<usize> {
    let bytes = &bytes[..bytes.len().min(LONGEST_SCALAR)];
    match (bytes.first()?, scalar) {
        (b'"', Scalar::Any) => string(bytes),
        (b'n' | b't' | b'f', _) => {
            let mut words = [&b"null"[..], b"true", b"false"].into_iter();
            words.find(|word| bytes.starts_with(word)).map(<[u8]>::len)
        }
        _ => number(bytes).filter(|&length| scalar == Scalar::Any || length < SHORTEST_GRID),
    }
}

/// A number with `e+` may be a puzzle that a spreadsheet has rounded, so it is none.
#[inline]
fn number(bytes: &[u8]) -> Option<usize> {
    let digits = |from: usize| {
        let count = bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(from + count)
    };
    let start = usize::from(bytes[0] == b'-');
    let mut end = digits(start).filter(|&end| end == start + 1 || bytes[start] != b'0')?;
    for opener in [&b"."[..], b"e-"] {
        if bytes[end..].starts_with(opener) {
            end = digits(end + opener.len())?;
        }
    }
    Some(end)
}

#[inline]
fn string(bytes: &[u8]) -> Option<usize> {
    let end = 1 + bytes[1..].iter().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
    if bytes[end] == b'"' {
        let is_other =
            end <= SHORTEST_GRID || !looks_like_a_grid(str::from_utf8(&bytes[1..end]).ok()?);
        return is_other.then_some(end + 1);
    }
    let mut strings = serde_json::Deserializer::from_slice(bytes).into_iter::<String>();
    let text = strings.next()?.ok()?;
    (!looks_like_a_grid(&text)).then(|| strings.byte_offset())
}
