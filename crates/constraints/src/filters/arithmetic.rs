//! One variable is the product, quotient, remainder or power of two others.

use super::supports::{Supports, retain};
use crate::interval::Interval;
use crate::narrowing::{Filter, Narrowing, Reason};
use crate::operation::{Bounds, Operation};
use arcwise_core::engine::Atom;
use arcwise_core::{Conflict, Constraint, Domain, NoRewrite, Propagator, Rewriter, Table, Var};

const LARGEST_TABLE: u64 = 1 << 18;

/// With one operand known, the other is filtered value by value if it has at most this many.
const MOST_TRIED: u64 = 256;

/// The result of an [`Operation`].
#[derive(Clone)]
pub struct Arithmetic {
    operation: Operation,
    /// The two operands, then the result.
    scope: [Var; 3],
}

impl Arithmetic {
    /// `scope` is the two operands, then the result.
    pub fn new(operation: Operation, scope: [Var; 3]) -> Self {
        Self { operation, scope }
    }

    /// The function of the operands.
    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// Whether the result jumps about, so that bounds say little.
    fn is_erratic(&self) -> bool {
        matches!(self.operation, Operation::Remainder | Operation::Power)
    }

    /// Keeps the values of `open` for which `result_of` gives a possible result, and those results.
    /// The other operand is `known`.
    fn filter_values<S: Narrowing>(
        &self,
        store: &mut S,
        [open, known]: [Var; 2],
        result_of: impl Fn(i64) -> Option<i64>,
    ) -> Result<(), Conflict> {
        let result = self.scope[2];
        let mut results = Supports::new(store, result);
        let is_supported = |store: &S, value| {
            let reached = result_of(value).filter(|&reached| store.contains(result, reached));
            reached.inspect(|&reached| results.mark(reached)).is_some()
        };
        retain(store, open, is_supported, |r, value| {
            r.is_fixed(known);
            result_of(value).inspect(|&reached| r.lacks(result, reached));
        })?;
        results.impose(store, |r, _| {
            r.is_fixed(known);
            r.domain(open);
        })
    }

    /// Gives as the reason those of `bounds` without which `follows` would not.
    fn explain<S: Narrowing>(
        &self,
        reason: &mut Reason<'_, S>,
        mut bounds: Bounds,
        follows: impl Fn(Bounds) -> bool,
    ) {
        for (at, &var) in self.scope.iter().enumerate() {
            let widenings: [fn(Interval) -> Interval; 2] =
                [|it| Interval::at_most(it.high), |it| Interval::at_least(it.low)];
            for widen in widenings {
                let mut wider = bounds;
                wider[at] = widen(wider[at]);
                if follows(self.operation.narrow(wider)) {
                    bounds = wider;
                }
            }
            reason.within(var, bounds[at]);
        }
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
        self.as_propagator()
    }
}

impl Filter for Arithmetic {
    fn reads_only_bounds(&self) -> bool {
        !self.is_erratic()
    }

    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let (operation, [left, right, result]) = (self.operation, self.scope);
        let is_erratic = self.is_erratic();
        match (store.value(left), store.value(right)) {
            (Some(a), Some(b)) => {
                let operands = [Atom::equals(left, a), Atom::equals(right, b)];
                match operation.apply(a, b) {
                    Some(value) => store.assign(result, value, |r| r.atoms.extend(operands)),
                    None => Err(store.fail(|r| r.atoms.extend(operands))),
                }
            }
            (Some(a), None) if is_erratic && store.size(right) <= MOST_TRIED => {
                self.filter_values(store, [right, left], |b| operation.apply(a, b))
            }
            (None, Some(b)) if is_erratic && store.size(left) <= MOST_TRIED => {
                self.filter_values(store, [left, right], |a| operation.apply(a, b))
            }
            _ => {
                let bounds = self.scope.map(|var| Interval::of(store, var));
                for (at, Interval { low, high }) in operation.narrow(bounds).into_iter().enumerate()
                {
                    let var = self.scope[at];
                    store.raise(var, low, |r| self.explain(r, bounds, |to| to[at].low >= low))?;
                    store
                        .lower(var, high, |r| self.explain(r, bounds, |to| to[at].high <= high))?;
                }
                Ok(())
            }
        }
    }
}
