//! Which propagators each change of each variable wakes.

use super::groups::{Members, Waiting};
use super::wake::{Wake, unpack};
use crate::bits::bits;
use arcwise_core::engine::{Change, Events, SearchStore};
use arcwise_core::{Store, Var};

/// A variable with fewer watchers of single values than this is not worth a list for each value.
const FEWEST_VALUE_WATCHERS: usize = 6;

/// Where the lists of one variable are in [`Watchers::entries`].
#[derive(Clone, Default)]
struct Directory {
    /// List `i`, for the events of that index, runs from `by_events[i]` to `by_events[i + 1]`.
    by_events: [u32; Events::COUNT + 1],
    by_value: Option<Box<ValueDirectory>>,
}

#[derive(Clone)]
struct ValueDirectory {
    /// The values whose loss someone watches.
    watched: u64,
    starts: [u32; 129],
}

#[derive(Default)]
pub(super) struct Watchers {
    directories: Vec<Directory>,
    entries: Vec<Members>,
}

impl Watchers {
    /// Adds the lists of the next variable, which has `size` values. `watches` are in propagator
    /// order.
    pub fn add_variable(&mut self, size: u64, watches: &[(Wake, Members)]) {
        let of_values = watches.iter().filter(|watch| watch.0.value_list().is_some());
        let by_value = (of_values.clone().count() >= FEWEST_VALUE_WATCHERS)
            .then(|| self.add_value_lists(of_values.copied().collect()));
        let mut by_events = [self.entries.len() as u32; Events::COUNT + 1];
        for index in 0..Events::COUNT {
            let [min_rose, max_fell, is_fixed] = unpack(index);
            let can_happen = match size {
                1 => false,
                2 => is_fixed && min_rose != max_fell,
                _ => !is_fixed || min_rose || max_fell,
            };
            let woken = watches.iter().filter(|(wake, _)| {
                wake.follows(index) && (by_value.is_none() || wake.value_list().is_none())
            });
            by_events[index + 1] = if can_happen { self.add_list(woken) } else { by_events[index] };
        }
        self.directories.push(Directory { by_events, by_value });
    }

    fn add_value_lists(&mut self, mut watches: Vec<(Wake, Members)>) -> Box<ValueDirectory> {
        watches.sort_by_key(|watch| watch.0.value_list());
        let mut lists = ValueDirectory { watched: 0, starts: [self.entries.len() as u32; 129] };
        let mut rest = &watches[..];
        for list in 0..128 {
            let these;
            (these, rest) = rest.split_at(rest.partition_point(|w| w.0.value_list() == Some(list)));
            lists.starts[list + 1] = self.add_list(these.iter());
            if list < 64 && !these.is_empty() {
                lists.watched |= 1 << list;
            }
        }
        Box::new(lists)
    }

    /// Returns where the list ends.
    fn add_list<'a>(&mut self, watches: impl Iterator<Item = &'a (Wake, Members)>) -> u32 {
        let start = self.entries.len();
        for &(_, member) in watches {
            match self.entries[start..].last_mut() {
                Some(last) if last.group == member.group => last.bits |= member.bits,
                _ => self.entries.push(member),
            }
        }
        self.entries.len() as u32
    }

    #[inline(always)]
    pub fn wake(&self, change: &Change, store: &SearchStore, waiting: &mut Waiting) {
        let directory = &self.directories[change.var.index()];
        self.wake_list(&directory.by_events, change.events.index(), waiting);
        if let Some(by_value) = &directory.by_value {
            self.wake_by_value(by_value, change.var, change.lost, store, waiting);
        }
    }

    fn wake_by_value(
        &self,
        lists: &ValueDirectory,
        var: Var,
        lost: u64,
        store: &Store,
        waiting: &mut Waiting,
    ) {
        for bit in bits(lost & lists.watched) {
            self.wake_list(&lists.starts, bit, waiting);
        }
        if let Some(value) = store.value(var) {
            self.wake_list(&lists.starts, 64 + (value & 63) as usize, waiting);
        }
    }

    #[inline(always)]
    fn wake_list(&self, starts: &[u32], list: usize, waiting: &mut Waiting) {
        for &members in &self.entries[starts[list] as usize..starts[list + 1] as usize] {
            waiting.wake(members);
        }
    }
}
