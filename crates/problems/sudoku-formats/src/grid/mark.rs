//! One cell as it was written, before the grid's symbols are known.

use arcwise_sudoku::Shape;
use compact_str::{CompactString, ToCompactString};
use std::fmt;

/// The blank of programs whose values may start from 0.
pub(crate) const MINUS_ONE: &str = "-1";
/// What NumPy and pandas print for a missing number.
const MISSING: [&str; 3] = ["nan", "np.nan", "<NA>"];

/// The text of a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    /// An empty field, or null.
    Empty,
    /// A symbol or a blank.
    Single(char),
    /// A number, a list of candidates, or a mistake.
    Word(CompactString),
}

/// Whether `symbol` is a blank in a grid whose symbols do not include it.
pub(crate) fn is_blank(symbol: char) -> bool {
    matches!(
        symbol,
        '.' | '0' | '_' | '-' | '*' | 'x' | 'X' | '·' | '•' | '∙' | '⋅' | '–' | '—' | '□'
    )
}

/// Whether `symbol` is a digit or a blank that prose has little of.
pub(crate) fn is_plain_cell(symbol: char) -> bool {
    symbol.is_ascii_digit() || is_blank(symbol)
}

/// Whether NumPy prints a cell as `np.NAME(5)`.
pub(crate) fn is_scalar_type(name: &[u8]) -> bool {
    let kind = &name[..name.iter().take_while(|byte| !byte.is_ascii_digit()).count()];
    matches!(kind, b"int" | b"uint" | b"float" | b"str_") && name.len() <= kind.len() + 2
}

impl Mark {
    /// Each character as a cell.
    pub(crate) fn packed(text: &str) -> Vec<Self> {
        text.chars().map(Self::Single).collect()
    }

    /// The candidates of a 9x9 cell, from a bit for each.
    pub(crate) fn candidates(bits: u16) -> Self {
        let values = (b'1'..=b'9').filter(|digit| bits >> (digit - b'1') & 1 == 1);
        Self::Word(
            std::iter::once('/').chain(values.flat_map(|digit| [char::from(digit), '/'])).collect(),
        )
    }

    /// A whole field as a cell.
    pub(crate) fn field(text: &str) -> Self {
        let is_number =
            |text: &&str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        // Markdown writes a given in bold.
        let bold = text.strip_prefix("**").and_then(|text| text.strip_suffix("**"));
        let text = bold.filter(is_number).unwrap_or(text);
        // Spreadsheets and numpy write `5.0`, `5.` or `5.00e+00`.
        if (text.starts_with(|first: char| first.is_ascii_digit()) || text.starts_with("-1."))
            && text.contains(['.', '+'])
            && let Ok(number) = text.parse::<f64>()
            && number.fract() == 0.0
            && number <= Shape::MAX_SIZE as f64
        {
            return Self::field(&(number as i64).to_compact_string());
        }
        // SudoCue writes `u5` for a digit that the player placed.
        let mut text = text.strip_prefix('u').filter(is_number).unwrap_or(text);
        if text.len() == 2 && is_number(&text) {
            text = text.strip_prefix('0').unwrap_or(text);
        }
        let mut symbols = text.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => Self::Empty,
            (Some(single), None) if single != '/' => Self::Single(single),
            (Some(first), Some(second))
                if first == second && is_blank(first) && symbols.next().is_none() =>
            {
                Self::Single(first)
            }
            _ if ["null", "none"].iter().any(|name| name.eq_ignore_ascii_case(text)) => Self::Empty,
            _ if MISSING.iter().any(|name| name.eq_ignore_ascii_case(text)) => Self::Single('.'),
            _ => Self::Word(text.into()),
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Single(symbol) => is_blank(*symbol),
            Self::Word(text) => text == MINUS_ONE,
        }
    }

    pub(crate) fn is_letter(&self) -> bool {
        matches!(self, Self::Single(symbol) if symbol.is_alphabetic() && !is_blank(*symbol))
    }

    /// The number that it spells, or that it is in the default symbols.
    pub(crate) fn number(&self) -> Option<u32> {
        match self {
            Self::Empty => None,
            Self::Single(symbol) => symbol.to_digit(36),
            Self::Word(text) => text.parse().ok(),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => formatter.write_str("nothing"),
            Self::Single(symbol) => write!(formatter, "{symbol:?}"),
            Self::Word(text) => {
                write!(formatter, "{:?}", text.chars().take(20).collect::<String>())
            }
        }
    }
}

pub(super) fn is_number_without_leading_zero(marks: &[Mark]) -> bool {
    marks.iter().all(|mark| matches!(mark, Mark::Single('0'..='9')))
        && marks.first() != Some(&Mark::Single('0'))
}
