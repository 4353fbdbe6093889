//! The queue of a small network: one bit for each propagator, so that waking takes no branch.
//!
//! Each word holds propagators of one cost, and goes before the later words. Within a word they
//! take turns, from the lowest bit upwards and round again.

use super::Cost;
use super::scheduler::{Scheduler, Subscription};
use arcwise_core::engine::{Events, SearchStore};
use std::hint::select_unpredictable;
use std::sync::Arc;

/// With more variables than this, the table of what they wake is too large for the cache.
const MOST_VARIABLES: usize = 512;

const WORDS: usize = 6;

/// A set of propagators.
type PropagatorSet = [u64; WORDS];

/// The propagators that share a word.
#[derive(Clone, Copy)]
struct Word {
    cost: Cost,
    first_propagator: usize,
    members: u64,
}

#[derive(Clone, Default)]
pub(super) struct BitsetQueue {
    /// For each variable, the propagators that each of its events wakes.
    woken: Arc<[[PropagatorSet; Events::COUNT]]>,
    words: Vec<Word>,
    /// Those of them that are not active do not count.
    waiting: PropagatorSet,
    /// The propagators that are enabled and not entailed.
    active: PropagatorSet,
    /// The propagators that have had their turn in this round.
    swept: PropagatorSet,
    /// What was active when each level was opened.
    levels: Vec<PropagatorSet>,
}

impl BitsetQueue {
    /// `None` if the network is too large, or has propagators that watch for single values.
    pub fn new(propagators: &[Subscription<'_>], variable_count: usize) -> Option<Self> {
        if variable_count > MOST_VARIABLES {
            return None;
        }
        let mut woken = vec![[PropagatorSet::default(); Events::COUNT]; variable_count];
        let (mut words, mut first_propagator) = (Vec::new(), 0);
        for chunk in propagators.chunk_by(|a, b| a.cost == b.cost).flat_map(|same| same.chunks(64))
        {
            for (bit, propagator) in chunk.iter().enumerate() {
                for &(var, wake) in propagator.watches {
                    if wake.value_list().is_some() {
                        return None;
                    }
                    for (events, woken) in woken[var.index()].iter_mut().enumerate() {
                        *woken.get_mut(words.len())? |= u64::from(wake.follows(events)) << bit;
                    }
                }
            }
            let members = u64::MAX >> (64 - chunk.len());
            words.push(Word { cost: chunk[0].cost, first_propagator, members });
            first_propagator += chunk.len();
        }
        (words.len() <= WORDS).then(|| Self { woken: woken.into(), words, ..Self::default() })
    }

    pub fn disable_all(&mut self) {
        self.active = PropagatorSet::default();
    }

    pub fn enable(&mut self, cost: Cost) {
        for (index, word) in self.words.iter().enumerate().filter(|each| each.1.cost == cost) {
            (self.active[index], self.waiting[index]) = (word.members, word.members);
        }
    }

    #[inline]
    pub fn push_level(&mut self) {
        self.levels.push(self.active);
    }

    #[inline]
    pub fn pop_level(&mut self) {
        self.active = self.levels.pop().unwrap_or_default();
        (self.waiting, self.swept) = Default::default();
    }
}

impl Scheduler for BitsetQueue {
    /// A word, and the propagator's bit in it.
    type Ticket = (usize, u64);

    #[inline(always)]
    fn notice(&mut self, store: &SearchStore) {
        for change in store.changes() {
            let woken = &self.woken[change.var.index()][change.events.index()];
            for (waiting, woken) in self.waiting.iter_mut().zip(woken) {
                *waiting |= woken;
            }
        }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, Self::Ticket)> {
        let word = (0..WORDS).find(|&word| self.waiting[word] & self.active[word] != 0)?;
        let waiting = self.waiting[word] & self.active[word];
        let ahead = waiting & !self.swept[word];
        let ahead = select_unpredictable(ahead == 0, waiting, ahead);
        let bit = ahead & ahead.wrapping_neg();
        (self.waiting[word], self.swept[word]) = (waiting ^ bit, ahead ^ (ahead - 1));
        Some((self.words[word].first_propagator + ahead.trailing_zeros() as usize, (word, bit)))
    }

    #[inline(always)]
    fn dequeue(&mut self, (word, bit): Self::Ticket) {
        self.waiting[word] &= !bit;
    }

    #[inline(always)]
    fn retire(&mut self, (word, bit): Self::Ticket) {
        self.active[word] &= !bit;
    }
}
