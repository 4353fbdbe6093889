//! A partial cover: the options that are still live, and a trail to take steps back.
//!
//! A chosen option stays live and its rivals go. So an item with one live option is covered, or
//! about to be, and an item with none is a dead end.

use crate::conflicts::{locate, word_count};
use crate::matrix::{Matrix, Tally};

/// A stack with room for its worst case, so that a push can be decided without a branch.
struct Stack<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Stack<T> {
    fn with_room(most: usize) -> Self {
        Self { slots: vec![T::default(); most + 1], len: 0 }
    }

    fn since(&self, start: usize) -> &[T] {
        &self.slots[start..self.len]
    }

    #[inline]
    fn push_if(&mut self, is_wanted: bool, entry: T) {
        self.slots[self.len] = entry;
        self.len += usize::from(is_wanted);
    }
}

/// A state that [`Cover::undo`] can return to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    removed: usize,
    chosen: usize,
}

/// An item that has lost its last option.
pub(crate) struct DeadEnd;

pub(crate) struct Cover<'a> {
    matrix: &'a Matrix,
    live: Vec<u64>,
    tallies: Vec<Tally>,
    is_chosen: Vec<bool>,
    chosen: Stack<u32>,
    /// The options that have left the tallies, in order.
    removed: Stack<u32>,
    /// Options that have left `live` but not yet the tallies, as a word's place and its bits.
    lost: Stack<(u32, u64)>,
    /// Items that have come down to one option or none.
    scarce: Stack<u32>,
}

impl<'a> Cover<'a> {
    pub(crate) fn new(matrix: &'a Matrix) -> Self {
        let options = matrix.option_count;
        Self {
            matrix,
            live: vec![0; word_count(options)],
            tallies: matrix.tallies.clone(),
            is_chosen: vec![false; options],
            chosen: Stack::with_room(options),
            removed: Stack::with_room(options),
            lost: Stack::with_room(options),
            scarce: Stack::with_room(2 * matrix.tallies.len()),
        }
    }

    /// Makes every option live.
    pub(crate) fn reset(&mut self) {
        self.live.fill(u64::MAX);
        self.tallies.copy_from_slice(&self.matrix.tallies);
        self.is_chosen.fill(false);
        (self.chosen.len, self.removed.len, self.lost.len, self.scarce.len) = (0, 0, 0, 0);
        self.matrix.scarce_items.iter().for_each(|&item| self.scarce.push_if(true, item));
    }

    /// The present state, which must be settled.
    pub(crate) fn mark(&self) -> Mark {
        Mark { removed: self.removed.len, chosen: self.chosen.len }
    }

    pub(crate) fn undo(&mut self, mark: Mark) {
        let (live, tallies) = (&mut self.live[..], &mut self.tallies[..]);
        for &option in self.removed.since(mark.removed) {
            let (word, bit) = locate(option);
            live[word] |= bit;
            self.matrix.items_of[option]
                .iter()
                .for_each(|&item| tallies[item as usize].add(option));
        }
        for &option in self.chosen.since(mark.chosen) {
            self.is_chosen[option as usize] = false;
        }
        (self.removed.len, self.chosen.len, self.scarce.len) = (mark.removed, mark.chosen, 0);
    }

    /// The options chosen after `mark`, by the search or by force.
    pub(crate) fn chosen_since(&self, mark: Mark) -> &[u32] {
        self.chosen.since(mark.chosen)
    }

    /// The option that covers `item`, if one does.
    pub(crate) fn option_of(&self, item: usize) -> Option<u32> {
        let tally = self.tallies[item];
        (tally.count() == 1).then_some(tally.last_option())
    }

    /// Puts `option` in the cover, from the next [`settle`](Self::settle) on.
    #[inline]
    pub(crate) fn choose(&mut self, option: u32) {
        let was_chosen = std::mem::replace(&mut self.is_chosen[option as usize], true);
        self.chosen.push_if(!was_chosen, option);
    }

    /// Rules `option` out, from the next [`settle`](Self::settle) on.
    pub(crate) fn discard(&mut self, option: u32) {
        let (word, bit) = locate(option);
        self.lost.push_if(self.live[word] & bit != 0, (word as u32, bit));
        self.live[word] &= !bit;
    }

    /// Removes the rivals of the options chosen after `mark`, and chooses the last option of any
    /// item, until nothing more is forced. After a dead end, only `undo` or `reset` may follow.
    pub(crate) fn settle(&mut self, mark: Mark) -> Result<(), DeadEnd> {
        let mut excluded = mark.chosen;
        loop {
            let lost = &mut self.lost;
            let report = |word, bits| lost.push_if(bits != 0, (word as u32, bits));
            self.matrix.conflicts.exclude(self.chosen.since(excluded), &mut self.live, report);
            excluded = self.chosen.len;
            self.tally_losses();
            for place in 0..std::mem::take(&mut self.scarce.len) {
                let option = self.option_of(self.scarce.slots[place] as usize).ok_or(DeadEnd)?;
                self.choose(option);
            }
            if excluded == self.chosen.len {
                return Ok(());
            }
        }
    }

    fn tally_losses(&mut self) {
        let start = self.removed.len;
        for &(word, mut bits) in self.lost.since(0) {
            while bits != 0 {
                self.removed.push_if(true, word * 64 + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        self.lost.len = 0;
        let tallies = &mut self.tallies[..];
        for &option in self.removed.since(start) {
            for &item in &self.matrix.items_of[option] {
                let tally = &mut tallies[item as usize];
                tally.remove(option);
                self.scarce.push_if(tally.count() <= 1, item);
            }
        }
    }

    /// An option of the uncovered item that has the fewest, or `None` if the cover is complete.
    pub(crate) fn next_option(&self) -> Option<u32> {
        let (mut fewest, mut best) = (u32::MAX - 2, None);
        for (item, tally) in (0..).zip(&self.tallies[..self.matrix.primary.iter().len()]) {
            let beyond_two = tally.count().wrapping_sub(2);
            if beyond_two < fewest {
                (fewest, best) = (beyond_two, Some(item));
                if beyond_two == 0 {
                    break;
                }
            }
        }
        self.matrix.primary[best?].iter().copied().find(|&option| {
            let (word, bit) = locate(option);
            self.live[word] & bit != 0
        })
    }
}
