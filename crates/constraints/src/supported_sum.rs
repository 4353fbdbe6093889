//! An equation of three terms that filters values, as the index of a matrix needs.

use super::filtering::{MOST_LISTED, Supports};
use crate::interval::{Interval, narrow_sum};
use arcwise_core::{
    Conflict, Constraint, Domain, Linear, NoRewrite, Propagator, Relation, Rewriter, Store, Var,
};

/// With every number below this, no sum of three products leaves `i64`.
const LARGEST_NUMBER: u64 = 1 << 30;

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

    fn narrow_bounds(&self, store: &mut Store) -> Result<(), Conflict> {
        let mut bounds = self.scope.map(|var| Interval::of(store, var));
        narrow_sum(&self.coefficients, Relation::Equal, self.constant.into(), &mut bounds);
        self.scope.into_iter().zip(bounds).try_for_each(|(var, to)| to.impose(store, var))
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
        Some(Box::new(self.clone()))
    }
}

impl Propagator for SupportedSum {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let mut terms =
            [0, 1, 2].map(|at| (store.size(self.scope[at]), self.coefficients[at], self.scope[at]));
        terms.sort_unstable_by_key(|term| term.0);
        let [(x_size, a, x), (y_size, b, y), (_, c, z)] = terms;
        if x_size * y_size > MOST_LISTED {
            return self.narrow_bounds(store);
        }
        let mut supports = [x, y, z].map(|var| Supports::new(store, var));
        for x_value in store.values(x) {
            for y_value in store.values(y) {
                let rest = self.constant - a * x_value - b * y_value;
                let z_value = if c.abs() == 1 { rest * c } else { rest / c };
                if z_value * c == rest && store.contains(z, z_value) {
                    supports[0].mark(x_value);
                    supports[1].mark(y_value);
                    supports[2].mark(z_value);
                }
            }
        }
        supports.iter().try_for_each(|supports| supports.impose(store))
    }
}
