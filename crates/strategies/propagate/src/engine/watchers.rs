//! Which propagators each change of each variable wakes.

use super::grouped_queue::{Members, Waiting};
use arcwise_core::engine::{Atom, Change, Events, SearchStore};
use arcwise_core::{Store, Var};

/// A variable with fewer watchers of single values than this is not worth a list for each value.
const FEWEST_VALUE_WATCHERS: usize = 6;

/// The changes of a variable that a propagator wants to hear of. It may be woken by others too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wake {
    AnyChange,
    BoundMoves,
    MinRises,
    MaxFalls,
    Fixed,
    Loses(i64),
    Becomes(i64),
}

impl Wake {
    /// The change that can make `atom` false.
    pub fn falsifying(atom: &Atom) -> (Var, Self) {
        let wake = match (atom.low == atom.high, atom.low == i64::MIN, atom.is_inside) {
            (true, _, true) => Self::Loses(atom.low),
            (true, _, false) => Self::Becomes(atom.low),
            (false, true, true) | (false, false, false) => Self::MinRises,
            (false, true, false) | (false, false, true) => Self::MaxFalls,
        };
        (atom.var, wake)
    }

    /// Whether the [`Events`] with this index call for it.
    #[inline]
    pub(super) fn follows(self, events: usize) -> bool {
        let [min_rose, max_fell, is_fixed] = unpack(events);
        match self {
            Self::AnyChange | Self::Loses(_) => true,
            Self::BoundMoves => min_rose || max_fell,
            Self::MinRises => min_rose,
            Self::MaxFalls => max_fell,
            Self::Fixed | Self::Becomes(_) => is_fixed,
        }
    }

    /// Its place among a variable's 128 lists by value, which tell values apart modulo 64.
    pub(super) fn value_list(self) -> Option<usize> {
        match self {
            Self::Loses(value) => Some((value & 63) as usize),
            Self::Becomes(value) => Some(64 + (value & 63) as usize),
            _ => None,
        }
    }
}

/// Whether the minimum rose, the maximum fell, and one value is left, by [`Events::index`].
#[inline]
fn unpack(index: usize) -> [bool; 3] {
    let flags = [1, 2, 4].map(|bit| index & bit != 0);
    debug_assert_eq!(Events::of(flags[0], flags[1], flags[2]).index(), index);
    flags
}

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
        for bit in crate::propagators::bits(lost & lists.watched) {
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
