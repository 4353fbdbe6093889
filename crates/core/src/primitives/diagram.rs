//! Unrolls a state machine into the layers of a reduced decision diagram.

use crate::{Deadline, Domain};
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::ops::RangeInclusive;

/// Calls of `step` that one diagram may take: a fraction of a second, and at most 64 MiB of edges.
const STEP_BUDGET: u64 = 1 << 22;

/// A value that leads from a node of one layer to a node of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Edge {
    /// The node of this layer.
    pub from: u32,
    /// The value of this layer's variable.
    pub value: i64,
    /// The node of the next layer. After the last layer there is only node 0.
    pub to: u32,
}

/// The nodes that stand before one variable of a diagram, and the edges that leave them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layer {
    node_count: usize,
    edges: Vec<Edge>,
}

impl Layer {
    /// How many nodes there are. They are numbered from 0.
    pub fn node_count(&self) -> usize {
        self.node_count
    }

    /// The edges, by node and then by value. A node has at most one for each value.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The node of the next layer that `value` leads to from `node`.
    #[doc(hidden)]
    pub fn follow(&self, node: u32, value: i64) -> Option<u32> {
        let found = self.edges.binary_search_by_key(&(node, value), |edge| (edge.from, edge.value));
        found.ok().map(|index| self.edges[index].to)
    }
}

/// The layers, and whether any path is accepted. `None` if the budget or the time runs out.
/// `window` bounds the values that are worth a step from a state, which spares a wide domain.
pub(super) fn unroll<'a, State: Clone + Eq + Hash>(
    domains: impl Iterator<Item = &'a Domain>,
    start: State,
    window: impl Fn(&State, usize) -> RangeInclusive<i64>,
    mut step: impl FnMut(&State, usize, i64) -> Option<State>,
    mut accept: impl FnMut(&State) -> bool,
    deadline: Deadline,
) -> Option<(Vec<Layer>, bool)> {
    let mut layers = Vec::new();
    let mut states = vec![start];
    let mut budget = STEP_BUDGET;
    for (position, domain) in domains.enumerate() {
        let values = |state| domain.intersection(&window(state, position).into());
        budget = states.iter().try_fold(budget, |left, each| {
            left.checked_sub(values(each).size()).filter(|_| !deadline.has_passed())
        })?;
        let mut numbers = FxHashMap::default();
        let mut next_states = Vec::new();
        let mut edges = Vec::new();
        for (from, state) in (0_u32..).zip(&states) {
            for value in values(state).iter() {
                // One step may take any time.
                if deadline.has_passed() {
                    return None;
                }
                let Some(next) = step(state, position, value) else { continue };
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    next_states.push(next.clone());
                    next_states.len() as u32 - 1
                });
                edges.push(Edge { from, value, to });
            }
        }
        layers.push(Layer { node_count: states.len(), edges });
        states = next_states;
    }
    let number = |state| (!deadline.has_passed()).then(|| accept(state).then_some(0));
    let accepted = states.iter().map(number).collect::<Option<_>>()?;
    let roots = layers
        .iter_mut()
        .rev()
        .try_fold(accepted, |below, layer| reduce(below, layer, deadline))?;
    Some((layers, roots == [Some(0)]))
}

/// Drops the nodes of `layer` that lead nowhere and merges those that have the same edges.
/// `below` renumbers the next layer's nodes; the result renumbers this one's, if there is time.
fn reduce(
    below: Vec<Option<u32>>,
    layer: &mut Layer,
    deadline: Deadline,
) -> Option<Vec<Option<u32>>> {
    let mut renumbered = vec![None; layer.node_count];
    let mut numbers: FxHashMap<Vec<(i64, u32)>, u32> = FxHashMap::default();
    let mut edges = Vec::new();
    let mut exits = Vec::new();
    for node in layer.edges.chunk_by(|a, b| a.from == b.from) {
        if deadline.has_passed() {
            return None;
        }
        exits.clear();
        exits.extend(node.iter().filter_map(|edge| Some((edge.value, below[edge.to as usize]?))));
        if exits.is_empty() {
            continue;
        }
        let number = numbers.get(&exits).copied().unwrap_or_else(|| {
            let from = numbers.len() as u32;
            edges.extend(exits.iter().map(|&(value, to)| Edge { from, value, to }));
            numbers.insert(exits.clone(), from);
            from
        });
        renumbered[node[0].from as usize] = Some(number);
    }
    *layer = Layer { node_count: numbers.len(), edges };
    Some(renumbered)
}
