//! What `auto` runs on 9x9 sudoku: the vector kernel, with a way out where it stalls.
//!
//! A stalled search leaves disjoint *cubes* that hold the solutions not yet reported. If the kernel
//! had found plenty, each goes to it afresh. If not, the relay takes them as one search, so that what
//! it learns serves them all. Where the relay finds plenty, they are split around one solution and go
//! back to the kernel, which lists far faster. If the kernel finds too little for its guesses, the
//! relay keeps the cubes.

use crate::general::compile_propagate;
use crate::relay::{Opener, Relay};
use crate::schedule::Schedule;
use arcwise_core::lowering::lower_with_propagators;
use arcwise_core::{
    Adaptation, BatchSink, Crew, Cutting, Deadline, Domain, Givens, LazyPlan, Limits, Model,
    Outcome, PLENTY_OF_SOLUTIONS, Plan, Searcher, Sink, Statistics, Status, Store, Strategy, Var,
    stop_if,
};
use arcwise_learn::Options;
use arcwise_propagate::{Decision, Propagate};
use arcwise_simd::{Cube, LaneSearcher, SimdPlan, Stall};

/// Guesses without a solution that make a stall: ten times what the hardest classic sudoku need,
/// and more than the generator allows for testing a value.
pub(crate) const PATIENCE: u64 = 1 << 15;

/// Once a puzzle has stalled, the kernel stalls this many times sooner on its cubes.
const HASTE: u64 = 16;

/// With more guesses than this for each solution, the kernel is no faster than `propagate`.
const GUESSES_FOR_EACH_SOLUTION: u64 = 16;

/// Every other strategy follows the tightest choice, and a puzzle can be built to mislead them all.
/// Taking the cells in order is a cheap try of another kind. It is at its best on collections that
/// are stored in canonical form, whose solutions come early in that order.
const NODES_IN_ORDER: u64 = 2_000;

/// The kernel has just tried search without learning, so `learn` comes soon.
const SCHEDULE: Schedule =
    Schedule { opening: 2_000_000, propagate: 500_000, finishing: 8_000_000, learn: 1_000_000 };

pub(crate) struct Kernel {
    model: Model,
    simd: SimdPlan,
    relay: LazyPlan<Relay>,
    options: Options,
    patience: u64,
}

impl Kernel {
    pub(crate) fn new(model: &Model, simd: SimdPlan, options: Options, patience: u64) -> Self {
        let options = Options { is_free: true, ..options };
        Self { model: model.clone(), simd, relay: LazyPlan::default(), options, patience }
    }

    fn relay(&self, deadline: Deadline) -> Option<&Relay> {
        self.relay.get(deadline, || {
            let lowered = lower_with_propagators(&self.model, deadline)?;
            let propagate = compile_propagate(&self.model, lowered, self.options, deadline)?;
            let mut relay = Relay::new(&self.model, propagate, self.options, SCHEDULE);
            let plan = Propagate::new().with_brancher(in_order).compile(&self.model, deadline)?;
            relay.opener = Some(Opener { plan, nodes: NODES_IN_ORDER });
            Ok(relay)
        })
    }
}

fn in_order(store: &Store, cells: &[Var]) -> Option<Decision> {
    let &cell = cells.iter().find(|&&cell| store.value(cell).is_none())?;
    Some(Decision::Equal(cell, store.min(cell)))
}

impl Plan for Kernel {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        let lanes = self.simd.impatient_searcher(self.patience);
        Box::new(KernelSearcher { plan: self, lanes, crew: None })
    }

    fn cutting(&self) -> Cutting {
        Cutting { adaptation: Adaptation::Learning, ..self.simd.cutting() }
    }
}

struct KernelSearcher<'a> {
    plan: &'a Kernel,
    lanes: LaneSearcher<'a>,
    crew: Option<Crew>,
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

    fn hire_from(&mut self, crew: &Crew) {
        self.crew = Some(crew.clone());
    }
}

impl KernelSearcher<'_> {
    /// Finishes the search of `givens`. With no `sink`, solutions are only counted.
    #[cold]
    fn rescue(
        &self,
        stall: Stall,
        givens: Givens<'_>,
        limits: &Limits,
        sink: Option<&mut Sink<'_>>,
    ) -> Outcome {
        let deadline = limits.with_time(stall.time_left).deadline();
        let mut rescue =
            Rescue { crew: self.crew.as_ref(), ..Rescue::new(self.plan, limits, deadline, sink) };
        let whole = (0..).map(Var::new).zip(givens.apply(self.plan.model.domains())).collect();
        let mut ending = rescue.take_over(whole, stall);
        let mut lanes = self.plan.simd.impatient_searcher(self.plan.patience.div_ceil(HASTE));
        while ending.is_ok()
            && let Some(cube) = rescue.cubes.pop()
        {
            ending = match rescue.kernel_pays() {
                true => rescue.by_kernel(&mut lanes, cube),
                false => rescue.by_relay(&cube, vec![cube.clone()]),
            };
        }
        Outcome::new(ending.err().unwrap_or(Status::Exhausted), rescue.solutions)
            .with_statistics(Statistics::new(&["guesses"], [rescue.nodes]))
            .under(deadline)
    }
}

