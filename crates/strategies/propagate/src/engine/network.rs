//! The filters of a model, wired to its variables.

use super::agenda::{Agenda, Subscription};
use super::{Cost, Filter, Memory, Precedence, Wake};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Store, Var};
use std::ops::Range;

/// What every search of a model starts from. Threads share it.
pub(crate) struct Network {
    pub store: SearchStore,
    /// How many filters watch each variable, not counting the optional ones.
    pub degrees: Vec<u32>,
    /// The sets of variables that share out the values of one word, each value to exactly one.
    pub permutations: Vec<Box<[Var]>>,
    pub(super) precedences: Vec<Precedence>,
    pub(super) memory: Memory,
    pub(super) agenda: Agenda,
    pub(super) filters: Vec<Box<dyn Filter>>,
    scopes: Vec<Range<usize>>,
    scope_variables: Vec<Var>,
}

impl Network {
    pub(super) fn scope(&self, filter: usize) -> &[Var] {
        &self.scope_variables[self.scopes[filter].clone()]
    }
}

/// Collects filters. What needs no filter is applied to `store` straight away.
pub(crate) struct Builder {
    pub store: SearchStore,
    pub memory: Memory,
    /// What the filters of differences enforce, for when they converge slowly.
    pub precedences: Vec<Precedence>,
    pub permutations: Vec<Box<[Var]>>,
    filters: Vec<(Cost, Box<dyn Filter>, Range<usize>)>,
    watches: Vec<(Var, Wake)>,
}

impl Builder {
    pub fn new(store: Store) -> Self {
        let store = SearchStore::new(store);
        Self {
            store,
            memory: Memory::default(),
            precedences: Vec::new(),
            permutations: Vec::new(),
            filters: Vec::new(),
            watches: Vec::new(),
        }
    }

    pub fn add(
        &mut self,
        filter: impl Filter + 'static,
        cost: Cost,
        watches: impl IntoIterator<Item = (Var, Wake)>,
    ) {
        let start = self.watches.len();
        self.watches.extend(watches);
        self.filters.push((cost, Box::new(filter), start..self.watches.len()));
    }

    pub fn finish(mut self) -> Network {
        self.store.clear_changes();
        self.filters.sort_by_key(|filter| filter.0);
        let subscriptions: Vec<_> = (self.filters.iter())
            .map(|(cost, _, watches)| Subscription {
                cost: *cost,
                watches: &self.watches[watches.clone()],
            })
            .collect();
        let agenda = Agenda::new(&subscriptions, &self.store);
        let mut degrees = vec![0; self.store.variable_count()];
        for filter in subscriptions.iter().filter(|filter| filter.cost != Cost::Optional) {
            filter.watches.iter().for_each(|watch| degrees[watch.0.index()] += 1);
        }
        let scope_variables = self.watches.iter().map(|watch| watch.0).collect();
        let (filters, scopes) = self.filters.into_iter().map(|each| (each.1, each.2)).unzip();
        let Self { store, memory, precedences, permutations, .. } = self;
        Network {
            store,
            degrees,
            permutations,
            precedences,
            memory,
            agenda,
            filters,
            scopes,
            scope_variables,
        }
    }
}
