//! Visits the top of a search tree, and stops at each subtree that is to be a cube.

use super::estimate::{Estimate, Prober};
use super::node::{Cut, Half, Node};
use super::{Cube, Cutter, Grain, Sizes, part};
use crate::engine::Engine;
use arcwise_core::Status;
use std::ops::Range;

/// A subtree inherits its estimate until it is this small a share of the one that was probed.
const STALE_SHARE: f64 = 1.0 / 32.0;

/// Tapering cubes end this many times smaller than they begin.
const TAPER: f64 = 16.0;

/// A subtree that is yet to be visited.
struct Pending<'a> {
    half: Half,
    /// The engine's levels above it, and the length of their cube.
    depth: usize,
    cube_length: usize,
    /// Its share of the whole tree, and of the last subtree that was probed.
    share: f64,
    probed_share: f64,
    estimate: Estimate,
    /// Its place among the parts, if there are any.
    slots: Range<u128>,
    /// For a part, its parent's engine. Filters remember where they have been, and parts visit
    /// different subtrees, yet must all cut this one alike.
    parent: Option<Engine<'a>>,
}

/// The cubes, depth first.
pub(super) struct Walk<'a> {
    node: Node<'a>,
    prober: Prober,
    grain: Grain,
    stack: Vec<Pending<'a>>,
    depth: usize,
    cube: Cube,
    /// The share of the tree that is in no cube yet.
    left: f64,
}

impl Iterator for Walk<'_> {
    type Item = Result<Cube, Status>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(subtree) = self.stack.pop() {
            let (share, first) = (subtree.share, subtree.slots.start);
            if !self.is_wanted(&subtree.slots) {
                continue;
            }
            match self.visit(subtree) {
                Ok(true) => {}
                // A subtree that cannot be cut belongs to its first slot.
                Ok(false) if !self.is_wanted(&(first..first + 1)) => {}
                Ok(false) => {
                    self.left -= share;
                    return Some(Ok(self.cube.clone()));
                }
                Err(status) => {
                    self.stack.clear();
                    return Some(Err(status));
                }
            }
        }
        None
    }
}

impl<'a> Walk<'a> {
    pub fn new(cutter: &'a Cutter, engine: Engine<'a>, cube: Cube, grain: Grain) -> Self {
        let root = Pending {
            half: Half { cuts: Vec::new(), share: 1.0 },
            depth: 0,
            cube_length: cube.len(),
            share: 1.0,
            probed_share: 0.0,
            estimate: Estimate::default(),
            slots: if let Sizes::Dealt(part) = grain.sizes { part.slots() } else { 0..0 },
            parent: None,
        };
        let node = Node::new(cutter, engine, grain.is_in_order);
        Self { node, prober: Prober::new(), grain, stack: vec![root], depth: 0, cube, left: 1.0 }
    }

    /// Gives whether it has cut `subtree`. If not, that is the next cube.
    fn visit(&mut self, mut subtree: Pending<'a>) -> Result<bool, Status> {
        if let Some(parent) = subtree.parent.take() {
            (self.node.engine, self.depth) = (parent, subtree.depth);
        }
        while self.depth > subtree.depth {
            self.node.engine.pop_level();
            self.depth -= 1;
        }
        self.cube.truncate(subtree.cube_length);
        self.cube.extend_from_slice(&subtree.half.cuts);
        let is_root = subtree.depth == 0;
        if !is_root && self.is_small(&subtree) {
            return Ok(false);
        }
        // A level may only be opened at a fixpoint, and the root is never left.
        if !is_root {
            self.node.engine.push_level();
        }
        self.depth += 1;
        if !self.node.enter(&subtree.half)? {
            return Ok(false);
        }
        let is_dealt = matches!(self.grain.sizes, Sizes::Dealt(_));
        if !is_dealt && (is_root || self.is_stale(&subtree)) {
            (subtree.estimate, subtree.probed_share) =
                (self.prober.estimate(&mut self.node, is_root)?, 1.0);
        }
        let Estimate { nodes, solutions } = subtree.estimate;
        let is_hopeless = is_root && solutions == 0.0 && nodes > self.grain.most_nodes;
        if is_hopeless || self.is_small(&subtree) {
            return Ok(false);
        }
        let Cut::Halves(mut halves) = self.node.cut()? else { return Ok(false) };
        // The half with a known solution goes first, so that a listing starts where there is one.
        let is_second_guided = self.prober.solution.as_ref().is_some_and(|it| halves[1].holds(it));
        if self.grain.is_in_order || !is_second_guided {
            halves.reverse();
        }
        let slots = part::divide(&subtree.slots, halves[0].share);
        self.stack.extend(halves.into_iter().zip(slots).map(|(half, slots)| Pending {
            depth: self.depth,
            cube_length: self.cube.len(),
            share: subtree.share * half.share,
            probed_share: subtree.probed_share * half.share,
            estimate: subtree.estimate.times(half.share),
            parent: is_dealt.then(|| self.node.engine.clone()),
            half,
            slots,
        }));
        Ok(true)
    }

    fn is_wanted(&self, slots: &Range<u128>) -> bool {
        !matches!(self.grain.sizes, Sizes::Dealt(part) if !part.meets(slots))
    }

    fn is_stale(&self, subtree: &Pending<'_>) -> bool {
        // Far above the limit on solutions, an estimate lasts half of the way down to it.
        let is_near = |most| subtree.estimate.solutions * subtree.probed_share <= most as f64;
        subtree.probed_share <= STALE_SHARE
            && self.is_crowded(subtree)
            && self.grain.most_solutions.is_some_and(is_near)
    }

    fn is_crowded(&self, subtree: &Pending<'_>) -> bool {
        self.grain.most_solutions.is_some_and(|most| subtree.estimate.solutions > most as f64)
    }

    fn is_small(&self, subtree: &Pending<'_>) -> bool {
        let is_brief = match self.grain.sizes {
            Sizes::Dealt(_) => subtree.slots.end - subtree.slots.start == 1,
            Sizes::Tapering(parts) => subtree.share * parts as f64 <= self.left.max(1.0 / TAPER),
        };
        is_brief && !self.is_crowded(subtree)
    }
}
