//! The arrays and objects that are too large or too damaged to read whole, and whose members are read in turn.

use super::known::FLATZINC;
use super::node::is_number;
use super::solutions::MISSING;
use super::table::Columns;
use super::values::Walk;
use crate::forms::form::ReadText;
use crate::forms::role::Role;
use crate::forms::rule_names;
use crate::found::{Findings, Found};
use crate::grid::Decoder;
use crate::limits::{LARGEST_RECORD, too_deep};
use crate::{Kept, ReadError};
use serde_json::value::RawValue;

/// What a value is, by where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// It takes a puzzle's place even if it holds none.
    Record,
    /// It is one of a list, so it is a record if any other is.
    Member {
        is_expected: bool,
    },
    Field {
        is_expected: bool,
    },
    /// It is, or is inside, a list of solutions or a table's index.
    Ignored,
}

impl Place {
    fn is_expected(self) -> bool {
        matches!(
            self,
            Self::Record | Self::Member { is_expected: true } | Self::Field { is_expected: true }
        )
    }
}

struct Opened {
    is_object: bool,
    place: Place,
    line: u64,
    /// The key of the next value, once it has come.
    key: Option<String>,
    columns: Columns,
    has_records: bool,
    /// How many members held nothing before any held a puzzle, and the line of the latest.
    empty_members: (usize, u64),
    /// What each of those keeps, if columns are kept.
    their_kept: Vec<Kept>,
}

/// What is open round the next value.
pub(super) struct Nesting {
    opened: Vec<Opened>,
    pub read_text: ReadText,
}

impl Nesting {
    pub fn new(read_text: ReadText) -> Self {
        Self { opened: Vec::new(), read_text }
    }

    pub fn depth(&self) -> usize {
        self.opened.len()
    }

    /// Opens the next value.
    pub fn open(&mut self, is_object: bool, line: u64, findings: &mut Findings) {
        let (place, _) = self.next_place(None, line, findings);
        let parent = self.opened.last().filter(|parent| parent.is_object);
        let columns = parent.map(|parent| parent.columns.clone()).unwrap_or_default();
        let (key, has_records, empty_members, their_kept) = Default::default();
        self.opened.push(Opened {
            is_object,
            place,
            line,
            key,
            columns,
            has_records,
            empty_members,
            their_kept,
        });
    }

    pub fn close(&mut self, findings: &mut Findings) {
        if let Some(Opened { place, line, has_records: false, .. }) = self.opened.pop() {
            let cause = format!(
                "no puzzle in this JSON value; one with rules is {} MiB at most",
                LARGEST_RECORD >> 20
            );
            self.note_empty(place, line, &cause, findings);
        }
    }

    /// Reads the next key or value, or takes note of why it cannot be read.
    pub fn add(
        &mut self,
        text: Result<&str, String>,
        line: u64,
        findings: &mut Findings,
    ) -> Result<(), ReadError> {
        let is_outermost = self.opened.len() == 1;
        if let Some(object) =
            self.opened.last_mut().filter(|last| last.is_object && last.key.is_none())
        {
            let key = object.key.insert(text.unwrap_or_default().trim_matches('"').to_owned());
            let is_model = is_outermost && key == "variables";
            return if is_model { Err(ReadError::refused(line, FLATZINC)) } else { Ok(()) };
        }
        let (place, key) = self.next_place(text.as_deref().ok(), line, findings);
        let text = match text {
            _ if place == Place::Ignored => return Ok(()),
            Ok(text) => text,
            // A long remark beside a puzzle is no loss.
            Err(cause) if place == (Place::Field { is_expected: false }) && cause != too_deep() => {
                return Ok(());
            }
            Err(cause) => {
                self.note_found(vec![Found::record(line, Err(cause))], findings);
                return Ok(());
            }
        };
        let columns = self.opened.last_mut().map(|parent| &mut parent.columns);
        let search = |walk: &mut Walk<'_>, value: &RawValue| match (place, columns) {
            (Place::Member { is_expected }, Some(columns)) => {
                walk.member(value, is_expected, columns)
            }
            (_, Some(columns)) if key == "columns" => {
                *columns = Columns::named(value);
                Vec::new()
            }
            (_, columns) => {
                walk.table(value, place.is_expected(), columns.cloned().unwrap_or_default())
            }
        };
        let found = Walk::through(text, line, self.read_text, &mut findings.decoder, search);
        match found.is_empty() {
            true => self.note_empty(place, line, "no puzzle in this JSON value", findings),
            false => self.note_found(found, findings),
        }
        Ok(())
    }

    /// What `text` would hold as the next value, with its lines from 0. `None` unless a value like
    /// it that holds a puzzle leaves all as it is.
    pub fn foresee(&self, text: &str, decoder: &Decoder) -> Option<Vec<Found>> {
        let is_expected = match self.opened.last() {
            None => true,
            Some(list) if list.is_object || !list.has_records => return None,
            Some(list) if text.starts_with('[') && list.columns.may_name() => return None,
            Some(list) => list.place.is_expected(),
        };
        let search = |walk: &mut Walk<'_>, value: &RawValue| walk.value(value, is_expected);
        Some(Walk::through(text, 0, self.read_text, &mut decoder.clone(), search))
    }

    /// The place and the key of the next value, with any warning that its key calls for.
    fn next_place(
        &mut self,
        text: Option<&str>,
        line: u64,
        findings: &mut Findings,
    ) -> (Place, String) {
        let Some(parent) = self.opened.last_mut() else { return (Place::Record, String::new()) };
        let key = parent.key.take().unwrap_or_default();
        let place = match Role::of(&key) {
            _ if parent.place == Place::Ignored || key == "index" => Place::Ignored,
            _ if !parent.is_object || is_number(&key) => {
                Place::Member { is_expected: parent.place.is_expected() }
            }
            Some(Role::Solution) => {
                findings.warn(line, "the solutions are ignored: in a value so large, or damaged, each must stand beside its puzzle");
                Place::Ignored
            }
            role => {
                rule_names::warning("key", &key, text)
                    .into_iter()
                    .for_each(|doubt| findings.warn(line, doubt));
                Place::Field { is_expected: role.is_some() && !parent.has_records }
            }
        };
        (place, key)
    }

    fn note_empty(&mut self, place: Place, line: u64, cause: &str, findings: &mut Findings) {
        let kept = std::mem::take(&mut findings.decoder.unclaimed);
        match (place, self.opened.last_mut()) {
            (Place::Record, _) => findings.keeping(kept, |found| found.invalid(line, cause)),
            (Place::Member { .. }, Some(list)) if list.has_records => {
                findings.keeping(kept, |found| found.invalid(line, MISSING))
            }
            (Place::Member { .. }, Some(list)) => {
                list.empty_members = (list.empty_members.0 + 1, line);
                list.their_kept
                    .extend(findings.decoder.settings().keeper.is_some().then_some(kept));
            }
            _ => {}
        }
    }

    fn note_found(&mut self, found: Vec<Found>, findings: &mut Findings) {
        for opened in &mut self.opened {
            opened.has_records = true;
            let (count, line) = std::mem::take(&mut opened.empty_members);
            let mut kept = opened.their_kept.drain(..);
            for _ in 0..count {
                findings
                    .keeping(kept.next().unwrap_or_default(), |found| found.invalid(line, MISSING));
            }
        }
        findings.extend(found);
    }
}
