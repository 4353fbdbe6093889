//! Lets strategies take turns at a search, so that it stalls only if all of them would.
//!
//! Turns are measured in nodes, so the answers do not depend on the machine. Each turn starts
//! afresh, and the solutions of earlier ones are not reported again.

use crate::lazy_plan::LazyPlan;
use arcwise_core::{
    CompileError, Deadline, Givens, Limits, Model, Objective, Outcome, Plan, Searcher, Sink,
    Status, Strategy, Tracker,
};
use arcwise_dlx::Dlx;
use arcwise_sat::Sat;
use std::convert::Infallible;
use std::ops::ControlFlow;

/// A search that finds this many solutions is not stalling, and `sat` is slow to list them.
pub(crate) const PLENTY_OF_SOLUTIONS: usize = 16;

/// Each round is this much longer than the one before, so that little work is repeated.
const GROWTH: u64 = 8;

/// The lengths of the turns of the first round.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// One opening turn for `dlx`, or `None` to leave it out.
    pub dlx_nodes: Option<u64>,
    /// From the number of open variables.
    pub propagate_nodes: fn(u64) -> u64,
    /// `None` leaves the search to `sat` for good.
    pub sat_nodes: Option<u64>,
}

/// A further plan that takes turns, with the length of its first.
pub(crate) struct Guest {
    pub plan: Box<dyn Plan>,
    pub nodes: u64,
}

pub(crate) struct Relay {
    model: Model,
    dlx: Option<Box<dyn Plan>>,
    propagate: Box<dyn Plan>,
    sat: LazyPlan,
    schedule: Schedule,
    /// Has one turn, before `propagate`.
    pub opener: Option<Guest>,
    /// Has a turn at the end of each round.
    pub closer: Option<Guest>,
}

impl Relay {
    pub(crate) fn new(
        model: &Model,
        propagate: Box<dyn Plan>,
        schedule: Schedule,
        deadline: Deadline,
    ) -> Result<Self, CompileError> {
        let dlx = schedule.dlx_nodes.and_then(|_| Dlx::new().compile(model, deadline).ok());
        deadline.check()?;
        let (sat, opener, closer) = Default::default();
        Ok(Self { model: model.clone(), dlx, propagate, sat, schedule, opener, closer })
    }

    fn sat(&self, deadline: Deadline) -> Option<&dyn Plan> {
        self.sat.get(deadline, || Sat::new().compile(&self.model, deadline))
    }

    fn open_variables(&self, givens: Givens<'_>) -> u64 {
        let is_given = |index: usize| givens.bytes().get(index).is_some_and(|&byte| byte != 0);
        let domains = self.model.domains().iter().enumerate();
        domains.filter(|&(index, domain)| !is_given(index) && domain.min() != domain.max()).count()
            as u64
    }
}

impl Plan for Relay {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        let dlx = self.dlx.as_deref().map(Plan::searcher);
        Box::new(RelaySearcher { plan: self, dlx, propagate: self.propagate.searcher() })
    }
}

struct RelaySearcher<'a> {
    plan: &'a Relay,
    dlx: Option<Box<dyn Searcher + 'a>>,
    propagate: Box<dyn Searcher + 'a>,
}

pub(crate) fn stop_if(stops: bool) -> ControlFlow<()> {
    if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// One search, across its turns.
struct Turns<'a, 'sink> {
    givens: Givens<'a>,
    tracker: Tracker<'a, 'sink>,
    /// What the caller's limit on nodes has left.
    nodes_left: Option<u64>,
    reported: Vec<Vec<i64>>,
}

impl Turns<'_, '_> {
    fn has_plenty(&self) -> bool {
        self.reported.len() == PLENTY_OF_SOLUTIONS
    }

    /// Gives `searcher` a turn of `nodes`, or with `None` the rest of the search. Breaks with the
    /// outcome if the search is over.
    fn take(&mut self, searcher: &mut dyn Searcher, nodes: Option<u64>) -> ControlFlow<Outcome> {
        let nodes = nodes.filter(|&nodes| self.nodes_left.is_none_or(|left| nodes < left));
        let limits = Limits::NONE
            .with_nodes(nodes.or(self.nodes_left))
            .with_deadline(self.tracker.deadline());
        let mut is_answered = false;
        let outcome = searcher.search(self.givens, &limits, &mut |values| {
            if self.reported.iter().any(|earlier| earlier == values) {
                return ControlFlow::Continue(());
            }
            is_answered = self.tracker.solution(values).is_err();
            self.reported.extend(nodes.map(|_| values.to_vec()));
            stop_if(is_answered || nodes.is_some() && self.has_plenty())
        });
        match (nodes, outcome.status) {
            (Some(nodes), Status::Stopped | Status::OutOfNodes) if !is_answered => {
                let spent = if outcome.status == Status::OutOfNodes { nodes } else { 0 };
                self.nodes_left = self.nodes_left.map(|left| left - spent);
                ControlFlow::Continue(())
            }
            _ => ControlFlow::Break(outcome),
        }
    }
}

impl RelaySearcher<'_> {
    /// Takes turns until one ends the search.
    fn alternate(&mut self, turns: &mut Turns<'_, '_>) -> ControlFlow<Outcome, Infallible> {
        let Schedule { dlx_nodes, propagate_nodes, mut sat_nodes } = self.plan.schedule;
        if let Some(dlx) = self.dlx.as_deref_mut() {
            turns.take(dlx, dlx_nodes)?;
            if turns.has_plenty() {
                turns.take(dlx, None)?;
            }
        }
        if let Some(Guest { plan, nodes }) =
            self.plan.opener.as_ref().filter(|_| !turns.has_plenty())
        {
            turns.take(plan.searcher().as_mut(), Some(*nodes))?;
        }
        let mut closer = self.plan.closer.as_ref().map(|guest| (&guest.plan, guest.nodes));
        let mut nodes = Some(propagate_nodes(self.plan.open_variables(turns.givens)));
        let longer = |nodes: u64| nodes.max(1).saturating_mul(GROWTH);
        loop {
            turns.take(self.propagate.as_mut(), nodes.filter(|_| !turns.has_plenty()))?;
            let sat =
                (!turns.has_plenty()).then(|| self.plan.sat(turns.tracker.deadline())).flatten();
            if let Some(sat) = sat {
                turns.take(sat.searcher().as_mut(), sat_nodes)?;
            }
            if let Some((plan, nodes)) = closer.as_mut().filter(|_| !turns.has_plenty()) {
                turns.take(plan.searcher().as_mut(), Some(*nodes))?;
                *nodes = longer(*nodes);
            }
            (nodes, sat_nodes) = (sat.and(nodes).map(longer), sat_nodes.map(longer));
        }
    }
}

impl Searcher for RelaySearcher<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        let tracker = Tracker::new(limits, sink);
        let mut turns = Turns { givens, tracker, nodes_left: limits.nodes(), reported: Vec::new() };
        let ControlFlow::Break(last) = self.alternate(&mut turns);
        turns.tracker.finish(Err(last.status)).with_statistics(last.statistics)
    }

    fn optimize(
        &mut self,
        objective: Objective,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        self.propagate.optimize(objective, givens, limits, sink)
    }
}
