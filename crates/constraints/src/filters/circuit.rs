//! The successors of some nodes make one cycle.

use crate::narrowing::{Filter, Narrowing, Reason};
use crate::rewriting::{any, in_time};
use arcwise_core::{
    AllDifferent, Clause, Conflict, Constraint, Domain, Element, Linear, Literal, NoRewrite,
    Propagator, Relation, Rewriter, Table, Var,
};
use smallvec::{SmallVec, smallvec};

type PerNode<T> = SmallVec<[T; 64]>;

/// One cycle through every node that is not its own successor.
#[derive(Clone)]
pub struct Cycle {
    successors: Vec<Var>,
    first: i64,
    may_skip: bool,
}

impl Cycle {
    /// Nodes are numbered from `first`, and the number after the last must fit in 64 bits. Unless
    /// it `may_skip` nodes, none is its own successor.
    pub fn new(successors: Vec<Var>, first: i64, may_skip: bool) -> Self {
        Self { successors, first, may_skip }
    }

    /// The number of the first node.
    pub fn first(&self) -> i64 {
        self.first
    }

    /// Whether the known `successors` could be part of a solution. Exact if all are known.
    pub(crate) fn admits(successors: &[Option<i64>], first: i64, may_skip: bool) -> bool {
        let count = successors.len();
        let (mut next, mut is_entered) = (vec![None; count], vec![false; count]);
        for (node, value) in successors.iter().enumerate() {
            let Some(value) = value else { continue };
            let target = value.checked_sub(first).and_then(|target| usize::try_from(target).ok());
            let Some(target) = target.filter(|&target| target < count) else { return false };
            if std::mem::replace(&mut is_entered[target], true) || target == node && !may_skip {
                return false;
            }
            next[node] = Some(target).filter(|&target| target != node);
        }
        // If the walk from one arc closes, it must have taken all the others.
        let arcs = if may_skip { next.iter().flatten().count() } else { count };
        next.iter().position(Option::is_some).is_none_or(|start| {
            let mut walk = std::iter::successors(next[start], |&node| next[node]);
            walk.position(|node| node == start).is_none_or(|steps| steps + 1 == arcs)
        })
    }

    fn node(&self, value: i64) -> usize {
        value.abs_diff(self.first) as usize
    }

    fn number(&self, node: usize) -> i64 {
        self.first + node as i64
    }

    fn is_required(&self, store: &impl Narrowing, node: usize) -> bool {
        !self.may_skip || !store.contains(self.successors[node], self.number(node))
    }

    fn explain_required(&self, reason: &mut Reason<'_, impl Narrowing>, node: usize) {
        if self.may_skip {
            reason.lacks(self.successors[node], self.number(node));
        }
    }

    /// Stops each path of decided successors from closing while a required node is outside it.
    fn forbid_short_cycles(&self, store: &mut impl Narrowing) -> Result<(), Conflict> {
        let count = self.successors.len();
        let next: PerNode<_> =
            self.successors.iter().map(|&var| store.value(var).map(|it| self.node(it))).collect();
        let mut previous: PerNode<Option<usize>> = smallvec![None; count];
        for (node, target) in next.iter().enumerate().filter_map(|(node, &to)| Some((node, to?))) {
            if let Some(other) = previous[target].replace(node) {
                let pair = [node, other].map(|node| self.successors[node]);
                return Err(store.fail(|r| pair.into_iter().for_each(|var| r.is_fixed(var))));
            }
        }
        let required: PerNode<bool> =
            (0..count).map(|node| self.is_required(store, node)).collect();
        let required_count = required.iter().filter(|&&is_required| is_required).count();
        for start in (0..count).filter(|&node| previous[node].is_none() && next[node].is_some()) {
            let path = std::iter::successors(Some(start), |&node| next[node]);
            let (end, inside) = path
                .clone()
                .fold((start, 0), |(_, sum), node| (node, sum + required[node] as usize));
            if inside < required_count {
                store.remove(self.successors[end], self.number(start), |r| {
                    let mut is_outside = required.clone();
                    for node in path {
                        is_outside[node] = false;
                        next[node].inspect(|_| r.is_fixed(self.successors[node]));
                    }
                    let outsider = is_outside.iter().position(|&is_outside| is_outside);
                    outsider.inspect(|&node| self.explain_required(r, node));
                })?;
            }
        }
        Ok(())
    }

