//! A variable picks one entry of an array of constants.

use super::supports::{Supports, retain};
use crate::narrowing::{Filter, Narrowing};
use arcwise_core::{Conflict, Constraint, Domain, NoRewrite, Propagator, Rewriter, Table, Var};
use std::sync::Arc;

/// A table filters faster, but its size is quadratic in the entries and it shares none of them.
const LONGEST_TABLE: u64 = 256;

/// `entries[index] == result`. An index outside the array is a violation.
#[derive(Clone)]
pub struct Lookup {
    /// The index, then the result.
    scope: [Var; 2],
    entries: Arc<[i64]>,
    first: i64,
}

impl Lookup {
    /// The entries are numbered from `first`, which is 0 or 1.
    pub fn new(index: Var, entries: Arc<[i64]>, first: i64, result: Var) -> Self {
        Self { scope: [index, result], entries, first }
    }

    /// The entry numbered `index`, if there is one.
    pub fn get(&self, index: i64) -> Option<i64> {
        (self.first..=self.last()).contains(&index).then(|| self.entry(index))
    }

    fn last(&self) -> i64 {
        self.first + self.entries.len() as i64 - 1
    }

    fn entry(&self, index: i64) -> i64 {
        self.entries[(index - self.first) as usize]
    }
}

impl Constraint for Lookup {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.get(values[0]) == Some(values[1])
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let indices =
            rewriter.domain(self.scope[0]).intersection(&(self.first..=self.last()).into());
        rewriter
            .add(Table::new(self.scope, indices.iter().map(|index| [index, self.entry(index)])));
        Ok(())
    }

    fn propagator(&self, domains: &[Domain]) -> Option<Box<dyn Propagator>> {
        let is_long = domains[self.scope[0].index()].size() > LONGEST_TABLE;
        if is_long { self.as_propagator() } else { None }
    }
}

impl Filter for Lookup {
    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let [index, result] = self.scope;
        store.set_min(index, self.first, |_| {})?;
        store.set_max(index, self.last(), |_| {})?;
        if let Some(picked) = store.value(index) {
            return store.assign(result, self.entry(picked), |r| r.is_fixed(index));
        }
        let mut results = Supports::new(store, result);
        retain(
            store,
            index,
            |store, picked| {
                let entry = Some(self.entry(picked)).filter(|&it| store.contains(result, it));
                entry.inspect(|&entry| results.mark(entry)).is_some()
            },
            |r, picked| r.lacks(result, self.entry(picked)),
        )?;
        results.impose(store, |r, lost| {
            for (picked, &entry) in (self.first..).zip(&*self.entries) {
                if lost.contains(entry.into()) {
                    r.lacks(index, picked);
                }
            }
        })
    }
}
