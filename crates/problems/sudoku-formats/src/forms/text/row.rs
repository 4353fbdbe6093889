//! A line that may be a row of a grid, as it waits to be cut.

use crate::grid::Mark;
use arcwise_sudoku::Shape;

/// The weight of an empty line in a row's gap. A rule weighs 1.
pub(super) const EMPTY_LINE: u32 = 16;

/// Why a row might be a title instead, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    None,
    /// A count, a date or a labelled number: a row only among rows of its width.
    Number,
    /// It has characters that no cell has, so it is a title or a damaged row.
    Odd,
    /// A few digits among spaces, which may have been meant as blanks.
    Spaces,
}

/// How a row could stand above a grid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Caption {
    /// A first field and no other.
    Lone,
    /// Names of columns: `1 2 3 ...` or `A B C ...`.
    Counting,
    /// The same, after a 0 or another blank.
    Zero,
    /// The same, after an empty field.
    Corner,
}

pub(super) struct Row {
    pub(super) line: u64,
    pub(super) marks: Vec<Mark>,
    pub(super) doubt: Doubt,
    /// It is all one blank that also makes rules and empty spreadsheet rows.
    pub(super) is_hollow: bool,
    pub(super) has_remark: bool,
    /// How strongly it is set off from the row before: by rules, and far more by empty lines.
    pub(super) gap: u32,
}

impl Row {
    pub(super) fn width(&self) -> usize {
        self.marks.len()
    }

    /// How much it says about the width of the grids around it.
    pub(super) fn weight(&self) -> usize {
        4 - self.doubt as usize
    }

    pub(super) fn is_solid(&self) -> bool {
        !self.is_hollow && self.doubt < Doubt::Odd
    }

    pub(super) fn is_rule(&self) -> bool {
        self.is_hollow && self.marks[0] != Mark::Empty
    }

    pub(super) fn is_blank(&self) -> bool {
        self.marks.iter().all(Mark::is_blank)
    }

    /// Its first blank, leaving aside the empty fields at its ends, which may be margins.
    pub(super) fn inner_blank(&self) -> Option<&Mark> {
        let end = self.marks.iter().rposition(|mark| *mark != Mark::Empty)?;
        let mut inner = self.marks[..=end].iter().skip_while(|mark| **mark == Mark::Empty);
        inner.find(|mark| mark.is_blank())
    }

    /// A bit for each field that is not empty.
    pub(super) fn used(&self) -> u64 {
        self.marks.iter().rev().fold(0, |used, mark| used << 1 | u64::from(*mark != Mark::Empty))
    }

    /// The number of the row, if its first field is one such as `3`, `C` or `r3`.
    pub(super) fn label(&self) -> Option<u32> {
        match &self.marks[0] {
            Mark::Word(name) => {
                name.trim_start_matches(|first: char| !first.is_ascii_digit()).parse().ok()
            }
            mark => mark.number(),
        }
    }

    pub(super) fn caption(&self) -> Option<Caption> {
        match &self.marks[..] {
            _ if self.used() == 1 => Some(Caption::Lone),
            [first, rest @ ..] if first.is_blank() => {
                let kind = if *first == Mark::Empty { Caption::Corner } else { Caption::Zero };
                counts_up(rest, Shape::MIN_SIZE - 1).then_some(kind)
            }
            all => counts_up(all, Shape::MIN_SIZE).then_some(Caption::Counting),
        }
    }

    /// What is wrong with it, in a grid whose other rows have `width` cells.
    pub(super) fn fault_among(&self, width: usize) -> String {
        match self.width() {
            same if same == width => "this row has a cell outside the columns of its grid".into(),
            own => format!("this row has {own} cells, but the other rows of its grid have {width}"),
        }
    }
}

/// Whether one label comes just after another. Letters often skip I.
pub(super) fn follows(label: Option<u32>, next: Option<u32>) -> bool {
    label.zip(next).is_some_and(|pair| pair.1.checked_sub(pair.0) == Some(1) || pair == (17, 19))
}

/// Whether `least` fields or more run 0, 1, 2 or 1, 2, 3 or A, B, C, and the others are empty.
pub(super) fn counts_up(marks: &[Mark], least: usize) -> bool {
    let numbers = marks.iter().filter(|mark| **mark != Mark::Empty).map(Mark::number);
    matches!(numbers.clone().next(), Some(Some(0 | 1 | 10)))
        && numbers.clone().zip(numbers.clone().skip(1)).all(|(one, next)| follows(one, next))
        && numbers.count() >= least
}