    /// A node that cannot be reached from a required one is skipped.
    fn skip_unreachable(&self, store: &mut impl Narrowing) -> Result<(), Conflict> {
        let count = self.successors.len();
        let Some(root) = (0..count).find(|&node| self.is_required(store, node)) else {
            return Ok(());
        };
        let mut is_reached: PerNode<bool> = smallvec![false; count];
        is_reached[root] = true;
        let (mut missing, mut frontier): (_, PerNode<usize>) = (count - 1, smallvec![root]);
        while missing > 0
            && let Some(from) = frontier.pop()
        {
            for node in store.values(self.successors[from]).map(|value| self.node(value)) {
                if !std::mem::replace(&mut is_reached[node], true) {
                    missing -= 1;
                    frontier.push(node);
                }
            }
        }
        let outside = (0..count).filter(|&node| !is_reached[node]);
        outside.clone().try_for_each(|node| {
            store.assign(self.successors[node], self.number(node), |r| {
                self.explain_required(r, root);
                for from in (0..count).filter(|&from| is_reached[from]) {
                    outside.clone().for_each(|to| r.lacks(self.successors[from], self.number(to)));
                }
            })
        })
    }

    /// Numbers the nodes in the order of the cycle.
    fn number_all(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let count = self.successors.len() as i64;
        let places: Vec<_> = (0..count)
            .map(|node| rewriter.variable(if node == 0 { 0..=0 } else { 1..=count - 1 }))
            .collect();
        rewriter.add(AllDifferent::new(places.clone()));
        for (node, &successor) in self.successors.iter().enumerate() {
            let next_place = self.next_place(rewriter, &places, node)?;
            let steps = (0..count).map(|place| [place, (place + 1) % count]);
            rewriter.add(Table::new([places[node], next_place], steps));
            rewriter.add(Clause::new([!Literal::equals(successor, self.number(node))]));
        }
        Ok(())
    }

    /// Likewise from the first node that is visited. It and the skipped nodes have the place 0.
    fn number_visited(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let count = self.successors.len() as i64;
        let places: Vec<_> = (0..count).map(|_| rewriter.variable(0..=count - 1)).collect();
        let mut visited = Vec::new();
        for (node, (&successor, &place)) in self.successors.iter().zip(&places).enumerate() {
            let (is_skipped, is_zero) =
                (Literal::equals(successor, self.number(node)), Literal::equals(place, 0));
            let follows_one = any(rewriter, &visited);
            visited = vec![follows_one, !is_skipped];
            rewriter.add(Clause::new([!is_skipped, is_zero]));
            rewriter.add(Clause::new([follows_one, is_zero]));
            rewriter.add(Clause::new([!is_zero, is_skipped, !follows_one]));
            let next_place = self.next_place(rewriter, &places, node)?;
            let step = Linear::new([(1, next_place), (-1, place)], Relation::Equal, 1);
            rewriter.add(step.only_if(!Literal::equals(next_place, 0)));
        }
        rewriter.add(AllDifferent::new(self.successors.clone()));
        Ok(())
    }

    /// A new variable for the place of the successor of `node`.
    fn next_place(
        &self,
        rewriter: &mut Rewriter,
        places: &[Var],
        node: usize,
    ) -> Result<Var, NoRewrite> {
        let next_place = rewriter.variable(0..=places.len() as i64 - 1);
        let lookup = Element::new(places.iter().copied(), self.successors[node], next_place);
        rewriter.add(lookup.starting_at(self.first));
        in_time(rewriter).map(|()| next_place)
    }
}

impl Constraint for Cycle {
    fn scope(&self) -> &[Var] {
        &self.successors
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let values: PerNode<_> = values.iter().copied().map(Some).collect();
        Self::admits(&values, self.first, self.may_skip)
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        if self.may_skip { self.number_visited(rewriter) } else { self.number_all(rewriter) }
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        self.as_propagator()
    }
}

impl Filter for Cycle {
    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        for (node, &successor) in self.successors.iter().enumerate() {
            store.set_min(successor, self.first, |_| {})?;
            store.set_max(successor, self.number(self.successors.len() - 1), |_| {})?;
            if !self.may_skip {
                store.remove(successor, self.number(node), |_| {})?;
            }
        }
        self.forbid_short_cycles(store)?;
        self.skip_unreachable(store)
    }
}
