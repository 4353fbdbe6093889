//! The chosen nodes of a graph are in one piece.

mod graph;

pub use graph::Graph;

use crate::expression::{Condition, Operand, all_of, any_of, if_then_else, minimum, sum};
use crate::narrowing::{Filter, Narrowing, Reason};
use arcwise_core::engine::Atom;
use arcwise_core::{
    Conflict, Constraint, Domain, Expr, Literal, NoRewrite, Propagator, Rewriter, Var,
};
use graph::{Choices, FAR};
use std::cell::LazyCell;
use std::cmp::Ordering;
use std::sync::Arc;

/// At least one node is chosen, and paths of chosen nodes and edges join them all.
#[derive(Clone)]
pub struct Connectivity {
    graph: Arc<Graph>,
    chosen: Vec<Literal>,
    scope: Vec<Var>,
    size: Option<usize>,
}

impl Connectivity {
    /// `chosen` has a literal for each node, and then for each edge unless all may be used.
    /// `size` is how many nodes are chosen.
    pub fn new(graph: Arc<Graph>, chosen: Vec<Literal>, size: Option<usize>) -> Self {
        Self { graph, scope: chosen.iter().map(|it| it.var()).collect(), chosen, size }
    }

    fn atom(&self, part: usize, is_chosen: bool) -> Atom {
        Atom::from(if is_chosen { self.chosen[part] } else { !self.chosen[part] })
    }

    /// What is known of `parts`.
    fn cite<S: Narrowing>(
        &self,
        reason: &mut Reason<'_, S>,
        choices: &Choices,
        parts: impl IntoIterator<Item = usize>,
    ) {
        let known = parts.into_iter().filter_map(|part| Some(self.atom(part, choices[part]?)));
        reason.atoms.extend(known);
    }

    /// The rejected parts around all that `start` can reach without `blocked`.
    fn fence(&self, choices: &Choices, start: usize, blocked: Option<usize>) -> Vec<usize> {
        self.graph.fence(choices, &self.graph.costs(choices, start, blocked, FAR), FAR)
    }

    /// Keeps to the nodes that a path from each chosen one can reach with those left to choose.
    /// Gives whether the chosen ones are joined already.
    fn keep_near<S: Narrowing>(
        &self,
        choices: &Choices,
        size: usize,
        store: &mut S,
    ) -> Result<bool, Conflict> {
        let nodes = 0..self.graph.node_count();
        let chosen: Vec<_> = nodes.clone().filter(|&node| choices[node] == Some(true)).collect();
        let Some(left) = size.checked_sub(chosen.len()) else {
            return Err(store.fail(|r| self.cite(r, choices, chosen[..=size].iter().copied())));
        };
        let (mut starts, mut pieces) = (chosen.clone(), 0);
        while let Some(start) = starts.pop() {
            let costs = self.graph.costs(choices, start, None, left);
            starts.retain(|&other| costs[other] > 0);
            pieces += 1;
            // Rejected edges matter up to the last node of a path, and rejected nodes before it.
            let limit = left + usize::from(choices.len() > costs.len());
            let fence = LazyCell::new(|| self.graph.fence(choices, &costs, limit));
            let steps =
                LazyCell::new(|| self.graph.costs(&vec![None; costs.len()], start, None, size));
            let relaxed =
                LazyCell::new(|| choices.iter().map(|it| it.filter(|&it| it)).collect::<Vec<_>>());
            for node in nodes.clone().filter(|&it| costs[it] > left && choices[it] != Some(false)) {
                store.enforce(self.atom(node, false), |r| {
                    if steps[node] >= size {
                        return self.cite(r, choices, [start]);
                    }
                    // Only the parts that a short enough path would have to cross.
                    let spare = left.saturating_sub(choices[node].is_none().into());
                    let back = self.graph.costs(&relaxed, node, None, spare + 1);
                    let matters = |&part: &usize| {
                        let exits = || self.graph.exits(part).iter();
                        part >= costs.len()
                            || exits().any(|it| costs[it.0].saturating_add(back[part]) <= spare)
                    };
                    self.cite(
                        r,
                        choices,
                        chosen.iter().copied().chain(fence.iter().copied().filter(matters)),
                    );
                })?;
            }
            let why = |r: &mut Reason<'_, S>| {
                self.cite(r, choices, chosen.iter().chain(&*fence).copied())
            };
            let mut near = nodes.clone().filter(|&node| costs[node] <= left);
            match near.clone().count().cmp(&size) {
                Ordering::Less => return Err(store.fail(why)),
                Ordering::Equal => {
                    near.try_for_each(|it| store.enforce(self.atom(it, true), why))?
                }
                Ordering::Greater => {}
            }
        }
        Ok(pieces == 1 && choices.len() == nodes.len())
    }

    /// Rejects the nodes that no path from `root` reaches.
    fn keep_reachable<S: Narrowing>(
        &self,
        choices: &Choices,
        root: usize,
        store: &mut S,
    ) -> Result<(), Conflict> {
        let costs = self.graph.costs(choices, root, None, FAR);
        let inner = LazyCell::new(|| self.graph.fence(choices, &costs, FAR));
        let mut cut_off =
            (0..costs.len()).filter(|&it| costs[it] == FAR && choices[it] != Some(false));
        cut_off.try_for_each(|node| {
            store.enforce(self.atom(node, false), |r| {
                let outer = self.fence(choices, node, None);
                let shorter = if inner.len() < outer.len() { &*inner } else { &outer };
                self.cite(r, choices, shorter.iter().copied().chain([root]));
            })
        })
    }
}

