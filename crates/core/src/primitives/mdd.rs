//! A layered decision diagram over a scope.

use super::Primitive;
use super::diagram::{Layer, unroll};
use crate::{Clause, Constraint, Deadline, Domain, NoRewrite, Rewriter, Var};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The values of the scope spell a path through a multi-valued decision diagram.
///
/// The diagram is deterministic and reduced: a solution has one path, and every edge lies on the
/// path of some solution. Cloning shares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mdd {
    scope: Vec<Var>,
    layers: Arc<[Layer]>,
    has_path: bool,
}

impl Mdd {
    /// Unrolls a state machine, as [`Automaton`](crate::Automaton) describes it, over `scope`.
    /// `domains` is indexed by [`Var::index`]. Fails past about four million steps, or at the
    /// deadline.
    pub fn build<State: Clone + Eq + Hash>(
        scope: &[Var],
        domains: &[Domain],
        start: State,
        step: impl FnMut(&State, usize, i64) -> Option<State>,
        accept: impl FnMut(&State) -> bool,
        deadline: Deadline,
    ) -> Result<Self, NoRewrite> {
        let any_value = |_: &State, _| i64::MIN..=i64::MAX;
        Self::build_within(scope, domains, start, any_value, step, accept, deadline)
    }

    /// As [`build`](Self::build), but a state rejects the values outside its `window` unasked.
    pub(crate) fn build_within<State: Clone + Eq + Hash>(
        scope: &[Var],
        domains: &[Domain],
        start: State,
        window: impl Fn(&State, usize) -> RangeInclusive<i64>,
        step: impl FnMut(&State, usize, i64) -> Option<State>,
        accept: impl FnMut(&State) -> bool,
        deadline: Deadline,
    ) -> Result<Self, NoRewrite> {
        let domains: Option<Vec<_>> = scope.iter().map(|var| domains.get(var.index())).collect();
        let domains = domains.ok_or(NoRewrite)?.into_iter();
        let (layers, has_path) =
            unroll(domains, start, window, step, accept, deadline).ok_or(NoRewrite)?;
        Ok(Self { scope: scope.to_vec(), layers: layers.into(), has_path })
    }

    /// The same diagram over other variables, or `None` if their number differs.
    pub fn on(&self, scope: &[Var]) -> Option<Self> {
        (scope.len() == self.scope.len()).then(|| Self { scope: scope.to_vec(), ..self.clone() })
    }

    /// One layer for each entry of the scope. Paths start at node 0 of the first.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    fn spells_path(&self, values: impl Iterator<Item = i64>) -> bool {
        let mut steps = self.layers.iter().zip(values);
        self.has_path
            && steps.try_fold(0, |node, (layer, value)| layer.follow(node, value)).is_some()
    }
}

impl Constraint for Mdd {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.spells_path(values.iter().copied())
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        self.spells_path(values.iter().map_while(|value| *value))
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        if !self.has_path {
            rewriter.add(Clause::new([]));
        } else if !self.scope.is_empty() {
            let scope = rewriter.without_repeats(&self.scope);
            rewriter.push(Primitive::Mdd(Self { scope, ..self.clone() }));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_with_the_same_future_are_merged() {
        let domains = vec![Domain::from(0..=9); 4];
        let scope: Vec<Var> = (0..4).map(Var::new).collect();
        let add = |sum: &i64, _, value| Some(sum + value);
        let even =
            Mdd::build(&scope, &domains, 0, add, |sum| sum % 2 == 0, Deadline::NEVER).unwrap();
        assert_eq!(even.layers().iter().map(Layer::node_count).collect::<Vec<_>>(), [1, 2, 2, 2]);
        assert!(even.is_satisfied(&[1, 2, 3, 4]) && !even.is_satisfied(&[1, 2, 3, 5]));
    }

    #[test]
    fn a_wide_domain_is_refused_at_once() {
        let wide = [Domain::from(0..=i64::MAX)];
        let built =
            Mdd::build(&[Var::new(0)], &wide, (), |_, _, _| None, |_| true, Deadline::NEVER);
        assert_eq!(built, Err(NoRewrite));
    }
}
