//! Keeps the edges of a decision diagram that still lie on a path, and only their values.

use super::column::Column;
use crate::engine::{
    Builder, Cost, Memory, RunStatus, StatefulPropagator, Trailed, UntrailedArray, Wake,
};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Constraint, Mdd};

/// An edge is three numbers: the node it leaves, the node it enters, and the place of its value.
type Edge = [u32; 3];
const FROM: usize = 0;
const TO: usize = 1;
const PLACE: usize = 2;

pub(super) fn post_mdd(builder: &mut Builder, mdd: &Mdd) -> Result<(), Conflict> {
    let mut layers = Vec::new();
    for (&var, layer) in mdd.scope().iter().zip(mdd.layers()) {
        let column = Column::new(builder, var, layer.edges().iter().map(|edge| edge.value))?;
        let edges = layer.edges().iter().map(|edge| (edge.from, edge.to, edge.value));
        layers.push(Layer::new(&mut builder.memory, column, edges));
    }
    add(builder, layers);
    Ok(())
}

/// A table as the tree of its rows' prefixes. `rows` are ascending and distinct.
pub(super) fn post_trie(builder: &mut Builder, columns: Vec<Column>, rows: &[&[i64]]) {
    let mut nodes = vec![0; rows.len()];
    let mut layers = Vec::new();
    for (index, column) in columns.into_iter().enumerate() {
        let mut edges: Vec<(u32, u32, i64)> = Vec::new();
        for (node, row) in nodes.iter_mut().zip(rows) {
            if edges.last().is_none_or(|edge| (edge.0, edge.2) != (*node, row[index])) {
                edges.push((*node, edges.len() as u32, row[index]));
            }
            *node = edges.len() as u32 - 1;
        }
        layers.push(Layer::new(&mut builder.memory, column, edges.into_iter()));
    }
    add(builder, layers);
}

fn add(builder: &mut Builder, layers: Vec<Layer>) {
    let watches: Vec<_> = layers.iter().map(|layer| (layer.column.var, Wake::AnyChange)).collect();
    let widest = layers.iter().map(|layer| layer.set_words).max().unwrap_or(0);
    builder.memory.reserve_scratch(widest + layers.len());
    let edge_count = layers.iter().map(|layer| builder.memory.get(layer.live) as usize).sum();
    builder.add_sized(Diagram { layers, flags: widest }, edge_count, Cost::High, watches);
}

struct Layer {
    column: Column,
    /// The edges end to end, the live ones first.
    edges: UntrailedArray,
    /// How many edges are live.
    live: Trailed,
    /// The words that a set of its nodes, on either side, or of its places needs.
    set_words: usize,
}

impl Layer {
    fn new(
        memory: &mut Memory,
        column: Column,
        edges: impl Iterator<Item = (u32, u32, i64)>,
    ) -> Self {
        let edges: Vec<Edge> =
            edges.map(|(from, to, value)| [from, to, column.place(value) as u32]).collect();
        let numbers = edges.as_flattened().iter().copied();
        Self {
            column,
            set_words: numbers.clone().max().unwrap_or(0) as usize / 64 + 1,
            edges: memory.new_untrailed(numbers),
            live: memory.new_trailed(edges.len() as u64),
        }
    }

    /// Makes the start of the scratch space the set of this `part` of each live edge.
    #[inline(always)]
    fn gather(&self, part: usize, memory: &mut Memory) {
        let live = memory.get(self.live) as usize;
        let edges = memory.untrailed[self.edges][..3 * live].as_chunks::<3>().0;
        if self.set_words == 1 {
            memory.scratch[0] = edges.iter().fold(0, |set, edge| set | 1 << edge[part]);
            return;
        }
        let set = &mut memory.scratch[..self.set_words];
        set.fill(0);
        for edge in edges {
            set[edge[part] as usize / 64] |= 1 << (edge[part] % 64);
        }
    }

    /// Keeps the edges whose `part` is in the set. Returns whether any went.
    #[inline(always)]
    fn keep(&self, part: usize, memory: &mut Memory) -> Result<bool, Conflict> {
        let live = memory.get(self.live) as usize;
        let edges = memory.untrailed[self.edges][..3 * live].as_chunks_mut::<3>().0;
        let mut kept = 0;
        for index in 0..live {
            let number = edges[index][part];
            edges.swap(kept, index);
            kept += (memory.scratch[number as usize / 64] >> (number % 64) & 1) as usize;
        }
        memory.set(self.live, kept as u64);
        if kept == 0 { Err(Conflict) } else { Ok(kept < live) }
    }

    /// Drops the edges whose values have left the domain. Returns whether any had.
    fn follow_domain(&self, store: &SearchStore, memory: &mut Memory) -> Result<bool, Conflict> {
        let mut has_changed = false;
        for (word, now) in self.column.words(store).enumerate() {
            has_changed |= memory.get(self.column.seen.at(word)) != now;
            memory.set(self.column.seen.at(word), now);
            memory.scratch[word] = now;
        }
        Ok(has_changed && self.keep(PLACE, memory)?)
    }

    /// Removes the values that have no live edge.
    fn narrow_domain(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<(), Conflict> {
        self.gather(PLACE, memory);
        for (word, &start) in self.column.starts.iter().enumerate() {
            let supported = memory.scratch[word];
            store.remove_window(self.column.var, start, !supported)?;
            memory.set(self.column.seen.at(word), supported);
        }
        Ok(())
    }
}

/// Why a layer lost edges in this run, as bits of its flag.
const BY_DOMAIN: u64 = 1;
const FROM_ABOVE: u64 = 2;
const FROM_BELOW: u64 = 4;

struct Diagram {
    layers: Vec<Layer>,
    /// Where, in the scratch space, a flag for each layer starts.
    flags: usize,
}

impl StatefulPropagator for Diagram {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let mut above = None;
        for (index, layer) in self.layers.iter().enumerate() {
            let mut flag = if layer.follow_domain(store, memory)? { BY_DOMAIN } else { 0 };
            if let Some(above) = above {
                Layer::gather(above, TO, memory);
                flag |= if layer.keep(FROM, memory)? { FROM_ABOVE } else { 0 };
            }
            memory.scratch[self.flags + index] = flag;
            above = (flag != 0).then_some(layer);
        }
        let (mut below, mut open) = (None, 0);
        for (index, layer) in self.layers.iter().enumerate().rev() {
            let mut flag = memory.scratch[self.flags + index];
            if let Some(below) = below {
                Layer::gather(below, FROM, memory);
                flag |= if layer.keep(TO, memory)? { FROM_BELOW } else { 0 };
            }
            if flag & !BY_DOMAIN != 0 && store.value(layer.column.var).is_none() {
                layer.narrow_domain(store, memory)?;
            }
            // Edges that went because nothing leads to them strand nothing above.
            below = (flag & !FROM_ABOVE != 0).then_some(layer);
            open += usize::from(store.value(layer.column.var).is_none());
        }
        Ok(if open <= 1 { RunStatus::Entailed } else { RunStatus::Fixpoint })
    }
}
