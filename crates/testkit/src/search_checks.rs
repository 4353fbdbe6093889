//! Checks a strategy on one model whose solutions are known.

use crate::brute_force::{expect_all_of, expect_some_of, within};
use crate::failure::{Fault, Part, describe_domains};
use crate::random::Random;
use arcwise_core::{
    BatchSink, Cancel, Deadline, Domain, Givens, Limits, Model, Objective, Outcome, Plan, Searcher,
    Status, Strategy, Var, stop_if,
};
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::Duration;

const AMPLE_TIME: Duration = Duration::from_secs(3600);

/// A search that is not complete might never end by itself.
const NODES_IF_INCOMPLETE: u64 = 300;

static CANCELLED: LazyLock<Cancel> = LazyLock::new(|| {
    let cancel = Cancel::new();
    cancel.cancel();
    cancel
});

/// The strategy finds exactly the solutions, with no givens and with some.
pub(crate) fn answers(
    strategy: &dyn Strategy,
    model: &Model,
    solutions: &[Vec<i64>],
    random: &mut Random,
) -> Result<(), Fault> {
    with_plan(strategy, model, |plan| {
        let mut searcher = plan.searcher();
        Puzzle::draw_several(2, strategy, model, solutions, random).iter().try_for_each(|puzzle| {
            puzzle
                .explain(Run::search(&mut *searcher, puzzle, &puzzle.limits(), None).judge(puzzle))
        })
    })
}

/// Everything that [`Searcher`] promises, all on one searcher so that stale state shows.
pub(crate) fn whole_contract(
    strategy: &dyn Strategy,
    model: &Model,
    solutions: &[Vec<i64>],
    random: &mut Random,
) -> Result<(), Fault> {
    with_plan(strategy, model, |plan| {
        let puzzles = Puzzle::draw_several(3, strategy, model, solutions, random);
        let searcher = &mut *plan.searcher();
        for puzzle in &puzzles {
            puzzle.explain(same_as_fresh(plan, searcher, puzzle))?;
            puzzle.explain(cut_short(searcher, puzzle, random))?;
            if !model.domains().is_empty() {
                let var = Var::new(random.below(model.domains().len()));
                let goal = [Objective::Minimize(var), Objective::Maximize(var)][random.below(2)];
                let verdict =
                    optimum(searcher, goal, puzzle).and_then(|()| bounds(searcher, goal, puzzle));
                puzzle.explain(verdict.map_err(|why| format!("for {goal:?}, {why}")))?;
            }
        }
        batch(plan, searcher, &puzzles, random)
    })
}

fn with_plan(
    strategy: &dyn Strategy,
    model: &Model,
    check: impl FnOnce(&dyn Plan) -> Result<(), String>,
) -> Result<(), Fault> {
    let plan = strategy.compile(model, Deadline::NEVER);
    plan.map_err(|error| format!("it declines a small model: {error}"))
        .and_then(|plan| check(plan.as_ref()))
        .map_err(|why| Fault::new(Part::Strategy(strategy.name().to_owned()), why))
}

/// Givens, and the solutions that agree with them.
#[derive(Default)]
struct Puzzle {
    bytes: Vec<u8>,
    domains: Vec<(Var, Domain)>,
    solutions: Vec<Vec<i64>>,
    /// Whether the strategy under test may leave some unfound.
    is_optional: bool,
}

impl Puzzle {
    /// The first has no givens.
    fn draw_several(
        count: usize,
        strategy: &dyn Strategy,
        model: &Model,
        all: &[Vec<i64>],
        random: &mut Random,
    ) -> Vec<Self> {
        let open = Self { solutions: all.to_vec(), ..Self::default() };
        let puzzles = [open].into_iter().chain((1..count).map(|_| Self::draw(model, all, random)));
        puzzles.map(|puzzle| Self { is_optional: !strategy.is_complete(), ..puzzle }).collect()
    }

    /// The limits of a search that is left to run.
    fn limits(&self) -> Limits {
        Limits::NONE.with_nodes(self.is_optional.then_some(NODES_IF_INCOMPLETE))
    }

