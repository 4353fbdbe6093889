//! One variable counts how many others take a value.

use arcwise_core::{
    Clause, Conflict, Constraint, Domain, Linear, Literal, NoRewrite, Propagator, Relation,
    Rewriter, Store, Var,
};
use smallvec::SmallVec;

#[derive(Clone)]
pub struct Count {
    /// The count, then the array.
    scope: Vec<Var>,
    value: i64,
}

impl Count {
    pub fn new(scope: Vec<Var>, value: i64) -> Self {
        Self { scope, value }
    }
}

impl Constraint for Count {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values[1..].iter().filter(|&&value| value == self.value).count() as i64 == values[0]
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let mut terms = Vec::new();
        for &var in &self.scope[1..] {
            let flag = rewriter.variable(0..=1);
            let (is_set, matches) = (Literal::equals(flag, 1), Literal::equals(var, self.value));
            rewriter.add(Clause::new([!is_set, matches]));
            rewriter.add(Clause::new([is_set, !matches]));
            terms.push((1, flag));
        }
        terms.push((-1, self.scope[0]));
        rewriter.add(Linear::new(terms, Relation::Equal, 0));
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        Some(Box::new(self.clone()))
    }
}

impl Propagator for Count {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let (count, array) = (self.scope[0], &self.scope[1..]);
        let (mut certain, mut possible) = (0, 0);
        for &var in array.iter().filter(|&&var| store.contains(var, self.value)) {
            possible += 1;
            certain += i64::from(store.value(var).is_some());
        }
        // Read before the count is narrowed, because it may also be in the array.
        let (is_full, needs_all) = (store.max(count) == certain, store.min(count) == possible);
        if certain < possible && (is_full || needs_all) {
            let is_open =
                |&var: &Var| store.value(var).is_none() && store.contains(var, self.value);
            let open: SmallVec<[Var; 32]> = array.iter().copied().filter(is_open).collect();
            for var in open {
                if is_full {
                    store.remove(var, self.value)?
                } else {
                    store.assign(var, self.value)?
                }
            }
        }
        store.set_min(count, certain)?;
        store.set_max(count, possible)
    }
}
