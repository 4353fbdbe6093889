//! What a line among grids is, as [`Text`] itself says.

use crate::forms::is_plain_text;
use crate::forms::text::array::Array;
use crate::forms::text::header::Columns;
use crate::forms::text::row::{Doubt, Row};
use crate::forms::text::{After, Section, Text, clean::clean};
use crate::grid::Decoder;
use crate::series::SIZE;
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub(super) const LONGEST_TITLE: usize = 120;
/// So many titles are remembered at a time.
const MOST_TITLES: usize = 1 << 12;

/// What a line does to the rows around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// An empty line, a comment or a rule, with its weight.
    Gap(u32),
    /// It ends them.
    Prose,
    /// A title such as `12` or `Grid 123456`, which is held as a row until the run is cut.
    TitleRow,
    /// A row of this width that is all dashes, empty fields or the like.
    Hollow(usize),
    /// A row of a 9x9 grid.
    Cells,
}

/// The surroundings that lines are judged in.
#[derive(Clone)]
pub(super) struct Judge {
    pub(super) columns: Columns,
    pub(super) decoder: Decoder,
}

impl Judge {
    pub(super) fn text(&self) -> Text {
        Text { columns: self.columns, ..Text::default() }
    }

    /// The look of `line` and the row that it is held as. `None` if it is a record, or has any
    /// other effect.
    pub(super) fn judge(&self, line: &[u8]) -> Option<(Look, Option<Arc<Row>>)> {
        let (mut text, cleaned) = (self.text(), clean(line));
        if !is_plain_text(&[line, b"\n"].concat()) || Array::start(&cleaned).is_some() {
            return None;
        }
        text.take_line(1, &cleaned, &self.decoder);
        let has_waited = !text.waiting.is_empty();
        text.end_waiting("", &self.decoder);
        if text.has_queued() || text.section != Section::None || text.columns != self.columns {
            return None;
        }
        let row = text.held.rows()?.first().cloned();
        let look = match &row {
            None if text.after == After::Title => Look::Prose,
            // A header that is said again has no weight.
            None => Look::Gap(Some(text.gap).filter(|&weight| weight > 0)?),
            Some(row) if row.is_hollow && !has_waited => Look::Hollow(row.width()),
            Some(row) if row.width() == SIZE && row.is_solid() && !has_waited => Look::Cells,
            Some(row) if row.width() != SIZE && !row.is_hollow && row.doubt > Doubt::None => {
                Look::TitleRow
            }
            Some(_) => return None,
        };
        Some((look, row))
    }

    pub(super) fn look(&self, line: &[u8]) -> Option<Look> {
        self.judge(line).map(|judged| judged.0)
    }
}

/// The looks of the titles so far.
#[derive(Default)]
pub(super) struct Titles {
    looks: FxHashMap<Vec<u8>, Option<Look>>,
    key: Vec<u8>,
}

impl Titles {
    /// The length of the line that `bytes` start with, if it has the `look` of a title.
    pub(super) fn measure(&mut self, look: Look, bytes: &[u8], judge: &Judge) -> Option<usize> {
        let length = memchr::memchr2(b'\n', b'\r', &bytes[..bytes.len().min(LONGEST_TITLE)])?;
        self.key.clear();
        self.key.extend_from_slice(&bytes[..length]);
        blur(&mut self.key);
        let found = self.looks.get(&self.key).copied().unwrap_or_else(|| {
            if self.looks.len() == MOST_TITLES {
                self.looks.clear();
            }
            *self.looks.entry(self.key.clone()).or_insert(judge.look(&self.key))
        });
        (found == Some(look)).then_some(length)
    }
}

/// Makes titles alike that differ only in the digits of a number over 999, zeros aside. Such a
/// number is no cell and no index, so only its length and its blanks bear on the title's look,
/// unless it is one of the four or more lists of candidates that make a row.
fn blur(title: &mut [u8]) {
    let is_other = |byte: &u8| !byte.is_ascii_digit();
    if title.split(is_other).filter(|number| !number.is_empty()).nth(3).is_some() {
        return;
    }
    for number in title.split_mut(is_other) {
        if number.iter().skip_while(|&&digit| digit == b'0').count() > 3 {
            number.iter_mut().for_each(|digit| *digit = b'1'.min(*digit));
        }
    }
}
