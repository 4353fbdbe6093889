//! The propagators of a model, wired to its variables.

use super::queue::PropagationQueue;
use super::scheduler::Subscription;
use super::{Cost, Memory, Precedence, RunStatus, StatefulPropagator, Wake};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Store, Var};
use std::ops::Range;

/// From this many watches, or this many words, a run takes long enough to look at the deadline.
pub(crate) const LENGTHY_SCOPE: usize = 128;
const LENGTHY_SIZE: usize = 4096;

/// Looks at the deadline after each run, where the engine would only after many.
struct Lengthy<P>(P);

impl<P: StatefulPropagator> StatefulPropagator for Lengthy<P> {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let status = self.0.run(store, memory)?;
        Ok(if store.deadline().has_passed() { RunStatus::Interrupted } else { status })
    }
}

/// What every search of a model starts from. Threads share it.
pub(crate) struct Network {
    pub store: SearchStore,
    /// How many propagators watch each variable, not counting the optional ones.
    pub degrees: Vec<u32>,
    /// The sets of variables that share out the values of one word, each value to exactly one.
    pub permutations: Vec<Box<[Var]>>,
    /// Whether a board has a sum for every few cells.
    pub has_cages: bool,
    pub(super) precedences: Vec<Precedence>,
    pub(super) memory: Memory,
    pub(super) queue: PropagationQueue,
    pub(super) propagators: Vec<Box<dyn StatefulPropagator>>,
    scopes: Vec<Range<usize>>,
    scope_variables: Vec<Var>,
}

impl Network {
    /// About how many variables a run reads. A propagator with more of them is woken more often.
    pub fn usual_scope(&self) -> u64 {
        let lengths = self.scopes.iter().zip(&self.propagators).map(|(scope, propagator)| {
            scope.len() as u64 * propagator.usual_scope().unwrap_or(scope.len()) as u64
        });
        let squares: u64 = lengths.sum();
        squares / self.scope_variables.len().max(1) as u64
    }

    pub(super) fn scope(&self, propagator: usize) -> &[Var] {
        &self.scope_variables[self.scopes[propagator].clone()]
    }
}

/// Collects propagators. What needs no propagator is applied to `store` straight away.
pub(crate) struct Builder {
    pub store: SearchStore,
    pub memory: Memory,
    /// What the propagators of differences enforce, for when they converge slowly.
    pub precedences: Vec<Precedence>,
    pub permutations: Vec<Box<[Var]>>,
    pub has_cages: bool,
    propagators: Vec<(Cost, Box<dyn StatefulPropagator>, Range<usize>)>,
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
            has_cages: false,
            propagators: Vec::new(),
            watches: Vec::new(),
        }
    }

    /// Adds a propagator whose time for a run follows the number of its watches.
    pub fn add(
        &mut self,
        propagator: impl StatefulPropagator + 'static,
        cost: Cost,
        watches: impl IntoIterator<Item = (Var, Wake)>,
    ) {
        self.add_sized(propagator, 0, cost, watches);
    }

    /// Adds a propagator of which one run may take any time.
    pub fn add_lengthy(
        &mut self,
        propagator: impl StatefulPropagator + 'static,
        cost: Cost,
        watches: impl IntoIterator<Item = (Var, Wake)>,
    ) {
        self.add_sized(propagator, usize::MAX, cost, watches);
    }

    /// Adds a propagator of which one run may read `size` words of its own.
    pub fn add_sized(
        &mut self,
        propagator: impl StatefulPropagator + 'static,
        size: usize,
        cost: Cost,
        watches: impl IntoIterator<Item = (Var, Wake)>,
    ) {
        let start = self.watches.len();
        self.watches.extend(watches);
        let watches = start..self.watches.len();
        let is_lengthy = size >= LENGTHY_SIZE || watches.len() >= LENGTHY_SCOPE;
        let boxed: Box<dyn StatefulPropagator> =
            if is_lengthy { Box::new(Lengthy(propagator)) } else { Box::new(propagator) };
        self.propagators.push((cost, boxed, watches));
    }

    /// Adds a propagator that stands for many small constraints, and is always quick.
    pub fn add_composite(
        &mut self,
        propagator: impl StatefulPropagator + 'static,
        watches: Vec<(Var, Wake)>,
    ) {
        let start = self.watches.len();
        self.watches.extend(watches);
        self.propagators.push((Cost::Low, Box::new(propagator), start..self.watches.len()));
    }

    pub fn finish(mut self) -> Network {
        self.store.clear_changes();
        self.propagators.sort_by_key(|propagator| propagator.0);
        let subscriptions: Vec<_> = (self.propagators.iter())
            .map(|(cost, _, watches)| Subscription {
                cost: *cost,
                watches: &self.watches[watches.clone()],
            })
            .collect();
        let queue = PropagationQueue::new(&subscriptions, &self.store);
        let mut degrees = vec![0; self.store.variable_count()];
        for propagator in
            subscriptions.iter().filter(|propagator| propagator.cost != Cost::Optional)
        {
            propagator.watches.iter().for_each(|watch| degrees[watch.0.index()] += 1);
        }
        let scope_variables = self.watches.iter().map(|watch| watch.0).collect();
        let (propagators, scopes) =
            self.propagators.into_iter().map(|each| (each.1, each.2)).unzip();
        let Self { store, memory, precedences, permutations, has_cages, .. } = self;
        Network {
            store,
            degrees,
            permutations,
            has_cages,
            precedences,
            memory,
            queue,
            propagators,
            scopes,
            scope_variables,
        }
    }
}
