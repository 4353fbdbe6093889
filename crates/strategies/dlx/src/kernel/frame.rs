//! Some options of a residue, numbered from 0, with each mask as a bitset of them.

use super::residue::{ALL, Residue};
use crate::conflicts::locate;

/// Frames of up to this many words have code of their own. Wider ones are in blocks of this size.
pub(super) const BLOCK: usize = 8;

/// The words of a frame that holds `options`.
#[inline]
pub(super) fn width(options: usize) -> usize {
    match options.div_ceil(64) {
        words @ ..=BLOCK => words.next_power_of_two(),
        words => words.next_multiple_of(BLOCK),
    }
}

#[derive(Default)]
pub(super) struct Frame {
    /// The number in the residue of each option.
    pub(super) options: Vec<u32>,
    pub(super) width: usize,
    /// The masks, end to end.
    pub(super) masks: Vec<u64>,
    /// In a wide frame, each mask's first block with an option, and the one after its last. Files
    /// tend to list an item's options together.
    pub(super) spans: Vec<(usize, usize)>,
}

impl Frame {
    /// Builds the masks for `self.options`.
    pub(super) fn fill(&mut self, residue: &Residue) {
        let width = width(self.options.len());
        self.width = width;
        self.masks.clear();
        self.masks.resize(residue.mask_count() * width, 0);
        for (place, &option) in (0..).zip(&self.options) {
            let (word, bit) = locate(place);
            let column = &mut self.masks[word..];
            column[ALL as usize] |= bit;
            residue.entries(option).iter().for_each(|&mask| column[mask as usize * width] |= bit);
        }
        self.spans.clear();
        if width > BLOCK {
            self.spans.extend(self.masks.chunks(width).map(|mask| {
                let first = mask.iter().position(|&word| word != 0).unwrap_or(0);
                let end = mask.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
                (first / BLOCK, end.div_ceil(BLOCK))
            }));
        }
    }
}
