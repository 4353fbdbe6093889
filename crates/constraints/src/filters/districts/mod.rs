//! The chosen edges of a graph cut it into districts of one size, in each of which the values differ.
//!
//! Its reasons name only edges and values, so what is learnt holds however the districts are numbered.
//! A *piece* is what the chosen edges have joined so far, and a *room* what the others have not cut.

mod forest;

use super::Graph;
use crate::narrowing::{Filter, Narrowing, Reason};
use arcwise_core::engine::Atom;
use arcwise_core::{Conflict, Constraint, Domain, Propagator, Var};
use forest::{Exit, Forest};
use std::sync::Arc;

/// Each district has `size` nodes, no value twice, and no edge within it that is not chosen.
#[derive(Clone)]
pub struct Districts {
    graph: Arc<Graph>,
    /// The value of each node, and then for each edge 1 if it is chosen and 0 if not.
    scope: Vec<Var>,
    size: usize,
    largest: i64,
}

impl Districts {
    /// `values` has a variable from 1 to `largest`, at most 63, for each node of `graph`, and `chosen`
    /// a 0/1 variable for each edge. It has no rewrite, so it is for strategies that run its filter.
    pub fn new(
        graph: Arc<Graph>,
        [values, chosen]: [&[Var]; 2],
        size: usize,
        largest: i64,
    ) -> Self {
        Self { graph, scope: [values, chosen].concat(), size: size.max(1), largest }
    }
}

impl Constraint for Districts {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let forest = Forest::new(&self.graph, |edge| values[edge] == 1);
        forest.pieces().all(|piece| {
            let nodes = forest.nodes(piece);
            let held: Domain = nodes.iter().map(|&node| values[node]).collect();
            let mut inner = forest.exits(piece).filter(|exit| forest.piece_of(exit.far) == piece);
            [nodes.len(), held.size() as usize] == [self.size; 2]
                && inner.all(|exit| values[exit.edge] == 1)
        })
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        self.as_propagator()
    }
}

impl Filter for Districts {
    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let values: Vec<_> = self.scope.iter().map(|&var| store.value(var)).collect();
        let forest = Forest::new(&self.graph, |edge| values[edge] == Some(1));
        let taken_in = |piece| {
            let held = forest.nodes(piece).iter().filter_map(|&node| values[node]);
            held.fold(0, |all, value| all | 1 << (value & 63))
        };
        let taken = forest.pieces().map(taken_in).collect();
        let known = Known { rule: self, values, forest, taken };
        let mut walls = vec![None; known.taken.len()];
        for piece in known.forest.pieces() {
            let count = known.forest.nodes(piece).len();
            if count > self.size {
                return Err(store.fail(|r| known.cite(r, known.forest.tree(piece).take(self.size))));
            }
            if count > 1 {
                known.keep_values_apart(piece, store)?;
                known.close_inside(piece, &mut walls, store)?;
            }
            if count == self.size && count as i64 == self.largest {
                known.place_values(piece, store)?;
            }
            known.settle_border(piece, &walls, store)?;
        }
        known.fill_rooms(store)
    }
}

/// What is known at the start of one filtering.
struct Known<'a> {
    rule: &'a Districts,
    /// By entry of the scope.
    values: Vec<Option<i64>>,
    forest: Forest<'a>,
    /// By piece: the values that it holds.
    taken: Vec<u64>,
}

