//! A variable picks one entry of an array of constants.

use super::filtering::{Supports, retain};
use arcwise_core::{
    Conflict, Constraint, Domain, NoRewrite, Propagator, Rewriter, Store, Table, Var,
};
use std::sync::Arc;

/// A table filters faster, but its size is quadratic in the entries and it shares none of them.
const LONGEST_TABLE: u64 = 256;

#[derive(Clone)]
pub struct Lookup {
    /// The index from 1, then the result.
    scope: [Var; 2],
    entries: Arc<[i64]>,
}

impl Lookup {
    /// The domain of `index` must lie within the array.
    pub fn new(index: Var, entries: Arc<[i64]>, result: Var) -> Self {
        Self { scope: [index, result], entries }
    }

    fn entry(&self, index: i64) -> i64 {
        self.entries[index as usize - 1]
    }
}

impl Constraint for Lookup {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        (1..=self.entries.len() as i64).contains(&values[0]) && self.entry(values[0]) == values[1]
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let rows = rewriter.domain(self.scope[0]).iter().map(|index| [index, self.entry(index)]);
        rewriter.add(Table::new(self.scope, rows));
        Ok(())
    }

    fn propagator(&self, domains: &[Domain]) -> Option<Box<dyn Propagator>> {
        let is_long = domains[self.scope[0].index()].size() > LONGEST_TABLE;
        is_long.then(|| Box::new(self.clone()) as _)
    }
}

impl Propagator for Lookup {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let [index, result] = self.scope;
        if let Some(index) = store.value(index) {
            return store.assign(result, self.entry(index));
        }
        let mut results = Supports::new(store, result);
        retain(store, index, |store, index| {
            let entry = self.entry(index);
            let is_possible = store.contains(result, entry);
            if is_possible {
                results.mark(entry);
            }
            is_possible
        })?;
        results.impose(store)
    }
}
