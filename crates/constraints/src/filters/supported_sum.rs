//! An equation of three terms that filters values, as the index of a matrix needs.

use super::supports::{MOST_LISTED, Supports};
use crate::interval::{Interval, narrow_sum};
use crate::narrowing::{Filter, Narrowing, Reason};
use arcwise_core::{
    Conflict, Constraint, Domain, Linear, NoRewrite, Propagator, Relation, Rewriter, Var,
};

/// With every number below this, no sum of three products leaves `i64`.
const LARGEST_NUMBER: u64 = 1 << 30;

/// A weighted sum of three variables equals a constant.
#[derive(Clone)]
pub struct SupportedSum {
    scope: [Var; 3],
    coefficients: [i64; 3],
    constant: i64,
}

impl SupportedSum {
    /// `None` if a number is too large, or a coefficient is zero.
    pub fn new(terms: [(i64, Var); 3], constant: i64, domains: &[Domain]) -> Option<Self> {
        let is_small = |number: i64| number.unsigned_abs() < LARGEST_NUMBER;
        let fits = terms.iter().all(|&(coefficient, var)| {
            let (low, high) = Interval::of_domain(&domains[var.index()]).clamped();
            coefficient != 0 && [coefficient, low, high, constant].into_iter().all(is_small)
        });
        let (coefficients, scope) = (terms.map(|term| term.0), terms.map(|term| term.1));
        fits.then_some(Self { scope, coefficients, constant })
    }

    fn narrow_bounds(&self, store: &mut impl Narrowing) -> Result<(), Conflict> {
        let before = self.scope.map(|var| Interval::of(store, var));
        let mut after = before;
        narrow_sum(&self.coefficients, Relation::Equal, self.constant.into(), &mut after);
        let why = |r: &mut Reason<'_, _>| {
            self.scope.into_iter().zip(before).for_each(|(var, bounds)| r.within(var, bounds));
        };
        self.scope.into_iter().zip(after).try_for_each(|(var, bounds)| {
            store.raise(var, bounds.low, why)?;
            store.lower(var, bounds.high, why)
        })
    }
}

impl Constraint for SupportedSum {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let terms = self.coefficients.iter().zip(values);
        terms.map(|(coefficient, value)| coefficient * value).sum::<i64>() == self.constant
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let terms = self.coefficients.into_iter().zip(self.scope);
        rewriter.add(Linear::new(terms, Relation::Equal, self.constant));
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        self.as_propagator()
    }
}

impl Filter for SupportedSum {
    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let mut terms =
            [0, 1, 2].map(|at| (store.size(self.scope[at]), self.coefficients[at], self.scope[at]));
        terms.sort_unstable_by_key(|term| term.0);
        let [(x_size, a, x), (y_size, b, y), (_, c, z)] = terms;
        if x_size * y_size > MOST_LISTED {
            return self.narrow_bounds(store);
        }
        let third = |x_value: i64, y_value: i64| {
            let rest = self.constant - a * x_value - b * y_value;
            Some(if c.abs() == 1 { rest * c } else { rest / c }).filter(|value| value * c == rest)
        };
        let mut supports = [x, y, z].map(|var| Supports::new(store, var));
        for x_value in store.values(x) {
            for y_value in store.values(y) {
                if let Some(z_value) = third(x_value, y_value).filter(|&it| store.contains(z, it)) {
                    supports[0].mark(x_value);
                    supports[1].mark(y_value);
                    supports[2].mark(z_value);
                }
            }
        }
        // The third variable may be wide, so a reason lists only its values that a pair would need.
        let pairs_fail = |r: &mut Reason<'_, _>, within: [Interval; 3]| {
            let store: &S = r.store;
            let values = |var, at: usize| {
                store.values(var).filter(move |&value| within[at].contains(value.into()))
            };
            r.domain(x);
            r.domain(y);
            for x_value in values(x, 0) {
                let needed = values(y, 1).filter_map(|y_value| third(x_value, y_value));
                needed.filter(|&it| within[2].contains(it.into())).for_each(|it| r.lacks(z, it));
            }
        };
        supports.iter().enumerate().try_for_each(|(at, supports)| {
            supports.impose(store, |r, lost| {
                let mut within = [Interval::ALL; 3];
                within[at] = lost;
                pairs_fail(r, within);
            })
        })
    }
}
