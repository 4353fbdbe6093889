//! The agenda of a small network: one bit for each filter, so that waking takes no branch.
//!
//! Each word holds filters of one cost, and goes before the later words. Within a word they take
//! turns, from the lowest bit upwards and round again.

use super::Cost;
use super::agenda::{Schedule, Subscription};
use arcwise_core::engine::{Events, SearchStore};
use std::hint::select_unpredictable;
use std::sync::Arc;

/// With more variables than this, the table of what they wake is too large for the cache.
const MOST_VARIABLES: usize = 512;

const WORDS: usize = 6;

/// A set of filters.
type Filters = [u64; WORDS];

/// The filters that share a word.
#[derive(Clone, Copy)]
struct Word {
    cost: Cost,
    first_filter: usize,
    members: u64,
}

#[derive(Clone, Default)]
pub(super) struct Checklist {
    /// For each variable, the filters that each of its events wakes.
    woken: Arc<[[Filters; Events::COUNT]]>,
    words: Vec<Word>,
    /// Those of them that are not active do not count.
    waiting: Filters,
    /// The filters that are enabled and not entailed.
    active: Filters,
    /// The filters that have had their turn in this round.
    swept: Filters,
    /// What was active when each level was opened.
    levels: Vec<Filters>,
}

impl Checklist {
    /// `None` if the network is too large, or has filters that watch for single values.
    pub fn new(filters: &[Subscription<'_>], variable_count: usize) -> Option<Self> {
        if variable_count > MOST_VARIABLES {
            return None;
        }
        let mut woken = vec![[Filters::default(); Events::COUNT]; variable_count];
        let (mut words, mut first_filter) = (Vec::new(), 0);
        for chunk in filters.chunk_by(|a, b| a.cost == b.cost).flat_map(|same| same.chunks(64)) {
            for (bit, filter) in chunk.iter().enumerate() {
                for &(var, wake) in filter.watches {
                    if wake.value_list().is_some() {
                        return None;
                    }
                    for (events, woken) in woken[var.index()].iter_mut().enumerate() {
                        *woken.get_mut(words.len())? |= u64::from(wake.follows(events)) << bit;
                    }
                }
            }
            let members = u64::MAX >> (64 - chunk.len());
            words.push(Word { cost: chunk[0].cost, first_filter, members });
            first_filter += chunk.len();
        }
        (words.len() <= WORDS).then(|| Self { woken: woken.into(), words, ..Self::default() })
    }

    pub fn disable_all(&mut self) {
        self.active = Filters::default();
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

impl Schedule for Checklist {
    /// A word, and the filter's bit in it.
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
        Some((self.words[word].first_filter + ahead.trailing_zeros() as usize, (word, bit)))
    }

    #[inline(always)]
    fn cancel(&mut self, (word, bit): Self::Ticket) {
        self.waiting[word] &= !bit;
    }

    #[inline(always)]
    fn retire(&mut self, (word, bit): Self::Ticket) {
        self.active[word] &= !bit;
    }
}
