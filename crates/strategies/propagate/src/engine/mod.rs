//! Runs propagators until none can remove a value, and takes their work back on backtracking.

mod bitset_queue;
mod grouped_queue;
mod groups;
mod memory;
mod network;
mod position;
mod precedences;
mod propagator;
mod queue;
mod scheduler;
mod wake;
mod watchers;

pub(crate) use memory::{Memory, Trailed, TrailedArray, UntrailedArray};
pub(crate) use network::{Builder, LENGTHY_SCOPE, Network};
pub(crate) use position::{MOST_CELLS, MOST_GROUPS, MOST_VALUES, Position};
pub(crate) use precedences::Precedence;
pub(crate) use propagator::{Cost, RunStatus, StatefulPropagator};
pub(crate) use wake::Wake;

use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Limits, Status, Store, Tracker, Var};
use queue::PropagationQueue;
use scheduler::Scheduler;
use std::ops::ControlFlow;

/// Reading the clock costs as much as a cheap propagator. Lengthy ones read it for themselves.
const RUNS_PER_CLOCK_READ: u64 = 64;

/// A fixpoint is slow once it has taken this many runs for each propagator, and some to spare. Each
/// such stretch counts as a node, so that a limit on nodes ends it too.
const RUNS_PER_STRETCH: u64 = 32;
const SPARE_RUNS: u64 = 4096;

/// Why propagation stopped short of a fixpoint.
pub(crate) enum Halt<'a> {
    /// There is no solution here. These are the variables of the propagator that found out.
    Conflict(&'a [Var]),
    /// A limit was reached.
    Limit(Status),
}

impl Halt<'_> {
    /// Whether `result` leaves the node standing. Only a limit is an error.
    pub fn survived(result: Result<(), Self>) -> Result<bool, Status> {
        match result {
            Err(Self::Limit(status)) => Err(status),
            settled => Ok(settled.is_ok()),
        }
    }
}

impl From<Conflict> for Halt<'_> {
    fn from(_: Conflict) -> Self {
        Self::Conflict(&[])
    }
}

/// One thread's working copy of a network.
#[derive(Clone)]
pub(crate) struct Engine<'a> {
    network: &'a Network,
    pub store: SearchStore,
    memory: Memory,
    queue: PropagationQueue,
    levels: usize,
    runs: u64,
}

impl<'a> Engine<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            store: network.store.clone(),
            memory: network.memory.clone(),
            queue: network.queue.clone(),
            levels: 0,
            runs: 0,
        }
    }

    /// Forgets every earlier search, opens a first level, and wakes every propagator.
    pub fn reset(&mut self) {
        while self.levels > 0 {
            self.pop_level();
        }
        self.memory.untrailed.reset_to(&self.network.memory.untrailed);
        (self.runs, self.memory.inner_runs) = (0, 0);
        self.push_level();
        self.queue.start();
    }

    /// Brings in the [`Cost::Optional`] propagators for the rest of this search.
    pub fn strengthen(&mut self) {
        self.queue.enable(Cost::Optional);
    }

    /// How many constraints read `var`.
    pub fn degree(&self, var: Var) -> u32 {
        self.network.degrees[var.index()]
    }

    /// The work that a run of a propagator counts as.
    pub fn run_cost(&self) -> u64 {
        3 + self.network.usual_scope() / 4
    }

    /// How many times a propagator has run in this search.
    pub fn runs(&self) -> u64 {
        self.runs + self.memory.inner_runs
    }

    #[inline]
    pub fn push_level(&mut self) {
        self.levels += 1;
        self.store.push_level();
        self.memory.push_level();
        self.queue.push_level();
    }

    #[inline]
    pub fn pop_level(&mut self) {
        self.levels -= 1;
        self.store.pop_level();
        self.memory.pop_level();
        self.queue.pop_level();
    }

    /// Goes back to the level that [`reset`](Self::reset) opened.
    pub fn pop_to_root(&mut self) {
        while self.levels > 1 {
            self.pop_level();
        }
    }

    /// One step of a descent that no limit but the store's deadline ends: `narrow`, then propagate.
    pub fn step(
        &mut self,
        narrow: impl FnOnce(&mut Store) -> Result<(), Conflict>,
    ) -> Result<(), Halt<'a>> {
        let limits = Limits::NONE.with_deadline(self.store.deadline());
        let mut no_sink = |_: &[i64]| ControlFlow::Break(());
        let mut tracker = Tracker::new(&limits, &mut no_sink);
        tracker.node().map_err(Halt::Limit)?;
        narrow(&mut self.store)?;
        self.propagate(&mut tracker)
    }

    /// Wakes the propagators that the store's changes concern, and runs them to a fixpoint.
    pub fn propagate(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Halt<'a>> {
        let Self { network, store, memory, runs, .. } = self;
        match &mut self.queue {
            PropagationQueue::Small(queue) => {
                fixpoint(network, queue, store, memory, runs, tracker)
            }
            PropagationQueue::Large(queue) => {
                fixpoint(network, queue, store, memory, runs, tracker)
            }
        }
    }
}

fn fixpoint<'a>(
    network: &'a Network,
    queue: &mut impl Scheduler,
    store: &mut SearchStore,
    memory: &mut Memory,
    runs: &mut u64,
    tracker: &mut Tracker<'_, '_>,
) -> Result<(), Halt<'a>> {
    let (start, mut stretches) = (*runs, 0);
    queue.notice(store);
    store.clear_changes();
    while let Some((propagator, ticket)) = queue.next() {
        *runs += 1;
        if runs.is_multiple_of(RUNS_PER_CLOCK_READ) {
            check_limits(network, store, *runs - start, &mut stretches, tracker)?;
        }
        let Ok(status) = network.propagators[propagator].run(store, memory) else {
            let part = network.propagators[propagator].part(memory.culprit);
            return Err(Halt::Conflict(part.unwrap_or_else(|| network.scope(propagator))));
        };
        match status {
            RunStatus::Fixpoint | RunStatus::NoFixpoint => {}
            RunStatus::Entailed => queue.retire(ticket),
            RunStatus::Interrupted => return Err(Halt::Limit(Status::OutOfTime)),
        }
        queue.notice(store);
        store.clear_changes();
        if status == RunStatus::Fixpoint {
            queue.dequeue(ticket);
        }
    }
    Ok(())
}

/// Stops a fixpoint that has run out of time or nodes, or that a cycle of precedences would keep
/// going. It has taken `runs`, and has been charged `stretches` nodes for them so far.
#[cold]
fn check_limits<'a>(
    network: &Network,
    store: &SearchStore,
    runs: u64,
    stretches: &mut u64,
    tracker: &mut Tracker<'_, '_>,
) -> Result<(), Halt<'a>> {
    let Network { propagators, precedences, degrees, .. } = network;
    if tracker.deadline().has_passed() {
        return Err(Halt::Limit(Status::OutOfTime));
    }
    if runs < (*stretches + 1) * (RUNS_PER_STRETCH * propagators.len() as u64 + SPARE_RUNS) {
        return Ok(());
    }
    *stretches += 1;
    let rounds = *stretches * RUNS_PER_STRETCH / 4;
    if stretches.is_power_of_two()
        && precedences::have_cycle(precedences, store, degrees.len(), rounds)
    {
        return Err(Conflict.into());
    }
    tracker.node().map_err(Halt::Limit)
}
