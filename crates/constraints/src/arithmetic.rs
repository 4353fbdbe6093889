//! One variable is the product, quotient, remainder or power of two others.

use super::Operation;
use super::filtering::{Supports, retain};
use crate::interval::Interval;
use arcwise_core::{
    Conflict, Constraint, Domain, NoRewrite, Propagator, Rewriter, Store, Table, Var,
};

const LARGEST_TABLE: u64 = 1 << 18;

/// With one operand known, the other is filtered value by value if it has at most this many.
const MOST_TRIED: u64 = 256;

#[derive(Clone)]
pub struct Arithmetic {
    operation: Operation,
    /// The two operands, then the result.
    scope: [Var; 3],
}

impl Arithmetic {
    pub fn new(operation: Operation, scope: [Var; 3]) -> Self {
        Self { operation, scope }
    }

    /// Whether the result jumps about, so that bounds say little.
    fn is_erratic(&self) -> bool {
        matches!(self.operation, Operation::Remainder | Operation::Power)
    }

    /// Keeps the values of `open` for which `result_of` gives a possible result, and those results.
    fn filter(
        &self,
        store: &mut Store,
        open: Var,
        result_of: impl Fn(i64) -> Option<i64>,
    ) -> Result<(), Conflict> {
        let result = self.scope[2];
        let mut results = Supports::new(store, result);
        retain(store, open, |store, value| {
            let reached = result_of(value).filter(|&reached| store.contains(result, reached));
            reached.inspect(|&reached| results.mark(reached)).is_some()
        })?;
        results.impose(store)
    }
}

impl Constraint for Arithmetic {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.operation.apply(values[0], values[1]) == Some(values[2])
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let [left, right, _] = self.scope.map(|var| rewriter.domain(var));
        let row = |a, b| Some([a, b, self.operation.apply(a, b)?]);
        let is_unary = self.scope[0] == self.scope[1];
        let pairs = left.size().saturating_mul(if is_unary { 1 } else { right.size().max(1) });
        if pairs > LARGEST_TABLE {
            return Err(NoRewrite);
        }
        let rows: Vec<_> = if is_unary {
            left.iter().filter_map(|a| row(a, a)).collect()
        } else {
            left.iter().flat_map(|a| right.iter().filter_map(move |b| row(a, b))).collect()
        };
        rewriter.add(Table::new(self.scope, rows));
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        Some(Box::new(self.clone()))
    }
}

impl Propagator for Arithmetic {
    fn reads_only_bounds(&self) -> bool {
        !self.is_erratic()
    }

    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let (operation, [left, right, result]) = (self.operation, self.scope);
        let is_erratic = self.is_erratic();
        match (store.value(left), store.value(right)) {
            (Some(a), Some(b)) => store.assign(result, operation.apply(a, b).ok_or(Conflict)?),
            (Some(a), None) if is_erratic && store.size(right) <= MOST_TRIED => {
                self.filter(store, right, |b| operation.apply(a, b))
            }
            (None, Some(b)) if is_erratic && store.size(left) <= MOST_TRIED => {
                self.filter(store, left, |a| operation.apply(a, b))
            }
            _ => {
                let bounds = [
                    Interval::of(store, left),
                    Interval::of(store, right),
                    Interval::of(store, result),
                ];
                let [to_left, to_right, to_result] = operation.narrow(bounds);
                to_left.impose(store, left)?;
                to_right.impose(store, right)?;
                to_result.impose(store, result)
            }
        }
    }
}
