//! The successors of some nodes make one cycle through all of them.

use arcwise_core::{
    AllDifferent, Clause, Conflict, Constraint, Domain, Element, Literal, NoRewrite, Propagator,
    Rewriter, Store, Table, Var,
};
use smallvec::{SmallVec, smallvec};

/// As in MiniZinc, no node is its own successor, so a single node is no circuit.
#[derive(Clone)]
pub struct Circuit {
    successors: Vec<Var>,
    first: i64,
}

impl Circuit {
    /// Nodes are numbered from `first`, and each value of each successor must be a node.
    pub fn new(successors: Vec<Var>, first: i64) -> Self {
        Self { successors, first }
    }

    fn node(&self, value: i64) -> usize {
        value.abs_diff(self.first) as usize
    }

    /// Stops each path of decided successors from closing before it has every node.
    fn forbid_short_cycles(&self, store: &mut Store) -> Result<(), Conflict> {
        let count = self.successors.len();
        let next: SmallVec<[_; 64]> =
            self.successors.iter().map(|&var| store.value(var).map(|it| self.node(it))).collect();
        let mut is_entered: SmallVec<[bool; 64]> = smallvec![false; count];
        for &node in next.iter().flatten() {
            if std::mem::replace(&mut is_entered[node], true) {
                return Err(Conflict);
            }
        }
        for start in (0..count).filter(|&node| !is_entered[node]) {
            let (mut end, mut length) = (start, 1);
            while let Some(node) = next[end] {
                (end, length) = (node, length + 1);
            }
            if length < count {
                store.remove(self.successors[end], self.first + start as i64)?;
            }
        }
        Ok(())
    }

    fn reaches_every_node(&self, store: &Store) -> bool {
        let mut is_reached: SmallVec<[bool; 64]> = smallvec![false; self.successors.len()];
        let mut missing = self.successors.len();
        let mut frontier: SmallVec<[usize; 64]> = smallvec![0];
        while missing > 0 {
            let Some(from) = frontier.pop() else { return false };
            for node in store.values(self.successors[from]).map(|value| self.node(value)) {
                if !std::mem::replace(&mut is_reached[node], true) {
                    missing -= 1;
                    frontier.push(node);
                }
            }
        }
        true
    }
}

impl Constraint for Circuit {
    fn scope(&self) -> &[Var] {
        &self.successors
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let follow = |&node: &usize| values.get(node).map(|&value| self.node(value));
        let mut walk = std::iter::successors(Some(0), follow).skip(1).take(values.len());
        values.is_empty()
            || values.len() > 1 && walk.position(|node| node == 0) == Some(values.len() - 1)
    }

    /// Numbers the nodes in the order of the cycle.
    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let count = self.successors.len() as i64;
        let places: Vec<_> = (0..count)
            .map(|node| rewriter.variable(if node == 0 { 0..=0 } else { 1..=count - 1 }))
            .collect();
        rewriter.add(AllDifferent::new(places.clone()));
        let nodes = self.first..self.first + count;
        for ((node, &successor), &place) in nodes.zip(&self.successors).zip(&places) {
            let next_place = rewriter.variable(0..=count - 1);
            let steps = (0..count).map(|place| [place, (place + 1) % count]);
            rewriter.add(Table::new([place, next_place], steps));
            rewriter
                .add(Element::new(places.clone(), successor, next_place).starting_at(self.first));
            rewriter.add(Clause::new([!Literal::equals(successor, node)]));
        }
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        Some(Box::new(self.clone()))
    }
}

impl Propagator for Circuit {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        self.forbid_short_cycles(store)?;
        if self.successors.len() != 1 && self.reaches_every_node(store) {
            Ok(())
        } else {
            Err(Conflict)
        }
    }
}
