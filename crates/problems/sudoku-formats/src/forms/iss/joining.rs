//! Whether a line of ISS text continues the puzzle before it.

use crate::variants::iss::Outline;

/// A classic puzzle needs this many givens. Text that names fewer cells is hardly a puzzle.
const FEWEST_CELLS: usize = 17;

/// What to do with a line. A doubt is the warning to give.
pub(super) enum Joint {
    Continues { doubt: Option<&'static str> },
    Starts { doubt: Option<&'static str> },
}

const JOINED: &str = "this line is read as part of the ISS puzzle above it; if it is a puzzle of \
                      its own, put an empty line before it";
const PARTED: &str = "this line is read as an ISS puzzle of its own; if it continues the one above \
                      it, indent it";

/// The lines of one puzzle so far.
pub(super) struct Lines {
    indent: usize,
    all: Outline,
    count: usize,
    starts_with_bare_shape: bool,
    /// Whether a line that is not indented has several constraints.
    is_packed: bool,
    /// Whether the line before the first was a whole puzzle.
    is_in_list: bool,
}

impl Lines {
    pub fn new(first: Outline, indent: usize, is_in_list: bool) -> Self {
        let (starts_with_bare_shape, is_packed) = (first.is_bare_shape(), first.constraints > 1);
        Self { indent, all: first, count: 1, starts_with_bare_shape, is_packed, is_in_list }
    }

    pub fn add(&mut self, line: Outline, indent: usize) {
        self.is_packed |= line.constraints > 1 && indent <= self.indent;
        self.all.merge(line);
        self.count += 1;
    }

    /// Whether it is one line that may well be a whole puzzle.
    pub fn may_be_whole(&self) -> bool {
        self.count == 1 && self.all.open <= 0 && (self.is_packed || self.all.has_givens)
    }

    pub fn joint(&self, line: Outline, indent: usize) -> Joint {
        let continues =
            |is_in_doubt: bool| Joint::Continues { doubt: is_in_doubt.then_some(JOINED) };
        let starts = |is_in_doubt: bool| Joint::Starts { doubt: is_in_doubt.then_some(PARTED) };
        let is_listing = !self.is_packed && !self.may_be_whole();
        let repeats_givens = line.has_givens && self.all.has_givens;
        match (self.all.size, line.size) {
            (Some(_), Some(_)) => starts(false),
            _ if indent > self.indent || self.all.open > 0 => continues(false),
            (None, Some(_)) if line.is_bare_shape() && is_listing => continues(true),
            (None, Some(_)) => starts(false),
            _ if self.starts_with_bare_shape && self.count == 1 => continues(false),
            _ if line.constraints == 1 && !line.has_givens => {
                continues((self.is_packed || self.is_in_list) && !self.starts_with_bare_shape)
            }
            // A listing of one constraint a line has its givens on lines too, anywhere in it.
            _ if line.constraints == 1 && is_listing => continues(repeats_givens),
            // On its own it would be a 9x9 puzzle, though it keeps within the other grid.
            (Some(size), None)
                if self.starts_with_bare_shape && size != 9 && line.reach <= size =>
            {
                continues(true)
            }
            // Neither is a puzzle by itself, and they are set out as parts of one.
            _ if !self.is_in_list
                && is_slight(self.all)
                && is_slight(line)
                && (indent > 0 || line.loose == 0) =>
            {
                continues(true)
            }
            _ => starts(
                self.count > 1 || !self.is_in_list && (is_slight(self.all) || is_slight(line)),
            ),
        }
    }
}

fn is_slight(text: Outline) -> bool {
    !text.has_givens && text.size.is_none() && text.cells < FEWEST_CELLS
}
