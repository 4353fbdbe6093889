//! Plain text: one puzzle a line, and grids written as rows, among titles and comments.
//!
//! `line` says what each line is by itself. A whole puzzle is found at once. Rows are held until
//! something ends them, and then `rows` makes grids of them. Within a list of 9x9 puzzles, `list`
//! hands the lines to the workers unread.

mod clean;
mod fields;
mod layout;
mod line;
mod list;
mod row;
mod rows;
mod split;

use super::form::{Step, whole_line};
use crate::ReadError;
use crate::found::Findings;
use crate::input::Buffer;

use fields::Columns;
use line::Line;
use row::Doubt;
use rows::{HeldRows, Horizon};

/// What the last line was.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum After {
    #[default]
    Other,
    Title,
    /// A one-line puzzle under a title, so the next line may be a title too.
    TitledPuzzle,
    /// A line of a list, so the next must be a puzzle or a plain heading.
    ListedPuzzle,
}

/// Where we are in a SadMan file, whose other sections are a player's progress.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    None,
    Puzzle,
    Progress,
}

#[derive(Default)]
pub(super) struct Text {
    rows: HeldRows,
    columns: Columns,
    after: After,
    section: Section,
}

impl Text {
    /// Cuts off up to `room` lines that continue a list of 9x9 puzzles, if any do.
    pub(super) fn cut_list(
        &mut self,
        buffer: &mut Buffer,
        findings: &mut Findings,
        room: usize,
    ) -> bool {
        let in_list = matches!(self.after, After::ListedPuzzle | After::TitledPuzzle);
        let cut = room > 0
            && in_list
            && findings.decoder.last_size() == Some(9)
            && list::cut(buffer, findings, self.columns, room);
        if cut {
            self.after = After::ListedPuzzle;
        }
        cut
    }

    /// Reads one line.
    pub(super) fn step(
        &mut self,
        buffer: &mut Buffer,
        findings: &mut Findings,
    ) -> Result<Step, ReadError> {
        match whole_line(buffer)? {
            Some((bytes, length)) => {
                self.read_line(buffer.line(), &clean::clean(bytes), findings);
                buffer.consume(length);
                Ok(Step::Advanced)
            }
            None if buffer.has_ended() => {
                self.interrupt(findings);
                Ok(Step::Finished)
            }
            None => Ok(Step::NeedsInput),
        }
    }

    fn read_line(&mut self, number: u64, text: &str, findings: &mut Findings) {
        if self.skips_section(text.trim()) {
            return self.interrupt(findings);
        }
        let after = std::mem::take(&mut self.after);
        let in_list = after == After::ListedPuzzle;
        match Line::of(text, number, self.columns, findings.decoder.settings()) {
            Line::Gap => self.rows.note_gap(),
            Line::Rule => self.rows.note_rule(),
            Line::Row(mut row) if !in_list || row.is_plausible() => {
                if in_list {
                    row.doubt = Doubt::None;
                } else if row.doubt != Doubt::None {
                    self.after = After::Title;
                }
                self.rows.push(row, findings);
            }
            Line::Header(columns) => {
                self.interrupt(findings);
                self.columns = columns;
                self.after = if columns.has_both() { After::ListedPuzzle } else { After::Other };
            }
            Line::Row(_) | Line::Prose => {
                self.interrupt(findings);
                self.after = if in_list && line::report_stray(text, number, findings) {
                    after
                } else {
                    After::Title
                };
            }
            Line::Record(record) => {
                self.interrupt(findings);
                record.read(number, findings);
                self.after =
                    if after == After::Title { After::TitledPuzzle } else { After::ListedPuzzle };
            }
        }
    }

    fn skips_section(&mut self, text: &str) -> bool {
        const PROGRESS: [&str; 6] =
            ["[State]", "[PencilMarks]", "[Colours]", "[Colors]", "[Solution]", "[Moves]"];
        if text.eq_ignore_ascii_case("[Puzzle]") {
            self.section = Section::Puzzle;
        } else if self.section == Section::Puzzle
            && PROGRESS.iter().any(|name| name.eq_ignore_ascii_case(text))
        {
            self.section = Section::Progress;
        }
        self.section == Section::Progress
    }

    /// Ends any rows, because something else comes next.
    pub(super) fn interrupt(&mut self, findings: &mut Findings) {
        self.rows.resolve(Horizon::End, findings);
        self.after = After::Other;
    }

    pub(super) fn awaits_pause(&self) -> bool {
        self.rows.has_news()
    }

    pub(super) fn release_held(&mut self, findings: &mut Findings) {
        self.rows.resolve(Horizon::Pause, findings);
    }
}
