//! An odd number of some Booleans are true.

use crate::narrowing::{Filter, Narrowing, Reason};
use arcwise_core::{Conflict, Constraint, Domain, NoRewrite, Propagator, Rewriter, Var};

/// The exclusive or of some variables, each of which is 0 or 1, is 1.
#[derive(Clone)]
pub struct Parity(pub Vec<Var>);

impl Constraint for Parity {
    fn scope(&self) -> &[Var] {
        &self.0
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values.iter().fold(0, |parity, value| parity ^ value) == 1
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        rewriter.add_automaton(&self.0, 0, |parity, _, value| Some(parity ^ value), |&it| it == 1)
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        self.as_propagator()
    }
}

impl Filter for Parity {
    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let (mut parity, mut open) = (0, None);
        for &var in &self.0 {
            match store.value(var) {
                Some(value) => parity ^= value,
                None if open.is_some() => return Ok(()),
                None => open = Some(var),
            }
        }
        let why = |r: &mut Reason<'_, _>| {
            self.0.iter().filter(|&&var| Some(var) != open).for_each(|&var| r.is_fixed(var));
        };
        match open {
            Some(var) => store.assign(var, parity ^ 1, why),
            None if parity == 1 => Ok(()),
            None => Err(store.fail(why)),
        }
    }
}
