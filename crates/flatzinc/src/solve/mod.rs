//! Searches a problem, and says no more than the search proved.

mod options;
mod reporter;

pub use options::Options;

use crate::unbounded::RADII;
use crate::{Problem, SolveError};
use arcwise_core::{
    CompileError, Deadline, Domain, Givens, Limits, Model, Outcome, Status, Strategy, Var,
};
use arcwise_solve::Solver;
use reporter::{Halt, Reporter};
use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;
use std::time::Instant;

/// Steps that a proof about unbounded variables may take, beyond those of the search itself.
const PROOF_NODES: u64 = 100_000;

/// What a run established.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every solution was written, or the last one is optimal.
    Complete,
    /// There is no solution.
    Unsatisfiable,
    /// As many solutions were written as were asked for.
    Stopped,
    /// The deadline passed, or its token was cancelled.
    OutOfTime,
    /// Nothing more fits in 64 bits, but an unbounded variable might go beyond them.
    OutOfRange,
    /// A strategy that is not [complete](Strategy::is_complete) gave up.
    Inconclusive,
}

impl Problem {
    /// Searches with `strategy`, and writes the solutions and the closing marker as MiniZinc expects
    /// them. Each solution is checked against the model first, and none is written twice.
    /// Each is passed to `out` in one piece, and flushed.
    pub fn solve(
        &self,
        strategy: &dyn Strategy,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<Verdict, SolveError> {
        let started = Instant::now();
        let mut run = Run {
            problem: self,
            strategy,
            deadline: options.deadline,
            workers: options.workers.unwrap_or(1),
            reporter: Reporter::new(self, options, out),
            counters: BTreeMap::new(),
            bound: None,
        };
        let verdict = match run.widen() {
            Err(SolveError::Declined(CompileError::OutOfTime | CompileError::Cancelled)) => {
                Verdict::OutOfTime
            }
            other => other?,
        };
        let mut ending = String::from(match verdict {
            Verdict::Complete => "==========\n",
            Verdict::Unsatisfiable => "=====UNSATISFIABLE=====\n",
            _ if run.reporter.count == 0 => "=====UNKNOWN=====\n",
            _ => "",
        });
        if options.has_statistics {
            ending += &run.statistics(verdict, started);
        }
        run.reporter.finish(&ending).map(|()| verdict)
    }
}

struct Run<'a> {
    problem: &'a Problem,
    strategy: &'a dyn Strategy,
    deadline: Deadline,
    workers: usize,
    reporter: Reporter<'a>,
    counters: BTreeMap<&'static str, u64>,
    /// The latest search's bound on the objective.
    bound: Option<i64>,
}

impl Run<'_> {
    /// Searches ever wider windows on the unbounded variables, until nothing can lie outside.
    fn widen(&mut self) -> Result<Verdict, SolveError> {
        let Problem { model, unbounded, .. } = self.problem;
        for radius in RADII {
            let windows = unbounded.as_ref().map(|it| it.windows(radius)).unwrap_or_default();
            match self.exhaust(windows)? {
                Some(Verdict::Inconclusive) if unbounded.is_some() => continue,
                Some(verdict) => return Ok(verdict),
                None => {}
            }
            let beyond =
                unbounded.as_ref().map(|it| it.beyond(model, radius, self.reporter.best()));
            if beyond.is_none_or(|beyond| self.refutes(&beyond)) {
                let is_solved = self.reporter.count > 0;
                return Ok(if is_solved { Verdict::Complete } else { Verdict::Unsatisfiable });
            }
        }
        Ok(match self.deadline.has_passed() {
            true => Verdict::OutOfTime,
            false if self.strategy.is_complete() => Verdict::OutOfRange,
            false => Verdict::Inconclusive,
        })
    }

    /// Searches within `domains`. Gives a verdict only if it stops before the end.
    fn exhaust(&mut self, mut domains: Vec<(Var, Domain)>) -> Result<Option<Verdict>, SolveError> {
        let model = &self.problem.model;
        if let Some((objective, best)) = model.objective().zip(self.reporter.best()) {
            domains.push((objective.var(), objective.better_than(best)));
        }
        let mut ending = self.search(model, &domains)?;
        loop {
            match ending {
                (_, Some(Halt::Enough)) => return Ok(Some(Verdict::Stopped)),
                (_, Some(Halt::Failed(error))) => return Err(error),
                (_, Some(Halt::Repeating)) => {
                    let rest = self.reporter.remainder();
                    ending = self.search(&rest, &domains)?;
                }
                (Status::Exhausted, None) => return Ok(None),
                (Status::Inconclusive, None) => return Ok(Some(Verdict::Inconclusive)),
                (_, None) => return Ok(Some(Verdict::OutOfTime)),
            }
        }
    }

    fn search(
        &mut self,
        model: &Model,
        domains: &[(Var, Domain)],
    ) -> Result<(Status, Option<Halt>), SolveError> {
        let solver = Solver::compile(model, self.strategy, self.deadline)?;
        let solver = arcwise_solve::out_of_step(solver.with_workers(self.workers));
        // Workers go about one solution in another way than about many.
        let is_first = model.objective().is_none() && self.reporter.wants_one();
        let limits =
            if is_first { Limits::FIRST } else { Limits::NONE }.with_deadline(self.deadline);
        let mut halt = None;
        let answer = solver.solve_each(Givens::from_domains(domains), &limits, |solution| {
            halt = self.reporter.accept(solution).err();
            if halt.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.tally(&answer.outcome);
        self.bound = answer.bound();
        match answer.violation() {
            Some(violation) => Err(SolveError::WrongAnswer(violation.clone())),
            None => Ok((answer.outcome.status, halt)),
        }
    }

    /// Whether a search of bounded length shows that `model` has no solution.
    fn refutes(&mut self, model: &Model) -> bool {
        let Ok(solver) = Solver::compile(model, self.strategy, self.deadline) else { return false };
        let nodes = PROOF_NODES.saturating_add(self.counters.get("nodes").copied().unwrap_or(0));
        let limits = Limits::FIRST.with_nodes(nodes).with_deadline(self.deadline);
        let outcome = solver.with_threads(1).count_batch(&[Givens::NONE], &limits)[0];
        self.tally(&outcome);
        outcome.status == Status::Exhausted && outcome.solutions == 0
    }

    fn tally(&mut self, outcome: &Outcome) {
        for (name, count) in outcome.statistics.iter() {
            *self.counters.entry(name).or_default() += count;
        }
    }

    /// A value of the objective that no solution beats.
    fn proved_bound(&self, verdict: Verdict) -> Option<i64> {
        match verdict {
            Verdict::Complete => self.reporter.best(),
            // A better solution may lie outside the windows that were searched.
            _ if self.problem.unbounded.is_some() => None,
            _ => self.bound,
        }
    }

    fn statistics(&self, verdict: Verdict, started: Instant) -> String {
        let model = &self.problem.model;
        let mut lines = vec![
            format!("variables={}", model.domains().len()),
            format!("propagators={}", model.constraints().len()),
            format!("nSolutions={}", self.reporter.count),
        ];
        lines.extend(self.reporter.best().map(|best| format!("objective={best}")));
        lines.extend(self.proved_bound(verdict).map(|bound| format!("objectiveBound={bound}")));
        lines.extend(self.counters.iter().map(|(name, count)| format!("{name}={count}")));
        lines.push(format!("solveTime={:.3}", started.elapsed().as_secs_f64()));
        let lines = lines.iter().map(|line| format!("%%%mzn-stat: {line}\n"));
        lines.chain(["%%%mzn-stat-end\n".to_owned()]).collect()
    }
}
