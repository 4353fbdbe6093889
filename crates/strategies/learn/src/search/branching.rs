//! Chooses the next decision.

use super::Session;
use crate::engine::Engine;
use crate::fact::{Fact, Lit};
use crate::trail::Meaning;
use crate::variables::Variable;
use arcwise_core::engine::{choose_value, choose_variable};
use arcwise_core::{ValueOrder, Var, VariableOrder};
use rand::RngExt;

/// With no hint, a domain that spans more than this is halved, not tried value by value.
const WIDEST_ENUMERATED: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Branching {
    /// As the model's hints say.
    Hints,
    /// On the literal of the most recent conflicts, towards the best solution.
    Activity,
    /// Likewise, but towards the values last tried.
    Straying,
    /// As `Activity`, inside a neighbourhood of the best solution.
    Repair,
    /// Where the linear relaxation is fractional, and towards its solution.
    Relaxed,
}

/// The assumptions before this point hold, and the hinted variables before it are fixed.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub assumption: usize,
    /// How many values of the warm start are taken or impossible.
    pub warm: usize,
    hint: usize,
    position: usize,
    /// A chosen value that has no literal, and has so far only been made its variable's least.
    unfinished: Option<(Var, i64)>,
}

impl Session<'_> {
    /// `None` if every variable is fixed.
    pub(super) fn branch(&mut self, branching: Branching, cursor: &mut Cursor) -> Option<Fact> {
        if let Some(decision) = self.follow_relaxation(branching) {
            return Some(decision);
        }
        let active = if branching == Branching::Hints { None } else { self.most_active(branching) };
        active.or_else(|| self.follow_hints(branching, cursor))
    }

    fn most_active(&mut self, branching: Branching) -> Option<Fact> {
        let Engine { trail, order, .. } = &mut self.engine;
        let is_open = |var| {
            trail.is_open(Lit::of(var, true)) && !matches!(trail.meaning(var), Meaning::Retired)
        };
        let var = order.best(is_open)?;
        let guide = self.incumbent.as_ref().filter(|_| branching != Branching::Straying);
        let guide = guide.and_then(|incumbent| incumbent.truth(var, trail.meaning(var)));
        Some(Fact::Lit(Lit::of(var, guide.unwrap_or(order.phases[var]))))
    }

    /// The plan's hints end with one for all the variables, which has no order of values.
    fn follow_hints(&mut self, branching: Branching, cursor: &mut Cursor) -> Option<Fact> {
        let reading = self.engine.reading();
        if let Some((var, value)) = cursor.unfinished.take()
            && reading.min(var) == value
            && !reading.is_fixed(var)
        {
            return Some(reading.towards(var, value));
        }
        let (hint, variables) = loop {
            let hint = self.plan.hints.get(cursor.hint)?;
            let rest = &hint.variables[cursor.position..];
            if let Some(fixed) = rest.iter().position(|&var| !reading.is_fixed(var)) {
                cursor.position += fixed;
                break (hint, &rest[fixed..]);
            }
            (cursor.hint, cursor.position) = (cursor.hint + 1, 0);
        };
        let var = self.choose_variable(hint.variable_order, variables);
        self.engine.work +=
            if hint.variable_order == VariableOrder::Listed { 4 } else { variables.len() as u64 };
        let best = self
            .incumbent
            .as_ref()
            .and_then(|incumbent| incumbent.values.get(var.index()).copied());
        let reading = self.engine.reading();
        let best = best.filter(|&value| reading.contains(var, value));
        Some(match (hint.value_order, best) {
            (_, Some(best)) if branching != Branching::Hints || hint.value_order.is_none() => {
                reading.towards(var, best)
            }
            (Some(order), _) => self.choose_value(order, var, cursor),
            (None, _) => self.first_try(var),
        })
    }

    /// The first of `variables` is open.
    fn choose_variable(&self, order: VariableOrder, variables: &[Var]) -> Var {
        // Conflicts have modes of their own, and give no weights.
        let is_weighted = order == VariableOrder::ConflictWeighted;
        let order = if is_weighted { VariableOrder::FewestValues } else { order };
        let degree = |var: Var| self.plan.degrees[var.index()];
        choose_variable(order, variables, &self.engine.reading(), degree, |_| 1.0)
    }

    fn choose_value(&mut self, order: ValueOrder, var: Var, cursor: &mut Cursor) -> Fact {
        let reading = self.engine.reading();
        let atom = choose_value(order, var, &reading, |size| self.random.random_range(0..size));
        match order {
            ValueOrder::LowerHalf => reading.term(var).at_most(atom.high),
            ValueOrder::UpperHalf => reading.term(var).at_least(atom.low),
            _ => {
                let decision = reading.towards(var, atom.low);
                let is_half = matches!(decision, Fact::AtLeast(..)) && reading.min(var) < atom.low;
                cursor.unfinished = is_half.then_some((var, atom.low));
                decision
            }
        }
    }

    /// The best value of the objective, and of any other variable the one nearest to zero.
    fn first_try(&self, var: Var) -> Fact {
        let reading = self.engine.reading();
        let (min, max) = (reading.min(var), reading.max(var));
        let is_wide = max.abs_diff(min) > WIDEST_ENUMERATED;
        let has_backtracked = self.conflicts > 0 || !self.flipped.is_empty();
        let value = match self.objective {
            Some(objective) if objective.var() == var => objective.better_of(min, max),
            _ if is_wide => reading.at_least(var, 0).unwrap_or(max),
            _ => min,
        };
        match reading.variables[var.index()] {
            Variable::Bounded(term)
                if is_wide && has_backtracked && (value == min || value == max) =>
            {
                let mean = min.wrapping_add_unsigned(max.abs_diff(min) / 2);
                if value == min { term.at_most(mean) } else { term.at_least(mean + 1) }
            }
            _ => reading.towards(var, value),
        }
    }
}
