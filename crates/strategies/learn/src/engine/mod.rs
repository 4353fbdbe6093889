//! Propagates clauses, sums and propagators to their common fixpoint, and takes that back.

mod analysis;
mod creep;
mod posting;
mod sharing;

pub(crate) use posting::Trigger;
pub(crate) use sharing::{Outbox, Parcel};

use crate::clauses::Clauses;
use crate::fact::{Fact, Lit};
use crate::order::Order;
use crate::propagators::{Context, Propagator, Question, Scratch};
use crate::sums::Sums;
use crate::trail::{Cause, Trail};
use crate::variables::{Reading, Variable};
use analysis::Analysis;
use arcwise_core::{Conflict, Deadline, Status, Tracker};
use std::collections::VecDeque;
use std::sync::Arc;

/// A fixpoint is slow once it has taken this many runs, and as many for each sum. Each such stretch
/// counts as a node, so that a limit on nodes ends it too.
const SPARE_RUNS: usize = 4096;
const RUNS_PER_SUM: usize = 8;

/// Sums are too quick to read the clock for each.
const RUNS_PER_CLOCK_READ: usize = 256;

/// Why propagation stopped short of a fixpoint.
pub(crate) enum Halt {
    /// The trail holds the failure.
    Conflict,
    Limit(Status),
}

impl From<Conflict> for Halt {
    fn from(_: Conflict) -> Self {
        Self::Conflict
    }
}

/// Who hears of an event on one literal or view.
#[derive(Clone, Copy)]
enum Listener {
    Sum { sum: u32, weight: u64 },
    Propagator(u32),
}

#[derive(Clone)]
struct Slot {
    propagator: Arc<dyn Propagator>,
    /// What a run counts as, and which queue it waits in.
    cost: u32,
    is_queued: bool,
}

impl Slot {
    fn queue(&self) -> usize {
        usize::from(self.cost > 32)
    }
}

/// A plan holds one at its root, and each search works on a copy.
#[derive(Clone)]
pub(crate) struct Engine {
    pub trail: Trail,
    pub variables: Arc<[Variable]>,
    pub clauses: Clauses,
    pub order: Order,
    pub scratch: Scratch,
    /// Counted steps of all kinds, each some nanoseconds.
    pub work: u64,
    /// Present in a portfolio.
    pub outbox: Option<Outbox>,
    sums: Sums,
    /// The levels of the local sums, which are the last of `sums`.
    local_levels: Vec<usize>,
    slots: Vec<Slot>,
    /// Cheap propagators, then dear ones.
    queues: [VecDeque<u32>; 2],
    lit_listeners: Vec<Vec<Listener>>,
    view_listeners: Vec<Vec<Listener>>,
    /// How many of the trail's literals and raises the listeners have heard of.
    lits_heard: usize,
    raises_heard: usize,
    analysis: Analysis,
}

impl Engine {
    pub fn new() -> Self {
        Self {
            trail: Trail::new(),
            variables: Arc::default(),
            clauses: Clauses::default(),
            order: Order::default(),
            scratch: Scratch::default(),
            work: 0,
            outbox: None,
            sums: Sums::default(),
            local_levels: Vec::new(),
            slots: Vec::new(),
            queues: Default::default(),
            lit_listeners: Vec::new(),
            view_listeners: Vec::new(),
            lits_heard: 0,
            raises_heard: 0,
            analysis: Analysis::default(),
        }
    }

