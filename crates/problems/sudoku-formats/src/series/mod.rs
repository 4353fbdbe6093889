//! The fast path: 9x9 puzzles that follow one another in one layout.
//!
//! A form that has read a record may offer a [`Series`] for those after it. A series takes only
//! records that the form would read alike, and that leave the form as they found it. So the reader
//! may use it or not, on any thread, and hands back to the form at the first record that it leaves.

mod ahead;
mod learner;
mod matching;
mod notation;
mod stencil;

use crate::Entry;
use crate::entry::Entries;
use crate::options::Settings;
pub(crate) use ahead::{Prefetch, Slot, Stretch};
pub(crate) use learner::Learner;
pub(crate) use notation::Notation;
pub(crate) use stencil::{Piece, Stencil, stand_apart};

/// The rows of a grid in a series.
pub(crate) const SIZE: usize = 9;
pub(crate) const CELLS: usize = SIZE * SIZE;

/// A layout of records, each of which can be read without those before it.
pub(crate) trait Series: Send + Sync {
    /// Reads on from `taken` in `bytes`, within `bounds`, to the first record that is not its own.
    fn read(&self, bytes: &[u8], bounds: Bounds, taken: &mut Taken, entries: &mut Entries<'_>);

    /// How many bytes it may look at to read one record.
    fn reach(&self) -> usize;

    /// Whether a record may end in `byte`.
    fn may_end_in(&self, byte: u8) -> bool {
        matches!(byte, b'\n' | b'\r')
    }

    /// Whether a later line could change how all its records are read, so that they are sure only
    /// if it [`is_closed_by`](Self::is_closed_by) what it leaves.
    fn is_provisional(&self) -> bool {
        false
    }

    /// Whether `rest` is a sound end to it. `is_all` says that nothing comes after that.
    fn is_closed_by(&self, _rest: &[u8], _is_all: bool) -> bool {
        true
    }
}

/// Where a reading stops: no record is begun at or past either.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) bytes: usize,
    pub(crate) records: usize,
}

/// How far a reading has come. Its records are numbered by `lines`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Taken {
    pub(crate) bytes: usize,
    pub(crate) lines: u64,
    pub(crate) records: usize,
}

impl Taken {
    #[inline]
    pub(crate) fn is_within(&self, bounds: Bounds) -> bool {
        self.bytes < bounds.bytes && self.records < bounds.records
    }

    #[inline]
    pub(crate) fn add_record(&mut self, bytes: usize, lines: u64) {
        (self.bytes, self.lines) = (self.bytes + bytes, self.lines + lines);
        self.records += 1;
    }
}

/// What `series` makes of the record that `bytes` start with, and its length, if it takes it.
pub(crate) fn first(
    series: &dyn Series,
    bytes: &[u8],
    settings: &Settings,
) -> Option<(Vec<Entry>, usize)> {
    let (mut taken, mut entries) = (Taken::default(), Entries::new(settings));
    series.read(bytes, Bounds { bytes: usize::MAX, records: 1 }, &mut taken, &mut entries);
    (taken.records > 0).then(|| (entries.into_list(), taken.bytes))
}

/// Whether `cells` have a given, and are far from the patches of a jigsaw's layout.
///
/// A layout has 68 pairs of neighbours alike, and at most ten zeros, which are in under 20 of them.
#[inline]
pub(crate) fn are_givens(cells: &[u8; CELLS]) -> bool {
    let alike = |step: usize| {
        let pairs = cells.iter().zip(&cells[step..]);
        pairs.fold(0, |count, (&one, &other)| count + u8::from((one == other) & (one != 0)))
    };
    alike(1) + alike(SIZE) < 48 && cells.iter().fold(0, |any, cell| any | cell) != 0
}

/// Whether any of `cells` is a blank.
#[inline]
pub(crate) fn has_blank(cells: &[u8; CELLS]) -> bool {
    cells.iter().fold(false, |any, &cell| any | (cell == 0))
}