impl Constraint for Connectivity {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.is_possible(&values.iter().copied().map(Some).collect::<Vec<_>>())
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        let choices = self.chosen.iter().zip(values).map(|(it, value)| value.map(|v| it.holds(v)));
        self.graph.admits(&choices.collect::<Vec<_>>(), self.size)
    }

    /// Each chosen node gets its distance from the first, which the choices determine.
    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let count = self.graph.node_count();
        let is_chosen = |part: usize| match self.chosen.get(part) {
            Some(it) if it.is_positive() => it.var().equals(it.value()),
            Some(it) => it.var().differs_from(it.value()),
            None => all_of([]),
        };
        let nodes: Vec<Condition> = (0..count).map(is_chosen).collect();
        let far = self.size.unwrap_or(count).min(count) as i64;
        let distances: Vec<Var> = (0..count).map(|_| rewriter.variable(0..=far)).collect();
        let (mut parts, mut follows_another) = (Vec::new(), any_of([]));
        for (node, is_in) in nodes.iter().enumerate() {
            let through = |&(next, edge): &(usize, usize)| match edge < self.chosen.len() {
                true => if_then_else(is_chosen(edge), distances[next], far),
                false => distances[next].into(),
            };
            let nearest =
                minimum(self.graph.exits(node).iter().map(through).chain([Expr::from(far)]));
            let distance = if_then_else(follows_another.clone(), nearest + 1, 0);
            parts.push(is_in.clone().implies(distances[node].equals(distance)));
            parts.push(distances[node].less_than(far).equals(is_in));
            follows_another = any_of([follows_another, is_in.clone()]);
        }
        parts.extend(self.size.map(|size| sum(nodes).equals(size.min(count + 1) as i64)));
        all_of(parts.into_iter().chain([follows_another])).rewrite(rewriter)
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        self.as_propagator()
    }
}

impl Filter for Connectivity {
    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let choices: Vec<_> = self.chosen.iter().map(|&it| Atom::from(it).truth(store)).collect();
        let (nodes, choices) = (0..self.graph.node_count(), &choices[..]);
        let Some(root) = nodes.clone().find(|&node| choices[node] == Some(true)) else {
            let possible = nodes.clone().filter(|&node| choices[node].is_none()).count();
            return match possible < self.size.unwrap_or(1).max(1) {
                true => Err(store.fail(|r| self.cite(r, choices, nodes))),
                false => Ok(()),
            };
        };
        match self.size {
            Some(size) if self.keep_near(choices, size, store)? => return Ok(()),
            Some(_) => {}
            None => self.keep_reachable(choices, root, store)?,
        }
        self.graph.cuts(choices, root).into_iter().try_for_each(|(part, beyond)| {
            store.enforce(self.atom(part, true), |r| {
                let fence = self.fence(choices, beyond, Some(part));
                self.cite(r, choices, fence.into_iter().chain([root, beyond]));
            })
        })
    }
}
