//! Domain consistency by matching entries with values (Régin's algorithm), a word at a time.

use super::Aligned;
use crate::bits::bits;
use crate::engine::{Memory, RunStatus, StatefulPropagator, UntrailedArray};
use arcwise_core::Conflict;
use arcwise_core::engine::SearchStore;

/// It runs after the singles, so the fixed entries and their values play no part.
pub(super) struct Matching {
    entries: Box<[Aligned]>,
    /// The value that each entry was last matched with.
    previous: UntrailedArray,
}

impl Matching {
    pub fn new(memory: &mut Memory, entries: Box<[Aligned]>) -> Self {
        Self { previous: memory.new_untrailed(0..entries.len() as u32), entries }
    }
}

/// Matched values as nodes. Each leads to the other values that its entry could take.
struct Graph {
    matched: u64,
    /// For each matched value, the number of its entry and that entry's domain.
    owners: [u8; 64],
    domains: [u64; 64],
}

impl Graph {
    fn pair(&mut self, value: usize, entry: u8, domain: u64) {
        self.matched |= 1 << value;
        (self.owners[value], self.domains[value]) = (entry, domain);
    }

    /// Finds `entry` a value, moving others along a shortest path to a free one.
    fn augment(&mut self, entry: u8, domain: u64) -> Result<(), Conflict> {
        let mut parents = [0_u8; 64];
        let (mut reached, mut frontier) = (domain, domain);
        while reached & !self.matched == 0 {
            let before = reached;
            for value in bits(frontier) {
                bits(self.domains[value] & !reached).for_each(|next| parents[next] = value as u8);
                reached |= self.domains[value];
            }
            frontier = reached ^ before;
            if frontier == 0 {
                return Err(Conflict);
            }
        }
        let mut value = (reached & !self.matched).trailing_zeros() as usize;
        while domain >> value & 1 == 0 {
            let parent = usize::from(parents[value]);
            self.pair(value, self.owners[parent], self.domains[parent]);
            value = parent;
        }
        self.pair(value, entry, domain);
        Ok(())
    }

    /// The nodes of `within` that `start` leads to, and `start` itself.
    fn descendants(&self, start: u64, within: u64) -> u64 {
        let (mut reached, mut frontier) = (start, start);
        while frontier != 0 && reached != within {
            frontier = bits(frontier).fold(0, |next, value| next | self.domains[value])
                & within
                & !reached;
            reached |= frontier;
        }
        reached
    }

    /// The nodes of `within` that lead to `targets`, and `targets` themselves.
    fn ancestors(&self, mut targets: u64, within: u64) -> u64 {
        loop {
            let before = targets;
            for value in bits(within & !targets) {
                targets |= u64::from(self.domains[value] & targets != 0) << value;
            }
            if targets == before {
                return targets;
            }
        }
    }
}

impl StatefulPropagator for Matching {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let previous = &mut memory.untrailed[self.previous];
        let mut graph = Graph { matched: 0, owners: [0; 64], domains: [0; 64] };
        let (mut unmatched, mut all) = (0_u64, 0);
        for (index, entry) in self.entries.iter().enumerate() {
            if store.value(entry.var).is_none() {
                let domain = store.window(entry.var, entry.start);
                all |= domain;
                if (domain & !graph.matched) >> previous[index] & 1 == 1 {
                    graph.pair(previous[index] as usize, index as u8, domain);
                } else {
                    unmatched |= 1 << index;
                }
            }
        }
        if unmatched != 0 {
            for index in bits(unmatched) {
                let entry = self.entries[index];
                graph.augment(index as u8, store.window(entry.var, entry.start))?;
            }
            bits(graph.matched)
                .for_each(|value| previous[usize::from(graph.owners[value])] = value as u32);
        }
        // An entry can move to a value that leads to a free one, or around a cycle, and no other.
        let loose = graph.ancestors(all & !graph.matched, graph.matched);
        let mut tight = graph.matched & !loose;
        let mut confine = |nodes: u64, allowed: u64| {
            let mut affected = bits(nodes).filter(|&value| graph.domains[value] & !allowed != 0);
            affected.try_for_each(|value| {
                let entry = self.entries[usize::from(graph.owners[value])];
                store.remove_window(entry.var, entry.start, !allowed)
            })
        };
        confine(graph.matched & loose, loose)?;
        while tight != 0 {
            let pivot = tight & tight.wrapping_neg();
            let component = graph.ancestors(pivot, graph.descendants(pivot, tight));
            confine(component, component)?;
            tight ^= component;
        }
        Ok(RunStatus::Fixpoint)
    }
}
