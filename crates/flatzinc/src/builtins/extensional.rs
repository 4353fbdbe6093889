//! The constraints that list what they allow: tables and automata.

use super::Call;
use crate::dfa::Dfa;
use crate::draft::Value;
use crate::error::Cause;
use crate::rule::Kind;
use arcwise_core::{Relation, Var};
use std::sync::Arc;

/// Edges that the diagram of one `regular` may need. The core builds none larger.
const LARGEST_DIAGRAM: u64 = 1 << 22;

impl Call<'_> {
    pub(super) fn extensional(&mut self, name: &str, arguments: &[Value]) -> Result<bool, Cause> {
        match (name, arguments) {
            ("arcwise_table", [columns, cells]) => {
                let scope = self.vars(columns)?;
                self.table(scope, cells.integers()?)?;
            }
            ("arcwise_regular", [word, symbols, transitions, start, accepting]) => {
                let (transitions, accepting) = (transitions.integers()?, accepting.set()?);
                let dfa = Dfa::new(symbols.integer()?, transitions, start.integer()?, accepting);
                let word = self.vars(word)?;
                self.regular(word, dfa.ok_or(Cause::Expected("a well-formed automaton"))?)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn table(&mut self, scope: Vec<Var>, cells: &Arc<[i64]>) -> Result<(), Cause> {
        if scope.is_empty() || !cells.len().is_multiple_of(scope.len()) {
            return Err(Cause::Expected("at least one column, and whole rows"));
        }
        for (column, &var) in scope.iter().enumerate() {
            if self.draft.get(var).is_unbounded {
                let values = cells.iter().skip(column).step_by(scope.len());
                self.draft.restrict(var, &values.copied().collect());
            }
        }
        self.draft.add(Kind::Table(cells.clone()), scope);
        Ok(())
    }

    fn regular(&mut self, word: Vec<Var>, dfa: Dfa) -> Result<(), Cause> {
        word.iter().for_each(|&var| self.draft.restrict(var, &(1..=dfa.symbols).into()));
        let symbols: u64 = word.iter().map(|&var| self.draft.get(var).domain.size()).sum();
        if symbols.saturating_mul(dfa.states().unsigned_abs()) <= LARGEST_DIAGRAM {
            self.draft.add(Kind::Regular(Arc::new(dfa)), word);
            return Ok(());
        }
        // A variable for each state, looked up from the state and the symbol before it.
        let transitions = Value::Integers(dfa.transitions.clone());
        let mut state = self.draft.constant(dfa.start);
        self.by_domain = true;
        for symbol in word {
            let index = self.draft.variable(None);
            let scope = vec![state, symbol, index];
            self.sum(vec![dfa.symbols, 1, -1], scope, Relation::Equal, dfa.symbols);
            state = self.draft.variable(Some((1..=dfa.states()).into()));
            self.element(index, &transitions, state)?;
        }
        self.draft.restrict(state, &dfa.accepting);
        Ok(())
    }
}
