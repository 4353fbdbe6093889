//! An equation on a board, and the tables that its filter reads.

use super::Bitset;
use arcwise_core::engine::Combinations;

pub(super) type SumSet = Bitset<2>;
pub(super) const MOST_SUMS: usize = 256;

/// These keep each field of a [`Tally`] from overflowing.
pub(super) const MOST_TERMS: usize = 64;
pub(super) const LARGEST_WEIGHT: i64 = 1000;

/// Cells of a sum that differ from each other and have the same weight.
pub(super) struct Part<const W: usize> {
    pub weight: i64,
    pub cells: Box<[u8]>,
    pub set: Bitset<W>,
}

/// A term.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub cell: u8,
    pub part: u8,
    pub is_subtracted: bool,
    /// The size of the weight, or 0 for padding.
    pub size: u16,
}

pub(super) struct Sum<const W: usize> {
    pub parts: Box<[Part<W>]>,
    pub total: i64,
    /// Its number as a group, if it has one.
    pub cage: Option<u8>,
    /// The terms again, in fours so that a short loop takes few branches.
    pub entries: Box<[[Entry; 4]]>,
    /// The total once each subtracted value is mirrored.
    pub mirrored_total: i64,
    /// With this much slack either way, bounds remove too little for their cost.
    pub ample_slack: i64,
    pub has_unit_weights: bool,
}

impl<const W: usize> Sum<W> {
    /// The cells have `width` values.
    pub fn new(parts: Vec<Part<W>>, total: i64, width: usize) -> Self {
        let mut entries = Vec::new();
        let (mut mirrored_total, mut widest, mut crowding) = (total, 0, 0);
        for (number, Part { weight, cells, .. }) in parts.iter().enumerate() {
            let (is_subtracted, size, count) = (*weight < 0, weight.abs(), cells.len() as i64);
            let entry = Entry { cell: 0, part: number as u8, is_subtracted, size: size as u16 };
            entries.extend(cells.iter().map(|&cell| Entry { cell, ..entry }));
            mirrored_total += if is_subtracted { 15 * size * count } else { 0 };
            widest = widest.max(size * (width as i64 - 1));
            crowding += size * count * (count - 1) / 2;
        }
        entries.resize(entries.len().next_multiple_of(4), Entry::default());
        Self {
            has_unit_weights: parts.iter().all(|part| part.weight.abs() == 1),
            parts: parts.into(),
            total,
            cage: None,
            entries: entries.as_chunks().0.into(),
            mirrored_total,
            ample_slack: widest * 3 / 4 + crowding / 2,
        }
    }

    pub fn cells(&self) -> Bitset<W> {
        self.parts.iter().fold(Bitset::EMPTY, |all, part| all | part.set)
    }

    /// Whether it is the plain sum of cells that all differ.
    pub fn is_cage(&self) -> bool {
        matches!(*self.parts, [Part { weight: 1, .. }])
    }
}

/// Three numbers that add up in one word: the least value, the greatest, and how many cells are open.
#[derive(Clone, Copy)]
pub(super) struct Tally(pub u64);

impl Tally {
    const FIELD: u32 = 21;

    fn of(candidates: u16) -> Self {
        let (least, greatest) = (candidates.trailing_zeros(), (candidates | 1).ilog2());
        let fields = [u32::from(least < greatest), greatest, least];
        Self(fields.iter().fold(0, |all, &field| all << Self::FIELD | u64::from(field)))
    }

    #[inline(always)]
    pub fn fields(self) -> [i64; 3] {
        [0, 1, 2].map(|at| (self.0 >> (at * Self::FIELD) & ((1 << Self::FIELD) - 1)) as i64)
    }
}

/// What all the sums of a board look up.
#[derive(Default)]
pub(super) struct Tables {
    /// By candidates: as they are, and mirrored.
    pub tallies: Box<[[Tally; 2]]>,
    pub forms: Box<[[u16; 2]]>,
    pub combinations: Option<&'static Combinations>,
}

impl Tables {
    pub fn new(width: usize) -> Self {
        let forms = (0..=u16::MAX >> (16 - width)).map(|set| [set, set.reverse_bits()]);
        Self {
            tallies: forms.clone().map(|both| both.map(Tally::of)).collect(),
            forms: forms.collect(),
            combinations: Combinations::up_to(width as i64),
        }
    }
}
