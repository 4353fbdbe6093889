//! An odd number of some Booleans are true.

use arcwise_core::{Conflict, Constraint, Domain, NoRewrite, Propagator, Rewriter, Store, Var};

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
        Some(Box::new(self.clone()))
    }
}

impl Propagator for Parity {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let (mut parity, mut open) = (0, None);
        for &var in &self.0 {
            match store.value(var) {
                Some(value) => parity ^= value,
                None if open.is_some() => return Ok(()),
                None => open = Some(var),
            }
        }
        match open {
            Some(var) => store.assign(var, parity ^ 1),
            None if parity == 1 => Ok(()),
            None => Err(Conflict),
        }
    }
}
