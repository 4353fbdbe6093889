//! Sums in the order encoding: a generalised totaliser.
//!
//! Terms are added in pairs, each partial sum with a ladder of its own, until two ladders are left
//! to compare. So a difference needs no new literal, and a clause for each value. Unit propagation
//! keeps the bounds of an inequality consistent.

use super::sum::{Sum, count_within, size, term_range};
use crate::circuit::{Bit, Circuit, Overrun};
use crate::integers::Integers;
use crate::ladder::{Ladder, View};
use arcwise_core::{Domain, Relation};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A chain propagates through more steps, so it must be this many times smaller than the tree.
const LEAST_GAIN_OF_A_CHAIN: u64 = 3;

/// A term or a partial sum.
#[derive(Clone, Copy)]
struct Node {
    low: i128,
    high: i128,
    /// At least the number of its values.
    count: u64,
}

/// The order in which the terms of a sum, which has two or more, are added.
pub(crate) struct Tree {
    /// The terms, then a node for each of `additions`.
    nodes: Vec<Node>,
    additions: Vec<[usize; 2]>,
    /// The nodes that are compared.
    roots: [usize; 2],
    /// The range of the nodes that are not yet added.
    total: [i128; 2],
    /// About how many clauses the additions take in one direction.
    pairs: u64,
}

impl Tree {
    pub(crate) fn new(sum: &Sum, domains: &[Domain]) -> Self {
        let balanced = Self::balanced(sum, domains);
        let chain = (sum.terms.len() > 3).then(|| Self::chain(sum, domains));
        let gains = |chain: &Self| chain.pairs < balanced.pairs / LEAST_GAIN_OF_A_CHAIN;
        chain.filter(gains).unwrap_or(balanced)
    }

    /// About how many clauses it takes, besides the ladders of the variables.
    pub(crate) fn cost(&self, relation: Relation) -> u64 {
        let compared = self.nodes[self.roots[0]].count.min(self.nodes[self.roots[1]].count);
        let directions =
            if matches!(relation, Relation::AtMost | Relation::AtLeast) { 1 } else { 2 };
        self.pairs.saturating_add(compared).saturating_mul(directions)
    }

    fn leaves(sum: &Sum, domains: &[Domain]) -> Self {
        let leaf = |&term| {
            let [low, high] = term_range(term, domains);
            Node { low, high, count: size(term.1, domains) }
        };
        let nodes = sum.terms.iter().map(leaf).collect();
        Self { nodes, additions: Vec::new(), roots: [0, 1], total: sum.range(domains), pairs: 0 }
    }

    /// Always adds the two nodes with the fewest values, and among those the narrowest.
    fn balanced(sum: &Sum, domains: &[Domain]) -> Self {
        let mut tree = Self::leaves(sum, domains);
        let entry = |nodes: &[Node], at: usize| {
            Reverse((nodes[at].count, nodes[at].high - nodes[at].low, at))
        };
        let mut open: BinaryHeap<_> =
            (0..sum.terms.len()).map(|at| entry(&tree.nodes, at)).collect();
        while let Some((Reverse(a), Reverse(b))) = open.pop().zip(open.pop()) {
            tree.roots = [a.2, b.2];
            if !open.is_empty() {
                let added = tree.add(tree.roots, sum.constant);
                open.push(entry(&tree.nodes, added));
            }
        }
        tree
    }

    /// Adds one term at a time, the widest first, which suits many different weights.
    fn chain(sum: &Sum, domains: &[Domain]) -> Self {
        let mut tree = Self::leaves(sum, domains);
        let mut order: Vec<_> = (0..sum.terms.len()).collect();
        order.sort_by_key(|&at| tree.nodes[at].low - tree.nodes[at].high);
        tree.roots = [order[0], order[1]];
        for &next in &order[2..] {
            tree.roots = [tree.add(tree.roots, sum.constant), next];
        }
        tree
    }

    /// A partial sum is clamped where the other nodes can no longer bring the total to `constant`.
    /// That leaves the total on the same side of it.
    fn add(&mut self, operands: [usize; 2], constant: i128) -> usize {
        let [a, b] = operands.map(|at| self.nodes[at]);
        let exact = [a.low + b.low, a.high + b.high];
        let rest = [self.total[0] - exact[0], self.total[1] - exact[1]];
        let [low, high] =
            exact.map(|end| end.clamp(constant - rest[1] - 1, constant - rest[0] + 1));
        let (width, all_pairs) = (count_within(low, high), a.count.saturating_mul(b.count));
        let pairs = all_pairs.min(width.saturating_mul(a.count.min(b.count)));
        let count = all_pairs.min(width);
        self.pairs = self.pairs.saturating_add(pairs).saturating_add(count);
        self.total = [rest[0] + low, rest[1] + high];
        self.additions.push(operands);
        self.nodes.push(Node { low, high, count });
        self.nodes.len() - 1
    }