    /// Mostly agrees with one solution. It may list a variable twice, or one that does not exist.
    fn draw(model: &Model, solutions: &[Vec<i64>], random: &mut Random) -> Self {
        let anchor = if random.one_in(5) { None } else { random.pick(solutions) };
        let mut puzzle = Self::default();
        let stranger = random.one_in(8).then(|| Domain::from(1..=2));
        let astray = random.below(8 * model.domains().len() + 1);
        for (index, domain) in model.domains().iter().chain(&stranger).enumerate() {
            let value = anchor.and_then(|values| values.get(index).copied());
            let value = value.or_else(|| random.value(domain)).filter(|_| index != astray);
            let value = value.unwrap_or_else(|| random.within(-1..=9));
            let byte = u8::try_from(value).ok().filter(|_| random.one_in(4));
            puzzle.bytes.push(byte.unwrap_or(0));
            while random.one_in(4) {
                let extra = random.below(4);
                let allowed = match random.below(6) {
                    0 => Domain::from(value..=i64::MAX),
                    1 => Domain::from(i64::MIN..=value),
                    _ => random.subset(domain, extra).iter().chain([value]).collect(),
                };
                puzzle.domains.push((Var::new(index), allowed));
            }
        }
        if random.one_in(4) {
            puzzle.bytes.truncate(random.below(puzzle.bytes.len() + 1));
        }
        if random.one_in(32) {
            puzzle.domains.push((Var::new(0), Domain::default()));
        }
        random.shuffle(&mut puzzle.domains);
        puzzle.solutions = within(solutions, &puzzle.givens().apply(model.domains()));
        puzzle
    }

    fn givens(&self) -> Givens<'_> {
        Givens::from_bytes(&self.bytes).with_domains(&self.domains)
    }

    fn explain(&self, verdict: Result<(), String>) -> Result<(), String> {
        verdict.map_err(|mut why| {
            if self.bytes.iter().any(|&byte| byte != 0) {
                why += &format!("\n  given the bytes {:?}", self.bytes);
            }
            if !self.domains.is_empty() {
                let domains = self.domains.iter().map(|(var, domain)| (var.index(), domain));
                why += &format!("\n  given {}", describe_domains(domains));
            }
            why
        })
    }
}

/// What one search was asked for, and what it reported.
struct Run {
    limits: Limits,
    /// The sink says to stop at this many solutions.
    stop_at: Option<u64>,
    found: Vec<Vec<i64>>,
    outcomes: Vec<Outcome>,
}

impl Run {
    fn new(limits: &Limits, stop_at: Option<u64>) -> Self {
        Self { limits: *limits, stop_at, found: Vec::new(), outcomes: Vec::new() }
    }

    fn search(
        searcher: &mut dyn Searcher,
        puzzle: &Puzzle,
        limits: &Limits,
        stop_at: Option<u64>,
    ) -> Self {
        let mut run = Self::new(limits, stop_at);
        let outcome = searcher.search(puzzle.givens(), limits, &mut |values| run.record(values));
        run.outcomes.push(outcome);
        run
    }

    fn record(&mut self, values: &[i64]) -> ControlFlow<()> {
        self.found.push(values.to_vec());
        stop_if(self.stop_at == Some(self.found.len() as u64))
    }

    fn judge(&self, puzzle: &Puzzle) -> Result<(), String> {
        expect_some_of(&self.found, &puzzle.solutions)?;
        match self.status(puzzle)? {
            Status::Exhausted => expect_all_of(&self.found, &puzzle.solutions),
            _ => Ok(()),
        }
    }

    /// The status, if the outcome agrees with the limits and with what the sink saw.
    fn status(&self, puzzle: &Puzzle) -> Result<Status, String> {
        let (limits, count) = (self.limits, self.found.len() as u64);
        let [Outcome { status, solutions, .. }] = self.outcomes[..] else {
            return Err(format!("it finishes a puzzle {} times", self.outcomes.len()));
        };
        if solutions != count {
            return Err(format!("it reports {count} solutions but counts {solutions}"));
        }
        let most = limits.solutions().into_iter().chain(self.stop_at).min();
        if let Some(most) = most.filter(|&most| count > most) {
            return Err(format!("it reports {count} solutions when it must stop at {most}"));
        }
        let has_cause = match status {
            Status::Exhausted => !puzzle.is_optional,
            Status::Inconclusive => puzzle.is_optional,
            Status::Stopped => most == Some(count),
            Status::OutOfTime => limits.time().is_some(),
            Status::OutOfNodes => limits.nodes().is_some(),
            Status::Cancelled => limits.is_cancelled(),
            _ => false,
        };
        let without_cause =
            || format!("it ends as {status:?} at {count} solutions under {limits:?}");
        has_cause.then_some(status).ok_or_else(without_cause)
    }

    fn expect_same_as(&self, fresh: &Self, manner: &str) -> Result<(), String> {
        match self.found.iter().zip(&fresh.found).position(|(a, b)| a != b) {
            None => Ok(()),
            Some(index) => Err(format!(
                "solution {index} is {:?} {manner}, but {:?} on a fresh searcher",
                self.found[index], fresh.found[index]
            )),
        }
    }
}