impl Known<'_> {
    /// What is known of some entries of the scope.
    fn cite<S: Narrowing>(&self, reason: &mut Reason<'_, S>, entries: impl Iterator<Item = usize>) {
        let atom = |entry: usize| Some(Atom::equals(self.rule.scope[entry], self.values[entry]?));
        reason.atoms.extend(entries.filter_map(atom));
    }

    /// The entries that put `value` in the piece of `node`.
    fn holder(&self, node: usize, value: i64) -> impl Iterator<Item = usize> {
        let mut nodes = self.forest.nodes(self.forest.piece_of(node)).iter().copied();
        let holder = nodes.find(|&other| self.values[other] == Some(value));
        holder.into_iter().flat_map(move |holder| self.forest.path(node, holder).chain([holder]))
    }

    fn keep_values_apart<S: Narrowing>(&self, piece: usize, store: &mut S) -> Result<(), Conflict> {
        let (scope, nodes) = (&self.rule.scope, self.forest.nodes(piece));
        let fixed = || nodes.iter().filter_map(|&node| Some((node, self.values[node]?)));
        let has_twins = fixed().count() > self.taken[piece].count_ones() as usize;
        for &node in nodes.iter().filter(|&&node| has_twins || self.values[node].is_none()) {
            for (other, value) in fixed().filter(|entry| entry.0 != node) {
                if store.contains(scope[node], value) {
                    let why = self.forest.path(node, other).chain([other]);
                    store.remove(scope[node], value, |r| self.cite(r, why))?;
                }
            }
        }
        Ok(())
    }

    /// Hidden singles, in a district that must hold every value.
    fn place_values<S: Narrowing>(&self, piece: usize, store: &mut S) -> Result<(), Conflict> {
        let vars = self.forest.nodes(piece).iter().map(|&node| self.rule.scope[node]);
        for value in (1..=self.rule.largest).filter(|value| self.taken[piece] >> value & 1 == 0) {
            let mut places = vars.clone().filter(|&var| store.contains(var, value));
            let (place, None) = (places.next(), places.next()) else { continue };
            let why = |r: &mut Reason<'_, S>| {
                self.cite(r, self.forest.tree(piece));
                vars.clone().filter(|&var| Some(var) != place).for_each(|var| r.lacks(var, value));
            };
            match place {
                Some(var) => store.assign(var, value, why)?,
                None => return Err(store.fail(why)),
            }
        }
        Ok(())
    }

    /// Chooses the edges within `piece`, and notes for each other piece an edge to it that is not chosen.
    fn close_inside<S: Narrowing>(
        &self,
        piece: usize,
        walls: &mut [Option<Exit>],
        store: &mut S,
    ) -> Result<(), Conflict> {
        self.forest.exits(piece).try_for_each(|exit @ Exit { edge, near, far }| {
            let other = self.forest.piece_of(far);
            if other == piece && self.values[edge] != Some(1) {
                store.assign(self.rule.scope[edge], 1, |r| {
                    self.cite(r, self.forest.path(near, far))
                })?;
            } else if self.values[edge] == Some(0) {
                walls[other] = Some(exit);
            }
            Ok(())
        })
    }

    /// Parts `piece` from those that it cannot join, and joins it to the last that it can.
    fn settle_border<S: Narrowing>(
        &self,
        piece: usize,
        walls: &[Option<Exit>],
        store: &mut S,
    ) -> Result<(), Conflict> {
        let (Districts { scope, size, .. }, forest) = (self.rule, &self.forest);
        let (count, mut way_out, mut has_choice) = (forest.nodes(piece).len(), None::<Exit>, false);
        forest.exits(piece).try_for_each(|exit| {
            let (other, flag) = (forest.piece_of(exit.far), scope[exit.edge]);
            if other == piece || self.values[exit.edge].is_some() {
                return Ok(());
            }
            has_choice |= way_out.replace(exit).is_some_and(|it| forest.piece_of(it.far) != other);
            let shared = self.taken[piece] & self.taken[other];
            if let Some(wall) = walls[other].filter(|wall| forest.piece_of(wall.near) == piece) {
                store.assign(flag, 0, |r| self.cite(r, forest.paths(exit, wall).chain([wall.edge])))
            } else if shared != 0 {
                let holder = |node| self.holder(node, shared.trailing_zeros().into());
                store.assign(flag, 0, |r| self.cite(r, holder(exit.near).chain(holder(exit.far))))
            } else if count + forest.nodes(other).len() > *size {
                store
                    .assign(flag, 0, |r| self.cite(r, forest.tree(piece).chain(forest.tree(other))))
            } else {
                Ok(())
            }
        })?;
        if count == *size || has_choice {
            return Ok(());
        }
        let Some(way_out) = way_out else {
            return Err(store.fail(|r| self.cite(r, forest.border(piece).map(|exit| exit.edge))));
        };
        store.assign(scope[way_out.edge], 1, |r| {
            for exit in forest.border(piece) {
                match self.values[exit.edge] {
                    Some(_) => self.cite(r, [exit.edge].into_iter()),
                    None => self.cite(r, forest.paths(way_out, exit)),
                }
            }
        })
    }

    /// A room holds a whole number of districts. If that is one, it has no wall within.
    fn fill_rooms<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let Districts { graph, scope, size, .. } = self.rule;
        let rooms = Forest::new(graph, |edge| self.values[edge] != Some(0));
        for room in rooms.pieces() {
            let why =
                |r: &mut Reason<'_, S>| self.cite(r, rooms.border(room).map(|exit| exit.edge));
            match rooms.nodes(room).len() {
                count if count % size != 0 => return Err(store.fail(why)),
                count if count == *size => (rooms.tree(room))
                    .filter(|&edge| self.values[edge].is_none())
                    .try_for_each(|edge| store.assign(scope[edge], 1, why))?,
                _ => {}
            }
        }
        Ok(())
    }
}
