//! What to branch on: the user's brancher, then hints, then the built-in heuristics.

use super::Tree;
use crate::Decision;
use crate::search::bound::Bound;
use crate::search::nogoods::Step;
use arcwise_core::engine::{Atom, choose_value, choose_variable};
use arcwise_core::{Objective, ValueOrder, Var};
use rand::RngExt;

/// When a value of a larger domain fails, the domain is halved before the next is tried.
const LARGEST_ENUMERATED: u64 = 128;

impl Tree<'_> {
    /// The next decision, or `None` if every variable is fixed.
    pub(super) fn decide(&mut self) -> Option<Atom> {
        let store = &self.engine.store;
        if let Some(brancher) = &mut self.brancher
            && let Some(decision) =
                brancher.decide(store, &self.model_variables).map(Decision::atom)
            && self.is_known(decision.var)
            && decision.truth(store).is_none()
        {
            return Some(decision);
        }
        if let Some((hint, variables)) = self.scan_start.hinted.advance(&self.plan.hints, store) {
            let degree = |var| self.activity.degree(var);
            let weight = |var| self.activity.weight(var);
            let var = choose_variable(hint.variable_order(), variables, store, degree, weight);
            let random_below = |size| self.random.random_range(0..size);
            return Some(choose_value(hint.value_order(), var, store, random_below));
        }
        if self.frames.is_empty()
            && let Some(probe) = self.bound.as_ref().and_then(|bound| bound.probe(store))
        {
            return Some(probe);
        }
        let placed = self.activity.set_aside(store, &mut self.scan_start.fixed);
        if let Some(placements) = &mut self.placements {
            placements.acquit(placed, store);
        }
        // Some models want only their primary variables decided, and some the others. Restarts
        // take turns.
        if self.is_free
            && self.counters.restarts.is_multiple_of(2)
            && let Some(primary) = self.activity.choose_among(&self.plan.primary, store)
        {
            return Some(self.first_try(primary));
        }
        let fixed = self.scan_start.fixed;
        let favourite = || self.activity.choose(store, fixed);
        if let Some(placements) = &mut self.placements
            && (placements.covers_all() || placements.covers(favourite()?))
            && let Some(placement) = placements.choose(self.activity.lately_open(fixed), store)
        {
            return Some(placement);
        }
        let var = favourite()?;
        Some(self.first_try(var))
    }

    /// The built-in choice of value.
    fn first_try(&mut self, var: Var) -> Atom {
        let store = &self.engine.store;
        let objective = self.bound.as_ref().map(Bound::objective);
        let is_large = store.size(var) > LARGEST_ENUMERATED;
        let fresh = self.series.as_ref().and_then(|series| series.fresh_value(var, store));
        let preferred = fresh.unwrap_or_else(|| match objective {
            Some(Objective::Minimize(goal)) if goal == var => store.min(var),
            Some(Objective::Maximize(goal)) if goal == var => store.max(var),
            Some(_)
                if self
                    .solution
                    .get(var.index())
                    .is_some_and(|&best| store.contains(var, best)) =>
            {
                self.solution[var.index()]
            }
            // Taking an option rules out the rest of its group, where leaving it rules out nothing.
            None if self.plan.is_option.get(var.index()) == Some(&true) => store.max(var),
            _ if is_large => store.at_least(var, 0).unwrap_or(store.max(var)),
            _ => store.min(var),
        });
        let has_just_failed = |step: &Step| step.is_refuted && step.decision.var == var;
        if is_large && self.branch.last().is_some_and(has_just_failed) {
            let is_low = preferred.abs_diff(store.min(var)) <= preferred.abs_diff(store.max(var));
            let half = if is_low { ValueOrder::LowerHalf } else { ValueOrder::UpperHalf };
            return choose_value(half, var, store, |_| 0);
        }
        Atom::equals(var, preferred)
    }
}