fn same_as_fresh(
    plan: &dyn Plan,
    reused: &mut dyn Searcher,
    puzzle: &Puzzle,
) -> Result<(), String> {
    let fresh = Run::search(&mut *plan.searcher(), puzzle, &puzzle.limits(), None);
    fresh.judge(puzzle)?;
    let again = Run::search(reused, puzzle, &puzzle.limits(), None);
    again.judge(puzzle).map_err(|why| format!("on a reused searcher, {why}"))?;
    again.expect_same_as(&fresh, "on a reused searcher")?;
    let timed = Run::search(reused, puzzle, &puzzle.limits().with_time(AMPLE_TIME), None);
    timed.judge(puzzle)?;
    timed.expect_same_as(&fresh, "under a time limit")
}

fn cut_short(
    searcher: &mut dyn Searcher,
    puzzle: &Puzzle,
    random: &mut Random,
) -> Result<(), String> {
    let few = 1 + random.below(3) as u64;
    let mut ways = [
        (puzzle.limits().with_solutions(few), None),
        (puzzle.limits(), Some(few)),
        (Limits::NONE.with_nodes(random.below(6) as u64), None),
        (Limits::NONE.with_time(Duration::ZERO), None),
    ];
    random.shuffle(&mut ways);
    let mut runs = ways.iter().map(|(limits, stop)| Run::search(searcher, puzzle, limits, *stop));
    runs.try_for_each(|run| run.judge(puzzle))?;
    Run::search(searcher, puzzle, &Limits::NONE.with_cancel(*CANCELLED), None).judge(puzzle)
}

fn optimum(searcher: &mut dyn Searcher, goal: Objective, puzzle: &Puzzle) -> Result<(), String> {
    let mut run = Run::new(&puzzle.limits(), None);
    let outcome =
        searcher.optimize(goal, puzzle.givens(), &puzzle.limits(), &mut |v| run.record(v));
    run.outcomes.push(outcome);
    expect_some_of(&run.found, &puzzle.solutions)?;
    run.status(puzzle)?;
    let var = goal.var().index();
    let beats = |a: &[i64], b: &[i64]| goal.better_than(b[var]).contains(a[var]);
    if let Some(pair) = run.found.windows(2).find(|pair| !beats(&pair[1], &pair[0])) {
        return Err(format!("it follows {:?} with {:?}, which is no better", pair[0], pair[1]));
    }
    let is_missed = |other: &&Vec<i64>| run.found.last().is_none_or(|last| beats(other, last));
    let missed = puzzle.solutions.iter().find(is_missed).filter(|_| !puzzle.is_optional);
    missed.map_or(Ok(()), |values| Err(format!("it misses the better solution {values:?}")))
}

/// No solution beats the bound of a search, wherever it stops.
fn bounds(searcher: &mut dyn Searcher, goal: Objective, puzzle: &Puzzle) -> Result<(), String> {
    for limits in [puzzle.limits().with_solutions(1), Limits::NONE.with_solutions(2).with_nodes(3)]
    {
        let mut go_on = |_: &[i64]| ControlFlow::Continue(());
        let outcome = searcher.optimize(goal, puzzle.givens(), &limits, &mut go_on);
        let Some(bound) = outcome.bound() else { continue };
        let better = goal.better_than(bound);
        if let Some(values) = puzzle.solutions.iter().find(|it| better.contains(it[goal.var()])) {
            return Err(format!("it claims the bound {bound}, which {values:?} beats"));
        }
    }
    Ok(())
}

struct Batch {
    runs: Vec<Run>,
    wants_solutions: bool,
}

impl BatchSink for Batch {
    fn wants_solutions(&self) -> bool {
        self.wants_solutions
    }

    fn solution(&mut self, puzzle: usize, values: &[i64]) -> ControlFlow<()> {
        self.runs[puzzle].record(values)
    }

    fn finish(&mut self, puzzle: usize, outcome: Outcome) {
        self.runs[puzzle].outcomes.push(outcome);
    }
}

fn batch(
    plan: &dyn Plan,
    searcher: &mut dyn Searcher,
    puzzles: &[Puzzle],
    random: &mut Random,
) -> Result<(), String> {
    let limits = puzzles[0].limits().with_solutions(random.below(4) as u64);
    let wants_solutions = !random.one_in(4);
    let mut stop_at = || (wants_solutions && random.one_in(4)).then_some(1);
    let runs = puzzles.iter().map(|_| Run::new(&limits, stop_at())).collect();
    let mut batch = Batch { runs, wants_solutions };
    let givens: Vec<_> = puzzles.iter().map(Puzzle::givens).collect();
    searcher.search_batch(&givens, &limits, &mut batch);
    puzzles.iter().zip(&mut batch.runs).try_for_each(|(puzzle, run)| {
        let fresh = Run::search(&mut *plan.searcher(), puzzle, &limits, run.stop_at);
        if !wants_solutions {
            run.found.clone_from(&fresh.found);
        }
        puzzle.explain(run.judge(puzzle).map_err(|why| format!("in a batch, {why}")))?;
        puzzle.explain(run.expect_same_as(&fresh, "in a batch"))
    })
}
