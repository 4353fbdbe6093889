//! A strategy on FlatZinc, as `arcwise flatzinc` would run it.

use super::objective::Shown;
use super::transcript::Transcript;
use super::{GRACE, Runner, Trial};
use crate::answer::Goal;
use crate::detail::{Incident, IncidentKind};
use crate::machine::{Load, nanoseconds};
use crate::race::entrant::{Track, catch_panic};
use crate::suite::minizinc::{Compilation, Compiled};
use crate::suite::{Instance, Suite};
use arcwise_core::{Deadline, Strategy};
use arcwise_flatzinc::{Options, Problem, SolveError};
use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// No name in FlatZinc has a space.
const OBJECTIVE: &str = "the objective";

/// The instance that was read last. The strategies of a race take it one after another.
#[derive(Clone, Default)]
pub(in crate::race) struct Latest(Rc<RefCell<Option<(usize, Loading)>>>);

type Loading = Result<Loaded, Incident>;

struct Loaded {
    problem: Problem,
    compile_time: Option<Duration>,
    /// Other solvers read their FlatZinc on their own time, so each strategy is charged this.
    parse_time: Duration,
}

pub(in crate::race) struct StrategyRunner<'a> {
    pub strategy: &'a dyn Strategy,
    pub suite: &'a Suite,
    pub latest: Latest,
}

impl StrategyRunner<'_> {
    fn load(&self, puzzle: usize, track: &Track<'_>) -> Loading {
        let unreadable = |error: io::Error| IncidentKind::Unreadable.with(error);
        let (text, compile_time) = match &self.suite.instances[puzzle] {
            Instance::MiniZinc { model, data, .. } => {
                let compilation = Compilation { model, data, should_stop: &track.should_stop };
                let Compiled { text, time } = compilation.for_arcwise().map_err(unreadable)?;
                (text, Some(time))
            }
            Instance::FlatZinc(path) | Instance::Other(path) => {
                ((self.suite.read)(path).map_err(unreadable)?, None)
            }
        };
        let start = Instant::now();
        // What MiniZinc wrote is FlatZinc, so it can only ask for something that Arcwise lacks.
        let fault = compile_time.map_or(IncidentKind::Unreadable, |_| IncidentKind::Declined);
        let problem = Problem::parse(&text).map_err(|error| fault.with(error))?;
        let parse_time = start.elapsed();
        Ok(Loaded { problem: problem.showing_objective(OBJECTIVE), compile_time, parse_time })
    }

    fn solve(
        &self,
        loaded: &Loaded,
        puzzle: usize,
        allowed: Duration,
        track: &mut Track<'_>,
    ) -> Trial {
        let Loaded { problem, compile_time, parse_time } = loaded;
        let goal = problem.model().objective().map(Goal::of);
        let objective = goal.map(|goal| (goal, Shown::Variable(OBJECTIVE.to_owned())));
        let options = Options::default()
            .with_solutions(if goal.is_some() { 0 } else { track.limit })
            .with_statistics(true)
            .with_deadline(Deadline::after(allowed.saturating_sub(*parse_time)));
        let transcript = Transcript::new(objective, track.limit, allowed).with_trusted_bounds();
        let mut listener = Listener { transcript, start: Instant::now(), before: *parse_time };
        let (ending, load) =
            Load::of(|| catch_panic(|| problem.solve(self.strategy, &options, &mut listener)));
        let time = load.elapsed + *parse_time;
        let mut trial = Trial { load, ..listener.transcript.into_trial(time) };
        match ending {
            Ok(Err(SolveError::WrongAnswer(violation))) => {
                trial.answer = track.wrong(puzzle, &format!("in its solution, {violation}"));
            }
            Ok(Err(reason)) => trial = IncidentKind::Declined.with(reason).into(),
            Err(how) => trial.crashed(how),
            Ok(Ok(_)) if time > allowed.saturating_add(GRACE) => {
                let how = format!("it stopped after {:.1} s", time.as_secs_f64());
                trial.detail.incident = Some(IncidentKind::Overran.with(how));
            }
            Ok(Ok(_)) => {}
        }
        trial.detail.compile_nanoseconds = compile_time.map(nanoseconds);
        trial
    }
}

impl Runner for StrategyRunner<'_> {
    fn trial(&self, puzzle: usize, allowed: Duration, track: &mut Track<'_>) -> Trial {
        let mut latest = self.latest.0.borrow_mut();
        latest.take_if(|latest| latest.0 != puzzle);
        match &latest.get_or_insert_with(|| (puzzle, self.load(puzzle, track))).1 {
            Ok(loaded) => self.solve(loaded, puzzle, allowed, track),
            Err(incident) => incident.clone().into(),
        }
    }
}

/// Passes on what a search prints, with the time.
struct Listener {
    transcript: Transcript,
    start: Instant,
    before: Duration,
}

impl Write for Listener {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.transcript.hear(bytes, self.before + self.start.elapsed());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