/// One search, from its first stall on. Its steps fail with the reason that it is over.
struct Rescue<'a, 'sink> {
    plan: &'a Kernel,
    crew: Option<&'a Crew>,
    limits: Limits,
    deadline: Deadline,
    sink: Option<&'a mut Sink<'sink>>,
    solutions: u64,
    /// The steps of all strategies, and those of the kernel among them.
    nodes: u64,
    guesses: u64,
    /// What is still to be searched, the next on top.
    cubes: Vec<Cube>,
}

/// A strategy's first counter is its steps of search.
fn steps(outcome: Outcome) -> u64 {
    outcome.statistics.iter().next().map_or(0, |counter| counter.1)
}

fn holds(cube: &Cube, solution: &[i64]) -> bool {
    cube.iter().all(|(cell, values)| values.contains(solution[cell.index()]))
}

fn go_on_after(outcome: Outcome) -> Result<(), Status> {
    if outcome.status == Status::Exhausted { Ok(()) } else { Err(outcome.status) }
}

impl<'a, 'sink> Rescue<'a, 'sink> {
    fn new(
        plan: &'a Kernel,
        limits: &Limits,
        deadline: Deadline,
        sink: Option<&'a mut Sink<'sink>>,
    ) -> Self {
        let (solutions, nodes, guesses, cubes) = Default::default();
        Self { plan, crew: None, limits: *limits, deadline, sink, solutions, nodes, guesses, cubes }
    }

    fn limits_left(&self) -> Limits {
        Limits::NONE
            .with_solutions(self.limits.solutions().map_or(0, |most| most - self.solutions))
            .with_nodes(self.limits.nodes().map(|most| most.saturating_sub(self.nodes)))
            .with_deadline(self.deadline)
    }

    /// Whether the kernel has found enough for its guesses to be given another cube.
    fn kernel_pays(&self) -> bool {
        self.guesses <= 2 * self.plan.patience + GUESSES_FOR_EACH_SOLUTION * self.solutions
    }

    fn count_kernel(&mut self, outcome: Outcome) {
        self.solutions += outcome.solutions;
        self.guesses += steps(outcome);
        self.nodes += steps(outcome);
    }

    fn by_kernel(&mut self, lanes: &mut LaneSearcher<'_>, cube: Cube) -> Result<(), Status> {
        let (givens, limits) = (Givens::from_domains(&cube), self.limits_left());
        match lanes.search_one(givens, &limits, self.sink.as_deref_mut()) {
            Ok(outcome) => {
                self.count_kernel(outcome);
                go_on_after(outcome)
            }
            Err(stall) => self.take_over(cube, *stall),
        }
    }

    /// Goes on from where the kernel stalled in `cube`.
    fn take_over(&mut self, cube: Cube, stall: Stall) -> Result<(), Status> {
        self.count_kernel(stall.outcome);
        if stall.outcome.solutions < PLENTY_OF_SOLUTIONS as u64 {
            return self.by_relay(&cube, stall.rest);
        }
        self.cubes.extend(stall.rest);
        Ok(())
    }

    /// Searches `cube` for the solutions in its `parts`. It has only a few others.
    fn by_relay(&mut self, cube: &Cube, parts: Vec<Cube>) -> Result<(), Status> {
        let relay = self.plan.relay(self.deadline).ok_or(Status::OutOfTime)?;
        let (limits, may_split) = (self.limits_left().with_solutions(0), self.kernel_pays());
        let (mut found, mut ending) = (Vec::new(), Ok(()));
        let mut searcher = relay.searcher();
        self.crew.inspect(|crew| searcher.hire_from(crew));
        let outcome = searcher.search(Givens::from_domains(cube), &limits, &mut |values| {
            if !parts.iter().any(|part| holds(part, values)) {
                return stop_if(false);
            }
            // All but the first are held back, since a split would bring them again.
            if found.is_empty() || !may_split {
                ending = self.report(values);
            }
            found.extend(may_split.then(|| values.to_vec()));
            stop_if(ending.is_err() || found.len() == PLENTY_OF_SOLUTIONS)
        });
        self.nodes += steps(outcome);
        ending?;
        if found.len() == PLENTY_OF_SOLUTIONS {
            for part in parts {
                match holds(&part, &found[0]) {
                    true => self.split(part, &found[0]),
                    false => self.cubes.push(part),
                }
            }
            return Ok(());
        }
        found.iter().skip(1).try_for_each(|values| self.report(values))?;
        go_on_after(outcome)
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