    /// The variables must have their ladders. An inequality bounds its partial sums from one side,
    /// unless they are to be `determined`.
    pub(crate) fn encode(
        &self,
        sum: &Sum,
        condition: Bit,
        determined: bool,
        integers: &Integers,
        circuit: &mut Circuit,
    ) -> Result<(), Overrun> {
        let term = |&(scale, var): &(i64, _)| Some(integers.ladder(var)?.times(scale.into()));
        let terms: Option<Vec<_>> = sum.terms.iter().map(term).collect();
        let terms = terms.expect("the variables of a totaliser are given ladders first");
        let mut partial = Vec::new();
        for (&operands, node) in self.additions.iter().zip(&self.nodes[terms.len()..]) {
            let [a, b] = views(operands, &terms, &partial);
            let ladder = Ladder::new(sums_within(a, b, node), circuit);
            if determined || sum.relation != Relation::AtLeast {
                raise(ladder.times(1), a, b, circuit)?;
            }
            if determined || sum.relation != Relation::AtMost {
                raise(ladder.times(-1), a.negated(), b.negated(), circuit)?;
            }
            partial.push(ladder);
        }
        let [a, b] = views(self.roots, &terms, &partial);
        if matches!(sum.relation, Relation::AtMost | Relation::Equal) {
            at_most(a, b, sum.constant, condition, circuit);
        }
        if matches!(sum.relation, Relation::AtLeast | Relation::Equal) {
            at_most(a.negated(), b.negated(), -sum.constant, condition, circuit);
        }
        for place in (0..a.len()).filter(|_| sum.relation == Relation::NotEqual) {
            let [below, above] = b.differs_from(sum.constant - a.value(place));
            circuit.clause([!condition, !a.rung(place), a.rung(place + 1), below, above]);
        }
        circuit.check()
    }
}

/// Two nodes, the one with fewer values first.
fn views<'a>(nodes: [usize; 2], terms: &[View<'a>], partial: &'a [Ladder]) -> [View<'a>; 2] {
    let view =
        |at: usize| terms.get(at).copied().unwrap_or_else(|| partial[at - terms.len()].times(1));
    let [a, b] = nodes.map(view);
    if a.len() <= b.len() { [a, b] } else { [b, a] }
}

/// The values of `a + b`, clamped to the range of `node`.
fn sums_within(a: View<'_>, b: View<'_>, node: &Node) -> Vec<i128> {
    let mut sums = vec![node.low, node.high];
    for first in (0..a.len()).map(|place| a.value(place)) {
        let inside = b.place_of(node.low - first)..b.place_of(node.high - first);
        sums.extend(inside.map(|place| first + b.value(place)));
    }
    sums.sort_unstable();
    sums.dedup();
    sums
}

/// `total` is at least `a + b`, or at its greatest.
fn raise(total: View<'_>, a: View<'_>, b: View<'_>, circuit: &mut Circuit) -> Result<(), Overrun> {
    let (low, high) = (total.value(0), total.value(total.len() - 1));
    for first in 0..a.len() {
        for second in b.place_of(low + 1 - a.value(first))..b.len() {
            let reached = high.min(a.value(first) + b.value(second));
            circuit.clause([!a.rung(first), !b.rung(second), total.at_least(reached)]);
            if reached == high {
                break;
            }
        }
        circuit.check()?;
    }
    Ok(())
}

/// If `condition` holds, `a + b <= most`.
fn at_most(a: View<'_>, b: View<'_>, most: i128, condition: Bit, circuit: &mut Circuit) {
    let mut previous = Bit::FALSE;
    for place in 0..a.len() {
        let is_too_large = b.at_least(most + 1 - a.value(place));
        // With the same bit, the clause of a lower value subsumes this one.
        if std::mem::replace(&mut previous, is_too_large) != is_too_large {
            circuit.clause([!condition, !a.rung(place), !is_too_large]);
        }
    }
}
