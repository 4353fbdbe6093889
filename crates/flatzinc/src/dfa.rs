//! The automaton of a `regular` constraint.

use arcwise_core::{Automaton, Constraint, Domain, Var};
use std::sync::Arc;

/// States and symbols are numbered from 1. State 0 rejects.
#[derive(Debug)]
pub(crate) struct Dfa {
    pub(crate) symbols: i64,
    /// A row of next states for each state.
    pub(crate) transitions: Arc<[i64]>,
    pub(crate) start: i64,
    pub(crate) accepting: Arc<Domain>,
}

impl Dfa {
    /// `None` unless the rows are whole, and each state mentioned has one.
    pub(crate) fn new(
        symbols: i64,
        transitions: &Arc<[i64]>,
        start: i64,
        accepting: &Arc<Domain>,
    ) -> Option<Self> {
        let dfa =
            Self { symbols, transitions: transitions.clone(), start, accepting: accepting.clone() };
        let is_valid = symbols > 0
            && transitions.len() as i64 % symbols == 0
            && (1..=dfa.states()).contains(&start)
            && transitions.iter().all(|state| (0..=dfa.states()).contains(state));
        is_valid.then_some(dfa)
    }

    pub(crate) fn states(&self) -> i64 {
        self.transitions.len() as i64 / self.symbols
    }

    /// The rule that it accepts `word`.
    pub(crate) fn accepts(self: Arc<Self>, word: Vec<Var>) -> impl Constraint {
        let (start, accepting) = (self.start, self.accepting.clone());
        let step = move |&state: &i64, _, symbol: i64| {
            let is_symbol = (1..=self.symbols).contains(&symbol);
            let cell = is_symbol.then(|| (state - 1) * self.symbols + symbol - 1)?;
            Some(self.transitions[cell as usize]).filter(|&next| next != 0)
        };
        Automaton::new(word, start, step, move |&state| accepting.contains(state))
    }
}
