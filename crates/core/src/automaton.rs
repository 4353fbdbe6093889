//! A constraint from a state machine.

use crate::{Constraint, NoRewrite, Rewriter, Var};
use std::hash::Hash;

/// A rule that reads its scope from first to last, carrying a state. It suits long rules, because
/// it lowers to a decision diagram whose size follows the number of states.
pub struct Automaton<State, Step, Accept> {
    scope: Vec<Var>,
    start: State,
    step: Step,
    accept: Accept,
}

impl<State, Step, Accept> Automaton<State, Step, Accept>
where
    State: Clone,
    Step: Fn(&State, usize, i64) -> Option<State>,
    Accept: Fn(&State) -> bool,
{
    /// `step(state, position, value)` gives the next state, or `None` to reject. The rule holds
    /// if `accept` is true of the last state.
    pub fn new(
        scope: impl IntoIterator<Item = Var>,
        start: State,
        step: Step,
        accept: Accept,
    ) -> Self {
        Self { scope: scope.into_iter().collect(), start, step, accept }
    }

    fn run(&self, values: impl Iterator<Item = i64>) -> Option<State> {
        values.enumerate().try_fold(self.start.clone(), |state, (position, value)| {
            (self.step)(&state, position, value)
        })
    }
}

impl<State, Step, Accept> Constraint for Automaton<State, Step, Accept>
where
    State: Clone + Eq + Hash + Send + Sync + 'static,
    Step: Fn(&State, usize, i64) -> Option<State> + Send + Sync + 'static,
    Accept: Fn(&State) -> bool + Send + Sync + 'static,
{
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.run(values.iter().copied()).is_some_and(|state| (self.accept)(&state))
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        self.run(values.iter().map_while(|value| *value)).is_some()
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        rewriter.add_automaton(&self.scope, self.start.clone(), &self.step, &self.accept)
    }
}
