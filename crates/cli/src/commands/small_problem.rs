//! What the commands of the small problems share: solving a model, checking it, and `--compare`.

use crate::console;
use crate::exit::Exit;
use crate::options::{SearchOptions, require_complete};
use crate::output::Output;
use arcwise::{
    Answer, CompileError, Deadline, Givens, Limits, Model, Solver, Status, Strategy, Violation,
};
use std::ops::ControlFlow;

/// How a small problem is solved.
#[derive(clap::Args)]
pub struct ProblemOptions {
    /// After the answer, race the strategies on the problem
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    search: SearchOptions,
}

impl ProblemOptions {
    /// Refuses a strategy that proves nothing, since `task` needs a proof.
    pub fn require_complete(&self, task: &str) -> anyhow::Result<()> {
        require_complete(&*self.search.strategy, task)
    }

    /// Prints the text that `answer` makes, then any race on the models that it solved. Each
    /// search stops at `most_solutions`, or never if that is 0.
    pub fn run(
        &self,
        most_solutions: u64,
        answer: impl FnOnce(&mut Searches<'_>) -> Result<String, NoAnswer>,
    ) -> anyhow::Result<Exit> {
        let (strategy, timeout) = (&*self.search.strategy, self.search.timeout);
        if most_solutions != 1 {
            self.require_complete("counting or listing every solution")?;
        }
        let limits = self.search.limits().with_solutions(most_solutions);
        let mut searches = Searches {
            strategy,
            limits,
            deadline: Deadline::after(timeout),
            workers: 1,
            cases: Vec::new(),
        };
        match answer(&mut searches) {
            Ok(text) => Output::print(text)?,
            Err(NoAnswer::OutOfTime) => return Output::print("timeout\n").map(|()| Exit::Timeout),
            Err(NoAnswer::GaveUp) => return Output::print("unknown\n").map(|()| Exit::Timeout),
            Err(NoAnswer::Refused(reason)) => {
                anyhow::bail!("{} cannot run this problem: {reason}", strategy.name())
            }
            Err(NoAnswer::Wrong(fault)) => {
                let name = strategy.name();
                console::say(format_args!("arcwise: {name} gave a wrong answer: {fault}"));
                return Ok(Exit::WrongAnswer);
            }
        }
        if !self.compare {
            return Ok(Exit::Success);
        }
        Output::print("\n")?;
        super::compare::race_models(searches.cases, limits)
    }
}

/// Why a problem has no answer, not even "no".
pub enum NoAnswer {
    OutOfTime,
    /// A search that proves nothing stopped of its own accord.
    GaveUp,
    Refused(CompileError),
    Wrong(Violation),
}

/// Solves the models of one problem, all within one time limit.
pub struct Searches<'a> {
    strategy: &'a dyn Strategy,
    limits: Limits,
    deadline: Deadline,
    /// The threads of each search, or 0 for every core.
    pub workers: usize,
    cases: Vec<(String, Model)>,
}

impl Searches<'_> {
    /// Searches `model`, which a race will call `label`. The answer keeps one solution, which is checked.
    pub fn solve(&mut self, label: String, model: Model) -> Result<Answer, NoAnswer> {
        let compiled = Solver::compile(&model, self.strategy, self.deadline);
        let solver = compiled.map_err(|error| match error {
            CompileError::OutOfTime => NoAnswer::OutOfTime,
            reason => NoAnswer::Refused(reason),
        })?;
        let limits = self.limits.with_deadline(self.deadline);
        let solver = solver.with_workers(self.workers);
        let answer = solver.solve_each(Givens::NONE, &limits, |_| ControlFlow::Continue(()));
        if let Some(violation) = answer.violation() {
            return Err(NoAnswer::Wrong(violation.clone()));
        }
        if answer.outcome.status == Status::Inconclusive {
            return Err(NoAnswer::GaveUp);
        }
        if answer.outcome.status.gave_up() {
            return Err(NoAnswer::OutOfTime);
        }
        if let Some(solution) = answer.best() {
            model.check(Givens::NONE, solution).map_err(NoAnswer::Wrong)?;
        }
        self.cases.push((label, model));
        Ok(answer)
    }
}
