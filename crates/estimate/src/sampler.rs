//! Random walks down the search tree, each of which gives an unbiased estimate of its solutions.
//!
//! This is Knuth's estimator with strata, after Chen's heuristic sampling. A node has a *weight*:
//! the number of nodes that it stands for. A walk looks at every child of its nodes, keeps each with
//! some chance, and divides its weight by that chance. The weights of its solutions add up to the
//! estimate.
//!
//! Any chances would leave that unbiased. As a rule a walk keeps one child, and favours those whose
//! domains leave more assignments: more *room*. Nodes with about the same room form a *stratum*. A
//! walk that carries more than its share of a stratum's weight branches, and one that carries little
//! may end. So the few paths that get past a bottleneck are not left to chance again.

use crate::{Magnitude, Moments};
use arcwise_core::engine::Atom;
use arcwise_core::{Givens, Model, Status, Var, Violation};
use arcwise_propagate::Descent;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A larger domain is halved.
const MOST_CHILDREN: u64 = 16;

/// The range of room in one stratum, in bits.
const STRATUM: f64 = 4.0;

/// A walk keeps one child while its share, of what an average walk carries, is in this range.
const LEAST_SHARE: f64 = 0.1;
const MOST_SHARE: f64 = 2.0;

/// In grids, solutions go by about this power of the room.
const FERTILITY: f64 = 0.2;

/// A child is at least this likely against the roomiest, in case room misleads.
const LEAST_ODDS: f64 = 0.05;

/// A node that the walk has yet to visit.
struct Branch {
    depth: usize,
    decision: Atom,
    weight: Magnitude,
}

pub(crate) struct Sampler<'a> {
    model: &'a Model,
    descent: Descent<'a>,
    random: Xoshiro256PlusPlus,
    /// The weight of all the nodes that were seen in each stratum.
    strata: Vec<Magnitude>,
    branches: Vec<Branch>,
    nodes: u64,
    pub moments: Moments,
    pub violation: Option<Violation>,
}

impl<'a> Sampler<'a> {
    pub fn new(model: &'a Model, descent: Descent<'a>, seed: u64) -> Self {
        Self {
            model,
            descent,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            strata: Vec::new(),
            branches: Vec::new(),
            nodes: 0,
            moments: Moments::NONE,
            violation: None,
        }
    }

    /// Takes walks until it has done `work` in all, in steps of some tens of nanoseconds.
    pub fn advance(&mut self, work: u64) -> Result<(), Status> {
        let node_cost = 2 + self.model.domains().len() as u64 / 8;
        while self.descent.runs() + self.nodes * node_cost < work {
            let sample = self.walk()?;
            self.moments = self.moments.plus(Moments::of(sample));
        }
        Ok(())
    }

    fn walk(&mut self) -> Result<Magnitude, Status> {
        self.descent.return_to(0);
        let mut found = self.visit(Magnitude::ONE)?;
        while let Some(Branch { depth, decision, weight }) = self.branches.pop() {
            self.descent.return_to(depth);
            if self.descent.enter(decision)? {
                found = found.plus(self.visit(weight)?);
            }
        }
        Ok(found)
    }

    /// Chooses among the children of the present node, or gives its `weight` if it is a solution.
    fn visit(&mut self, weight: Magnitude) -> Result<Magnitude, Status> {
        self.nodes += 1;
        let Some(var) = self.descent.choose() else { return self.check().map(|()| weight) };
        let depth = self.descent.depth();
        let (mut children, mut share, mut most_room) = (Vec::new(), 0.0, 0.0);
        for decision in self.decisions(var) {
            self.nodes += 1;
            if self.descent.enter(decision)? {
                let room = self.room();
                share += self.add_to_stratum(room, weight);
                most_room = room.max(most_room);
                children.push((decision, room));
            }
            self.descent.return_to(depth);
        }
        let kept = share / f64::clamp(share, LEAST_SHARE, MOST_SHARE);
        let odds = |room: f64| ((room - most_room) * FERTILITY).exp2().max(LEAST_ODDS);
        let total: f64 = children.iter().map(|child| odds(child.1)).sum();
        // One draw for all the children keeps their number close to what is expected.
        let mut credit: f64 = self.random.random();
        for (decision, room) in children {
            let chance = (kept * odds(room) / total).min(1.0);
            credit += chance;
            if credit >= 1.0 {
                credit -= 1.0;
                self.branches.push(Branch { depth, decision, weight: weight.times(1.0 / chance) });
            }
        }
        Ok(Magnitude::ZERO)
    }

    fn decisions(&self, var: Var) -> Vec<Atom> {
        let store = self.descent.store();
        if store.size(var) <= MOST_CHILDREN {
            return store.values(var).map(|value| Atom::equals(var, value)).collect();
        }
        let lower = Atom::at_most(var, store.min(var).midpoint(store.max(var)));
        vec![lower, !lower]
    }

    /// The assignments that the domains leave, in bits.
    fn room(&self) -> f64 {
        let (store, mut bits, mut product) = (self.descent.store(), 0.0, 1.0_f64);
        for var in (0..self.model.domains().len()).map(Var::new) {
            product *= store.size(var) as f64;
            if product > 1e280 {
                bits += std::mem::replace(&mut product, 1.0).log2();
            }
        }
        bits + product.log2()
    }

    /// Returns the node's share of the weight that an average walk carries into its stratum.
    fn add_to_stratum(&mut self, room: f64, weight: Magnitude) -> f64 {
        let stratum = (room / STRATUM).ceil() as usize;
        if self.strata.len() <= stratum {
            self.strata.resize(stratum + 1, Magnitude::ZERO);
        }
        self.strata[stratum] = self.strata[stratum].plus(weight);
        weight.over(self.strata[stratum]) * (self.moments.count + 1) as f64
    }

    fn check(&mut self) -> Result<(), Status> {
        let (store, count) = (self.descent.store(), self.model.domains().len());
        let solution: Vec<_> = (0..count).map(|index| store.min(Var::new(index))).collect();
        self.violation = self.model.check(Givens::NONE, &solution).err();
        self.violation.as_ref().map_or(Ok(()), |_| Err(Status::WrongAnswer))
    }
}
