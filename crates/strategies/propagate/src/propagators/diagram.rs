//! Keeps the edges of a decision diagram that still lie on a path, and only their values.

use super::column::Column;
use crate::engine::{
    Builder, Cost, Memory, RunStatus, StatefulPropagator, Trailed, UntrailedArray, Wake,
};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Constraint, Mdd};

/// An edge is the node it leaves, the node it enters, and its values: half a word of the column, and
/// which half. Values that join the same two nodes share an edge.
type Edge = [u32; 4];
const FROM: usize = 0;
const TO: usize = 1;
const HALF: usize = 2;
const VALUES: usize = 3;

/// Going through this many edges takes as long as a small propagator.
const EDGES_FOR_A_RUN: u64 = 16;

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
        let edge = |(from, to, value)| {
            let place = column.place(value) as u32;
            [from, to, place / 32, 1 << (place % 32)]
        };
        let mut edges: Vec<Edge> = edges.map(edge).collect();
        edges.sort_unstable();
        edges.dedup_by(|next, kept| {
            let is_parallel = next[..VALUES] == kept[..VALUES];
            kept[VALUES] |= if is_parallel { next[VALUES] } else { 0 };
            is_parallel
        });
        let last_node = edges.iter().map(|edge| edge[FROM].max(edge[TO])).max().unwrap_or(0);
        Self {
            set_words: (last_node as usize / 64 + 1).max(column.starts.len()),
            column,
            live: memory.new_trailed(edges.len() as u64),
            edges: memory.new_untrailed(edges.into_flattened()),
        }
    }

    /// Makes the start of the scratch space a set, to one word of which each live edge adds `bits`.
    #[inline(always)]
    fn gather(&self, memory: &mut Memory, bits: impl Fn(&Edge) -> (usize, u64)) {
        let live = memory.get(self.live) as usize;
        let edges = &memory.untrailed[self.edges].as_chunks::<4>().0[..live];
        if self.set_words == 1 {
            memory.scratch[0] = edges.iter().fold(0, |set, edge| set | bits(edge).1);
            return;
        }
        let set = &mut memory.scratch[..self.set_words];
        set.fill(0);
        edges.iter().map(bits).for_each(|(word, bits)| set[word] |= bits);
    }

    /// Keeps the edges that have one of their `bits` in the set. Returns whether any went.
    #[inline(always)]
    fn keep(
        &self,
        memory: &mut Memory,
        bits: impl Fn(&Edge) -> (usize, u64),
    ) -> Result<bool, Conflict> {
        let live = memory.get(self.live) as usize;
        let edges = &mut memory.untrailed[self.edges].as_chunks_mut::<4>().0[..live];
        let mut kept = 0;
        for index in 0..live {
            let (word, bits) = bits(&edges[index]);
            edges.swap(kept, index);
            kept += usize::from(memory.scratch[word] & bits != 0);
        }
        memory.set(self.live, kept as u64);
        memory.count_runs((live as u64).div_ceil(EDGES_FOR_A_RUN));
        if kept == 0 { Err(Conflict) } else { Ok(kept < live) }
    }

    /// Drops the edges whose values have left the domain. Returns whether any had.
    #[inline(always)]
    fn follow_domain(&self, store: &SearchStore, memory: &mut Memory) -> Result<bool, Conflict> {
        let mut has_changed = false;
        for (word, now) in self.column.words(store).enumerate() {
            has_changed |= memory.get(self.column.seen.at(word)) != now;
            memory.set(self.column.seen.at(word), now);
            memory.scratch[word] = now;
        }
        Ok(has_changed && self.keep(memory, values)?)
    }

    /// Removes the values that have no live edge.
    fn narrow_domain(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<(), Conflict> {
        self.gather(memory, values);
        for (word, &start) in self.column.starts.iter().enumerate() {
            let (seen, supported) = (self.column.seen.at(word), memory.scratch[word]);
            store.remove_window(self.column.var, start, memory.get(seen) & !supported)?;
            memory.set(seen, memory.get(seen) & supported);
        }
        Ok(())
    }
}

/// The node at one end of an edge, as a word of a set and a bit in it.
#[inline(always)]
fn node<const END: usize>(edge: &Edge) -> (usize, u64) {
    (edge[END] as usize / 64, 1 << (edge[END] % 64))
}

/// Likewise for its values.
#[inline(always)]
fn values(edge: &Edge) -> (usize, u64) {
    (edge[HALF] as usize / 2, u64::from(edge[VALUES]) << (edge[HALF] % 2 * 32))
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
                Layer::gather(above, memory, node::<TO>);
                flag |= if layer.keep(memory, node::<FROM>)? { FROM_ABOVE } else { 0 };
            }
            memory.scratch[self.flags + index] = flag;
            above = (flag != 0).then_some(layer);
        }
        let (mut below, mut open) = (None, 0);
        for (index, layer) in self.layers.iter().enumerate().rev() {
            let mut flag = memory.scratch[self.flags + index];
            if let Some(below) = below {
                Layer::gather(below, memory, node::<FROM>);
                flag |= if layer.keep(memory, node::<TO>)? { FROM_BELOW } else { 0 };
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
