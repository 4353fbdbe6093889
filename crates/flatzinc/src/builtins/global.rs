//! The global constraints that the solver library declares.

use super::Call;
use crate::dfa::Dfa;
use crate::draft::Value;
use crate::error::Cause;
use crate::rule::Kind;
use arcwise_core::{Domain, Relation, Var};
use std::sync::Arc;

/// Edges that the diagram of one `regular` may need. The core builds none larger. Tests use a
/// limit that small automata pass.
const LARGEST_DIAGRAM: u64 = if cfg!(test) { 16 } else { 1 << 22 };

impl Call<'_> {
    pub(super) fn global(&mut self, name: &str, arguments: &[Value]) -> Result<bool, Cause> {
        match (name, arguments) {
            ("fzn_all_different_int" | "all_different_int", [array]) => {
                let scope = self.vars(array)?;
                self.draft.add(Kind::AllDifferent, scope);
            }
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
            ("arcwise_count", [array, value, count]) => {
                let mut scope = vec![self.var(count)?];
                scope.extend(self.vars(array)?);
                self.draft.restrict(scope[0], &(0..=scope.len() as i64 - 1).into());
                self.draft.add(Kind::Count(value.integer()?), scope);
            }
            ("arcwise_circuit", [successors, first]) => {
                let (scope, first) = (self.vars(successors)?, first.integer()?);
                let end = first.checked_add(scope.len() as i64);
                let end = end.ok_or(Cause::Expected("node numbers that fit in 64 bits"))?;
                let nodes = Domain::from_ranges((first < end).then(|| first..=end - 1));
                scope.iter().for_each(|&var| self.draft.restrict(var, &nodes));
                self.draft.add(Kind::AllDifferent, scope.clone());
                self.draft.add(Kind::Circuit(first), scope);
            }
            ("arcwise_cumulative", [starts, durations, demands, capacity]) => {
                let mut scope = self.tasks(starts, &[durations, demands])?;
                let capacity = self.var(capacity)?;
                if !scope.is_empty() {
                    scope.push(capacity);
                    self.draft.add(Kind::Cumulative, scope);
                }
            }
            ("arcwise_disjunctive", [starts, durations]) => {
                let scope = self.tasks(starts, &[durations])?;
                self.draft.add(Kind::Disjunctive, scope);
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

    /// The starts and then each of `amounts`, whose entries may not be negative.
    fn tasks(&mut self, starts: &Value, amounts: &[&Value]) -> Result<Vec<Var>, Cause> {
        let mut scope = self.vars(starts)?;
        let count = scope.len();
        for array in amounts {
            let array = self.vars(array)?;
            Cause::unless_length(count as i128, array.len())?;
            array.iter().for_each(|&var| self.sum(vec![1], vec![var], Relation::AtLeast, 0));
            scope.extend(array);
        }
        Ok(scope)
    }
}
