//! A partial cover: the options that are still live, and a trail to take steps back.
//!
//! A chosen option stays live and its rivals go. So an item with one live option is covered, or
//! about to be, and an item with none is a dead end.

use crate::conflicts::{locate, members, word_count};
use crate::matrix::{Matrix, Tally};
use crate::stack::Stack;
use std::hint::select_unpredictable;

/// A word with no bits, which no real loss is.
const END_OF_LOSSES: (u32, u64) = (0, 0);

/// A state that [`Cover::undo`] can return to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    removed: usize,
    chosen: usize,
}

impl Mark {
    /// The earlier of two states on one path.
    pub(crate) fn min(self, other: Self) -> Self {
        Self { removed: self.removed.min(other.removed), chosen: self.chosen.min(other.chosen) }
    }

    /// How many options had been chosen, and how many removed.
    pub(crate) fn sizes(self) -> (usize, usize) {
        (self.chosen, self.removed)
    }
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
    /// How many dead ends each item has been.
    blame: Vec<u32>,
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
            blame: vec![0; matrix.tallies.len()],
        }
    }

    /// Makes every option live.
    pub(crate) fn reset(&mut self) {
        self.live.fill(u64::MAX);
        self.tallies.copy_from_slice(&self.matrix.tallies);
        self.is_chosen.fill(false);
        self.blame.fill(0);
        self.chosen.cut_to(0);
        self.removed.cut_to(0);
        self.lost.cut_to(0);
        self.scarce.cut_to(0);
        let mut scarce = self.scarce.pusher();
        self.matrix.scarce_items.iter().for_each(|&item| scarce.push_if(true, item));
    }

    /// The present state, which must be settled.
    pub(crate) fn mark(&self) -> Mark {
        Mark { removed: self.removed.len(), chosen: self.chosen.len() }
    }

    pub(crate) fn undo(&mut self, mark: Mark) {
        let (live, tallies) = (&mut self.live[..], &mut self.tallies[..]);
        let items = self.matrix.items();
        self.lost.cut_to(0).iter().for_each(|&(word, bits)| live[word as usize] |= bits);
        for &option in self.removed.cut_to(mark.removed) {
            let (word, bit) = locate(option);
            live[word] |= bit;
            items.for_each(option, |item| tallies[item as usize].add(option));
        }
        for &option in self.chosen.cut_to(mark.chosen) {
            self.is_chosen[option as usize] = false;
        }
    }

    /// The options chosen after `mark`, by the search or by force.
    pub(crate) fn chosen_since(&self, mark: Mark) -> &[u32] {
        self.chosen.since(mark.chosen)
    }

    /// The options that settling has removed after `mark`.
    pub(crate) fn removed_since(&self, mark: Mark) -> &[u32] {
        self.removed.since(mark.removed)
    }

    /// Whether an option has been chosen after `mark`, or one has been discarded since settling.
    pub(crate) fn has_news(&self, mark: Mark) -> bool {
        self.chosen.len() > mark.chosen || self.lost.len() > 0
    }

    /// Whether `option` is chosen, or still may be.
    #[inline]
    pub(crate) fn is_live(&self, option: u32) -> bool {
        let (word, bit) = locate(option);
        self.live[word] & bit != 0
    }

    /// Whether `option` is neither chosen nor ruled out.
    #[inline]
    pub(crate) fn is_open(&self, option: u32) -> bool {
        self.is_live(option) && !self.is_chosen[option as usize]
    }

    /// Those options, ascending.
    pub(crate) fn open_options(&self) -> impl Iterator<Item = u32> {
        let is_open = |&option: &u32| self.is_chosen.get(option as usize) == Some(&false);
        members(self.live.iter().copied()).filter(is_open)
    }

    /// How many there are, in a settled state.
    pub(crate) fn open_count(&self) -> usize {
        self.matrix.option_count - self.removed.len() - self.chosen.len()
    }

    /// How many live options `item` has, and how often it has been a dead end.
    #[inline]
    pub(crate) fn standing(&self, item: u32) -> (u32, u32) {
        (self.tallies[item as usize].count(), self.blame[item as usize])
    }

    /// The uncovered primary item with the fewest options, and how many. Ties go to the one that has
    /// most often been a dead end.
    pub(crate) fn scarcest_item(&self) -> Option<(u32, u32)> {
        #[cold]
        fn rarely() {}

        // A covered item, whose count is 1, wraps round to the largest rank.
        let rank = |tally: Tally, blame: u32| {
            u64::from(tally.count().wrapping_sub(2)) << 32 | u64::from(!blame)
        };
        let count = self.matrix.primary.len();
        let (tallies, blame) = (&self.tallies[..count], &self.blame[..count]);
        let (mut best, mut item) = (u64::MAX, None);
        for place in 0..count {
            // A new best is rare, and a branch keeps the comparisons from waiting on each other.
            let rank = rank(tallies[place], blame[place]);
            if rank < best {
                rarely();
                (best, item) = (rank, Some(place as u32));
            }
        }
        let item = item?;
        Some((item, self.standing(item).0)).filter(|&(_, count)| count > 1)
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
        self.chosen.pusher().push_if(!was_chosen, option);
    }

    /// Rules `option` out, from the next [`settle`](Self::settle) on.
    pub(crate) fn discard(&mut self, option: u32) {
        let (word, bit) = locate(option);
        self.discard_words([(word as u32, bit)]);
    }

    /// The same, for the options of some words of a bitset.
    #[inline]
    pub(crate) fn discard_words(&mut self, words: impl IntoIterator<Item = (u32, u64)>) {
        let mut lost = self.lost.pusher();
        for (place, bits) in words {
            let live = &mut self.live[place as usize];
            lost.push_if(*live & bits != 0, (place, *live & bits));
            *live &= !bits;
        }
    }

    /// Removes the rivals of the options chosen after `mark`, and chooses the last option of any
    /// item, until nothing more is forced. After a dead end, only `undo` or `reset` may follow.
    pub(crate) fn settle(&mut self, mark: Mark) -> Result<(), DeadEnd> {
        let mut excluded = mark.chosen;
        loop {
            self.exclude_rivals(excluded);
            excluded = self.chosen.len();
            self.tally_losses();
            self.choose_forced()?;
            if excluded == self.chosen.len() {
                return Ok(());
            }
        }
    }

    /// The steps of `settle` stay out of line, so that each loop has the registers to itself.
    #[inline(never)]
    fn exclude_rivals(&mut self, start: usize) {
        let mut lost = self.lost.pusher();
        let report = move |word, bits| lost.push_if(bits != 0, (word as u32, bits));
        let Matrix { conflicts, exclusive_items, .. } = self.matrix;
        conflicts.exclude(self.chosen.since(start), exclusive_items, &mut self.live, report);
    }

    /// One flat loop over all the lost bits: a loop for each word would end unpredictably.
    #[inline(never)]
    fn tally_losses(&mut self) {
        self.lost.pusher().push_if(true, END_OF_LOSSES);
        let lost = self.lost.cut_to(0);
        let (mut removed, mut scarce) = (self.removed.pusher(), self.scarce.pusher());
        let (items, tallies) = (self.matrix.items(), &mut self.tallies[..]);
        let (mut place, mut bits) = (0, lost[0].1);
        while bits != 0 {
            let (next_bits, word) = (lost[place + 1].1, lost[place].0);
            let option = word * 64 + bits.trailing_zeros();
            bits &= bits - 1;
            place += usize::from(bits == 0);
            bits = select_unpredictable(bits == 0, next_bits, bits);
            removed.push_if(true, option);
            items.for_each(option, |item| {
                let tally = &mut tallies[item as usize];
                tally.remove(option);
                scarce.push_if(tally.count() <= 1, item);
            });
        }
    }

    #[inline(never)]
    fn choose_forced(&mut self) -> Result<(), DeadEnd> {
        let (tallies, is_chosen) = (&self.tallies[..], &mut self.is_chosen[..]);
        let mut chosen = self.chosen.pusher();
        for &item in self.scarce.cut_to(0) {
            let tally = tallies[item as usize];
            if tally.count() == 0 {
                self.blame[item as usize] = self.blame[item as usize].saturating_add(1);
                return Err(DeadEnd);
            }
            let option = tally.last_option();
            chosen.push_if(!std::mem::replace(&mut is_chosen[option as usize], true), option);
        }
        Ok(())
    }
}
