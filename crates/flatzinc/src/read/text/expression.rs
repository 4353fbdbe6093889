//! The expressions of the text form, without their optional white space.

use super::items::entries;
use crate::error::Cause;
use crate::read::reader::Reader;
use crate::read::symbols::{Symbols, is_name};
use crate::read::term::{Bound, Term};

pub(super) fn evaluate(reader: &mut Reader, text: &str) -> Result<Term, Cause> {
    let Reader { draft, symbols } = reader;
    match text.strip_prefix('[').and_then(|open| open.strip_suffix(']')) {
        Some(list) => Term::array(entries(list).map(|text| entry(symbols, text)), draft),
        None => entry(symbols, text),
    }
}

/// Anything but an array.
pub(super) fn entry(symbols: &Symbols, text: &str) -> Result<Term, Cause> {
    if !text.starts_with('{') && !text.contains("..") {
        return scalar(symbols, text);
    }
    let bound = |text| scalar(symbols, text)?.bound();
    let mut ranges: Vec<[Bound; 2]> = Vec::new();
    for part in text.split(" union ") {
        if let Some(members) = part.strip_prefix('{').and_then(|open| open.strip_suffix('}')) {
            for member in entries(members) {
                ranges.push([bound(member)?; 2]);
            }
        } else {
            let (low, high) = part.split_once("..").ok_or_else(|| Cause::syntax("a set", part))?;
            ranges.push([bound(low)?, bound(high)?]);
        }
    }
    Ok(Term::set(&ranges))
}

/// A literal, a name, or an entry of a named array.
fn scalar(symbols: &Symbols, text: &str) -> Result<Term, Cause> {
    match text.strip_suffix(']').and_then(|open| open.split_once('[')) {
        Some((array, index)) if is_name(array.trim_end()) => {
            symbols.look_up(array.trim_end())?.entry(atom(symbols, index)?.into_value()?.integer()?)
        }
        _ => atom(symbols, text),
    }
}

fn atom(symbols: &Symbols, text: &str) -> Result<Term, Cause> {
    match text {
        "true" => Ok(Term::integer(true)),
        "false" => Ok(Term::integer(false)),
        "+infinity" => Ok(Term::Infinity(Bound::Above)),
        _ if is_name(text) || text == "-infinity" => symbols.look_up(text),
        _ => number(text).map(Term::integer),
    }
}

fn number(text: &str) -> Result<i64, Cause> {
    let (sign, magnitude) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (radix, digits) = match magnitude.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        _ => (10, magnitude),
    };
    let is_unsigned = digits.starts_with(|first: char| first.is_digit(radix));
    match i128::from_str_radix(digits, radix) {
        Ok(magnitude) if is_unsigned => {
            i64::try_from(sign * magnitude).map_err(|_| Cause::TooLarge(sign * magnitude))
        }
        _ if is_unsigned && text.contains(['.', 'e', 'E']) && text.parse::<f64>().is_ok() => {
            Err(Cause::Float)
        }
        _ => Err(Cause::syntax("an expression", text)),
    }
}
