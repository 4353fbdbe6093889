//! The fields of a line under their header, for the columns that are kept.
//!
//! Puzzles are found without it, by their looks. So it notes each line as it passes, and learns
//! only afterwards which were records. The header is among the others.

use super::csv::{SEPARATORS, split};
use crate::Problem;
use crate::forms::role::Role;
use crate::found::{Findings, Found};
use crate::kept::{Keeper, Kept};
use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

/// A header may stand this far above its first row, with rules and empty lines between.
const LINES_UNDER_A_HEADER: usize = 4;

#[derive(Default)]
pub(super) struct Table {
    /// The lines since the last record, with their numbers.
    lines: VecDeque<(u64, Vec<u8>)>,
    last_record: u64,
    header: Option<Arc<Header>>,
}

impl Table {
    pub(super) fn note(&mut self, number: u64, line: &[u8]) {
        self.lines.push_back((number, line.to_vec()));
    }

    /// What is kept of the record that starts on the line `number`.
    pub(super) fn row(&mut self, number: u64, findings: &mut Findings) -> Kept {
        let at = self.lines.partition_point(|line| line.0 < number);
        let Some(row) = self.lines.get(at).filter(|line| line.0 == number) else {
            return Kept::default();
        };
        let row = row.1.clone();
        let header = self.header_above(number, &row, findings);
        let warn = |doubt| findings.push(Found::Warning(doubt));
        header.map(|header| header.read(number, &row, warn)).unwrap_or_default()
    }

    /// Whether the latest line [fills](Header::is_filled_by) the header above it, and is no new one.
    pub(super) fn ends_in_a_row(&self, keeper: &Keeper) -> bool {
        let Some((_, row)) = self.lines.back() else { return false };
        let above = self.lines.iter().rev().skip(1).take(LINES_UNDER_A_HEADER);
        let mut above = above.filter(|line| line.0 != self.last_record);
        let pending = above.find_map(|line| Header::of(&line.1, row, true, keeper));
        Header::of(row, row, true, keeper).is_none()
            && pending.as_ref().or(self.header.as_deref()).is_some_and(|it| it.is_filled_by(row))
    }

    /// The header of `row`, which is a record on the line `number`.
    pub(super) fn header_above(
        &mut self,
        number: u64,
        row: &[u8],
        findings: &Findings,
    ) -> Option<Arc<Header>> {
        let keeper = findings.decoder.settings().keeper.as_ref()?;
        while let Some((above, line)) = self.lines.pop_front_if(|line| line.0 < number) {
            if above != self.last_record
                && let Some(header) = Header::of(&line, row, self.header.is_some(), keeper)
            {
                self.header = Some(Arc::new(header));
            }
        }
        self.last_record = number;
        self.header.clone()
    }
}

pub(super) struct Header {
    /// A space stands for any run of them.
    separator: char,
    count: usize,
    /// The column of each name that is kept.
    kept: Vec<Option<usize>>,
}

impl Header {
    /// `line` as the header of `row`, unless it is more like a title or a comment.
    fn of(line: &[u8], row: &[u8], would_replace: bool, keeper: &Keeper) -> Option<Self> {
        let (line, row) = (decode(line), decode(row));
        // NumPy writes its header as a comment.
        let line = line.strip_prefix("# ").unwrap_or(&line);
        let separators = SEPARATORS.into_iter().filter(|&separator| line.contains(separator));
        let separator = separators.max_by_key(|&each| split(line, each).len()).unwrap_or(' ');
        let names = split(line, separator);
        let is_telling = names.iter().any(|name| {
            !name.is_empty() && keeper.wants(name)
                || names.len() > 1 && !name.contains(' ') && Role::of(name).is_some()
        });
        let fits = names.len() == split(&row, separator).len();
        let is_header = match (separator, would_replace) {
            (' ', _) => is_telling && fits,
            (_, true) => is_telling && (fits || !line.contains(' ')),
            (_, false) => is_telling || fits,
        };
        let names = is_header.then(|| names.iter().map(|name| &**name))?;
        keeper.note(names.clone());
        Some(Self { separator, count: names.len(), kept: keeper.find(names) })
    }

    /// Whether `row` has a field for each column, and some column is kept. If it holds no puzzle,
    /// it is then a damaged record and no title.
    pub(super) fn is_filled_by(&self, row: &[u8]) -> bool {
        self.separator != ' '
            && self.kept.iter().any(Option::is_some)
            && self.count == split(&decode(row), self.separator).len()
    }

    /// What is kept of `row`, on the line `number`.
    pub(super) fn read(&self, number: u64, row: &[u8], mut warn: impl FnMut(Problem)) -> Kept {
        let row = decode(row);
        let fields = split(&row, self.separator);
        if fields.iter().skip(self.count).any(|field| !field.is_empty()) {
            let (found, named) = (fields.len(), self.count);
            let doubt = format!("{found} fields under {named} names: check the kept columns");
            warn(Problem::new(number, doubt));
        }
        let values = self.kept.iter().map(|&column| fields.get(column?));
        if let Cow::Owned(_) = row
            && values.clone().flatten().any(|value| value.contains(char::REPLACEMENT_CHARACTER))
        {
            warn(Problem::new(number, "a kept column has \u{fffd}"));
        }
        values.map(|value| Some((**value?).into())).collect()
    }
}

/// The text of a line. Files that were joined keep their byte-order marks.
fn decode(line: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line))
}

/// Whether `line` can be left to a worker: it is a whole row, and no new header.
pub(super) fn is_plain_row(line: &[u8], keeper: &Keeper) -> bool {
    let has_name = |name: &String| {
        !name.is_empty()
            && line.windows(name.len()).any(|it| it.eq_ignore_ascii_case(name.as_bytes()))
    };
    memchr::memchr_iter(b'"', line).count().is_multiple_of(2) && !keeper.names.iter().any(has_name)
}