    #[inline]
    pub fn reading(&self) -> Reading<'_> {
        Reading { variables: &self.variables, trail: &self.trail }
    }

    pub fn has_only_clauses(&self) -> bool {
        self.sums.len() == 0 && self.slots.is_empty()
    }

    /// Whether it has only clauses, and no bounds.
    pub fn is_boolean(&self) -> bool {
        self.has_only_clauses() && self.trail.view_count() == 0
    }

    /// Makes room for the trail's new variables.
    #[inline]
    pub fn grow(&mut self) {
        let count = self.trail.boolean_count();
        if self.lit_listeners.len() < 2 * count {
            self.clauses.grow(&self.trail);
            self.order.grow(count);
            self.lit_listeners.resize(2 * count, Vec::new());
        }
        self.view_listeners.resize(self.trail.view_count(), Vec::new());
    }

    pub fn propagate(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Halt> {
        self.grow();
        let (deadline, mut runs) = (tracker.deadline(), 0);
        loop {
            self.clauses.propagate(&mut self.trail, &mut self.work)?;
            self.notify();
            runs += 1;
            if runs == SPARE_RUNS + RUNS_PER_SUM * self.sums.len() {
                runs = 0;
                self.end_stretch(tracker)?;
                // A level that was condensed has yet to be propagated.
                continue;
            }
            let mut is_clock_due = runs.is_multiple_of(RUNS_PER_CLOCK_READ);
            if let Some(sum) = self.sums.queue.pop_front() {
                self.sums.propagate(sum, &mut self.trail, &mut self.work)?;
            } else if let Some(next) = self.queues.iter_mut().find_map(VecDeque::pop_front) {
                self.run(next, deadline)?;
                is_clock_due = true;
            } else {
                self.forget_root();
                return Ok(());
            }
            if is_clock_due && deadline.has_passed() {
                return Err(Halt::Limit(Status::OutOfTime));
            }
        }
    }

    fn run(&mut self, propagator: u32, deadline: Deadline) -> Result<(), Conflict> {
        let Self { trail, variables, scratch, slots, work, .. } = self;
        let slot = &mut slots[propagator as usize];
        slot.is_queued = false;
        *work += u64::from(slot.cost);
        slot.propagator.propagate(&mut Context { trail, variables, scratch, deadline, propagator })
    }

    #[cold]
    fn end_stretch(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Halt> {
        if let Some(conditions) = self.sums.positive_cycle(&self.trail) {
            let cause = self.trail.store(conditions);
            return Err(self.trail.fail(Fact::Lit(Lit::FALSE), cause).into());
        }
        self.forget_root();
        self.condense_level()?;
        tracker.node().map_err(Halt::Limit)
    }

    fn forget_root(&mut self) {
        if self.trail.level() == 0 {
            self.outbox.iter_mut().for_each(|outbox| outbox.add_root(&self.trail));
            self.trail.forget_root();
            (self.clauses.head, self.lits_heard, self.raises_heard) = (0, 0, 0);
        }
    }

    /// Tells the listeners of the new events.
    #[inline]
    fn notify(&mut self) {
        let has_listeners = !self.has_only_clauses();
        let Self { trail, sums, slots, queues, work, .. } = self;
        let mut tell = |listeners: &[Listener], rise: u64| {
            *work += listeners.len() as u64;
            for &listener in listeners {
                match listener {
                    Listener::Sum { sum, weight } => sums.notice(sum, weight, rise, trail),
                    Listener::Propagator(number) => {
                        let slot = &mut slots[number as usize];
                        if !std::mem::replace(&mut slot.is_queued, true) {
                            queues[slot.queue()].push_back(number);
                        }
                    }
                }
            }
        };
        for lit in trail.lits[self.lits_heard..].iter().take_while(|_| has_listeners) {
            tell(&self.lit_listeners[lit.index()], 1);
        }
        for raise in &trail.raises[self.raises_heard..] {
            tell(&self.view_listeners[raise.view.index()], raise.to.abs_diff(raise.from));
        }
        self.work += 4 * (self.trail.raises.len() - self.raises_heard) as u64;
        (self.lits_heard, self.raises_heard) = (self.trail.lits.len(), self.trail.raises.len());
    }

    /// Undoes the levels above `level`, if there are any.
    pub fn backtrack(&mut self, level: usize) {
        if level >= self.trail.level() {
            return;
        }
        let (mark, has_sums) = (self.trail.mark(level), self.sums.len() > 0);
        let mut undo = |listeners: &[Listener], rise: u64| {
            for &listener in listeners {
                if let Listener::Sum { sum, weight } = listener {
                    self.sums.undo(sum, weight, rise);
                }
            }
        };
        for lit in self.trail.lits[mark.lits..self.lits_heard].iter().take_while(|_| has_sums) {
            undo(&self.lit_listeners[lit.index()], 1);
        }
        for raise in &self.trail.raises[mark.raises..self.raises_heard] {
            undo(&self.view_listeners[raise.view.index()], raise.to.abs_diff(raise.from));
        }
        self.clauses.undo(&self.trail, mark.lits);
        (self.lits_heard, self.raises_heard) = (mark.lits, mark.raises);
        self.sums.clear_queue();
        while self.local_levels.pop_if(|local| *local > level).is_some() {
            self.sums.pop();
        }
        for number in self.queues.iter_mut().flat_map(|queue| queue.drain(..)) {
            self.slots[number as usize].is_queued = false;
        }
        self.trail.backtrack(level, |lit| self.order.reopen(lit));
    }

    /// Adds to `out` the facts, true before the event at `position`, from which `cause` gave `fact`.
    #[inline]
    pub fn explain(&mut self, cause: Cause, fact: Fact, position: usize, out: &mut Vec<Fact>) {
        let trail = &self.trail;
        match cause {
            Cause::Decision => {}
            Cause::Implied(lit) => out.push(Fact::Lit(lit)),
            Cause::Clause(address) => {
                out.extend(self.clauses.literals(address)[1..].iter().map(|&lit| Fact::Lit(!lit)));
            }
            Cause::Group(group) => {
                let falsehoods =
                    self.clauses.groups.members(group).iter().map(|&it| Fact::Lit(!it));
                // If the member that was forced is a rung, `fact` is a bound, and does not name it.
                out.extend(falsehoods.filter(|&other| other != !fact && trail.holds(other)));
            }
            Cause::Domain => trail.explain_domain(position, out),
            Cause::Stored(start, end) => out.extend(&trail.premises[start as usize..end as usize]),
            Cause::Sum(sum, place) => {
                self.work += self.sums.length(sum) as u64;
                self.sums.explain((sum, place), fact, position, trail, out);
            }
            Cause::Propagator(number, note) => {
                let (slot, question) =
                    (&self.slots[number as usize], Question { fact, position, note });
                let reading = Reading { variables: &self.variables, trail };
                self.work += u64::from(slot.cost);
                slot.propagator.explain(question, reading, &mut self.scratch, out);
            }
        }
    }
}
