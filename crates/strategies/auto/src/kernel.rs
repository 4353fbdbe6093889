//! What `auto` runs on 9x9 sudoku: the vector kernel, with a way out where it stalls.
//!
//! A stalled search leaves disjoint *cubes* that hold the solutions not yet reported. Each goes to
//! the kernel afresh, and to the relay if the kernel then stalls with nothing found. Where the relay
//! finds plenty, the cube is split around one solution and goes back to the kernel, which lists far
//! faster.

use crate::lazy_plan::LazyPlan;
use crate::relay::{PLENTY_OF_SOLUTIONS, Relay, Schedule};
use arcwise_core::{
    BatchSink, Deadline, Domain, Givens, Limits, Model, Outcome, Plan, Searcher, Sink, Statistics,
    Status, Strategy, Var,
};
use arcwise_propagate::Propagate;
use arcwise_simd::{Cube, LaneSearcher, SimdPlan, Stall};
use std::ops::ControlFlow;

/// Guesses without a solution that make a stall: ten times what the hardest classic sudoku need,
/// and more than the generator allows for testing a value.
pub(crate) const PATIENCE: u64 = 1 << 15;

/// The kernel has just tried search without learning, so `sat` comes soon.
const SCHEDULE: Schedule =
    Schedule { dlx_nodes: None, propagate_nodes: |_| 4_000, sat_nodes: Some(4_000) };

pub(crate) struct Kernel {
    model: Model,
    simd: SimdPlan,
    relay: LazyPlan,
    patience: u64,
}

impl Kernel {
    pub(crate) fn new(model: &Model, simd: SimdPlan, patience: u64) -> Self {
        Self { model: model.clone(), simd, relay: LazyPlan::default(), patience }
    }

    fn relay(&self, deadline: Deadline) -> Option<&dyn Plan> {
        self.relay.get(deadline, || {
            let propagate = Propagate::new().compile(&self.model, deadline)?;
            Ok(Box::new(Relay::new(&self.model, propagate, SCHEDULE, deadline)?))
        })
    }
}

impl Plan for Kernel {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(KernelSearcher { plan: self, lanes: self.simd.impatient_searcher(self.patience) })
    }
}

struct KernelSearcher<'a> {
    plan: &'a Kernel,
    lanes: LaneSearcher<'a>,
}

impl Searcher for KernelSearcher<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        let searched = self.lanes.search_one(givens, limits, Some(sink));
        searched.unwrap_or_else(|stall| self.rescue(*stall, givens, limits, Some(sink)))
    }

    fn search_batch(&mut self, puzzles: &[Givens<'_>], limits: &Limits, sink: &mut dyn BatchSink) {
        for stall in self.lanes.search_many(puzzles, limits, sink) {
            let (puzzle, wants_solutions) = (stall.puzzle, sink.wants_solutions());
            let pass_on: &mut Sink<'_> = &mut |values| sink.solution(puzzle, values);
            let outcome =
                self.rescue(stall, puzzles[puzzle], limits, wants_solutions.then_some(pass_on));
            sink.finish(puzzle, outcome);
        }
    }
}

impl KernelSearcher<'_> {
    /// Finishes the search of `givens`. With no `sink`, solutions are only counted.
    #[cold]
    fn rescue(
        &mut self,
        stall: Stall,
        givens: Givens<'_>,
        limits: &Limits,
        sink: Option<&mut Sink<'_>>,
    ) -> Outcome {
        let deadline = limits.with_time(stall.time_left).deadline();
        let mut rescue =
            Rescue { limits: *limits, deadline, sink, solutions: 0, nodes: 0, cubes: Vec::new() };
        let whole = (0..).map(Var::new).zip(givens.apply(self.plan.model.domains())).collect();
        let mut ending = rescue.take_over(self.plan, whole, stall);
        while ending.is_ok()
            && let Some(cube) = rescue.cubes.pop()
        {
            let (givens, limits) = (Givens::from_domains(&cube), rescue.limits_left());
            ending = match self.lanes.search_one(givens, &limits, rescue.sink.as_deref_mut()) {
                Ok(outcome) => rescue.add(outcome),
                Err(stall) => rescue.take_over(self.plan, cube, *stall),
            };
        }
        Outcome::new(ending.err().unwrap_or(Status::Exhausted), rescue.solutions)
            .with_statistics(Statistics::new(&["guesses"], [rescue.nodes]))
            .under(deadline)
    }
}

/// One search, from its first stall on. Its steps fail with the reason that it is over.
struct Rescue<'a, 'sink> {
    limits: Limits,
    deadline: Deadline,
    sink: Option<&'a mut Sink<'sink>>,
    solutions: u64,
    nodes: u64,
    /// What is still to be searched, the next on top.
    cubes: Vec<Cube>,
}

impl Rescue<'_, '_> {
    fn limits_left(&self) -> Limits {
        Limits::NONE
            .with_solutions(self.limits.solutions().map_or(0, |most| most - self.solutions))
            .with_nodes(self.limits.nodes().map(|most| most.saturating_sub(self.nodes)))
            .with_deadline(self.deadline)
    }

    fn count(&mut self, outcome: Outcome) {
        self.solutions += outcome.solutions;
        self.nodes += outcome.statistics.iter().next().map_or(0, |steps| steps.1);
    }

    /// Counts the search of one cube.
    fn add(&mut self, outcome: Outcome) -> Result<(), Status> {
        self.count(outcome);
        if outcome.status == Status::Exhausted { Ok(()) } else { Err(outcome.status) }
    }

    /// Goes on from where the kernel stalled in `cube`.
    fn take_over(&mut self, plan: &Kernel, cube: Cube, stall: Stall) -> Result<(), Status> {
        self.count(stall.outcome);
        if stall.outcome.solutions > 0 {
            self.cubes.extend(stall.rest);
            return Ok(());
        }
        let relay = plan.relay(self.deadline).ok_or(Status::OutOfTime)?;
        let limits = self.limits_left();
        let most = limits.solutions().unwrap_or(u64::MAX).min(PLENTY_OF_SOLUTIONS as u64);
        let (mut found, mut ending) = (Vec::new(), Ok(()));
        let givens = Givens::from_domains(&cube);
        // The later ones are held back, since a split would bring them again.
        let outcome =
            relay.searcher().search(givens, &limits.with_solutions(most), &mut |values| {
                found.push(values.to_vec());
                if found.len() == 1 {
                    ending = self.report(values);
                }
                if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        self.count(Outcome::new(outcome.status, 0).with_statistics(outcome.statistics));
        ending?;
        if found.len() == PLENTY_OF_SOLUTIONS {
            self.split(cube, &found[0]);
            return Ok(());
        }
        found.iter().skip(1).try_for_each(|values| self.report(values))?;
        self.add(Outcome::new(outcome.status, 0))
    }

    fn report(&mut self, values: &[i64]) -> Result<(), Status> {
        self.solutions += 1;
        let is_refused = self.sink.as_mut().is_some_and(|sink| sink(values).is_break());
        let is_enough = self.limits.solutions() == Some(self.solutions);
        if is_refused || is_enough { Err(Status::Stopped) } else { Ok(()) }
    }

    /// Queues `cube` without `solution`: for each cell, the part that first differs from it there.
    fn split(&mut self, mut cube: Cube, solution: &[i64]) {
        for (cell, &value) in solution.iter().enumerate() {
            let only = Domain::from([value]);
            let others = cube[cell].1.difference(&only);
            if !others.is_empty() {
                cube[cell].1 = others;
                self.cubes.push(cube.clone());
            }
            cube[cell].1 = only;
        }
    }
}
