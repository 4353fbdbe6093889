//! A solver of MiniZinc's, run on FlatZinc from its own library.

use super::objective::show_objective;
use super::transcript::Transcript;
use super::{GRACE, Runner, Trial};
use crate::detail::{Incident, IncidentKind};
use crate::machine::nanoseconds;
use crate::process::{Job, last_words, scratch};
use crate::race::entrant::Track;
use crate::suite::minizinc::Compilation;
use crate::suite::{Instance, MiniZincSolver, Suite};
use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::time::Duration;

const MOST_OUTPUT_BYTES: u64 = 1 << 30;

pub(in crate::race) struct MiniZincRunner<'a> {
    pub solver: MiniZincSolver,
    pub suite: &'a Suite,
    pub is_free_search: bool,
}

/// An instance as this solver gets it.
struct FlatZinc {
    text: String,
    compile_time: Option<Duration>,
    is_from_standard_library: bool,
}

impl MiniZincRunner<'_> {
    fn flatzinc(&self, puzzle: usize, track: &Track<'_>) -> Result<FlatZinc, Incident> {
        let unreadable = |error: io::Error| IncidentKind::Unreadable.with(error);
        match &self.suite.instances[puzzle] {
            Instance::MiniZinc { model, data, .. } => {
                let compilation = Compilation { model, data, should_stop: &track.should_stop };
                let (compiled, is_from_standard_library) =
                    match compilation.for_solver(&self.solver, false) {
                        // A library may be older than its MiniZinc, as Debian's of Gecode is.
                        Err(error) if error.kind() != io::ErrorKind::TimedOut => {
                            (compilation.for_solver(&self.solver, true), true)
                        }
                        own => (own, false),
                    };
                let compiled = compiled.map_err(unreadable)?;
                let (text, compile_time) = (compiled.text, Some(compiled.time));
                Ok(FlatZinc { text, compile_time, is_from_standard_library })
            }
            Instance::FlatZinc(path) if path.extension().is_some_and(|end| end != "json") => {
                let text = (self.suite.read)(path).map_err(unreadable)?;
                Ok(FlatZinc { text, compile_time: None, is_from_standard_library: false })
            }
            _ => Err(IncidentKind::Declined.with("it takes only MiniZinc, and FlatZinc as text")),
        }
    }

    fn command(&self, is_optimizing: bool, allowed: Duration) -> Command {
        let solver = &self.solver;
        let mut command = Command::new(&solver.command[0]);
        command.args(&solver.command[1..]).stdin(Stdio::null());
        let each_improvement = if solver.takes("-i") { "-i" } else { "-a" };
        let flags = [("-s", true), ("-f", self.is_free_search), (each_improvement, is_optimizing)];
        command.args(flags.iter().filter(|flag| flag.1 && solver.takes(flag.0)).map(|flag| flag.0));
        if let Some(limit) = i32::try_from(allowed.as_millis()).ok().filter(|_| solver.takes("-t"))
        {
            command.args(["-t", &limit.max(1).to_string()]);
        }
        command
    }

    fn solve(&self, mut text: String, allowed: Duration, track: &Track<'_>) -> io::Result<Trial> {
        let objective = match show_objective(&mut text) {
            Ok(objective) => objective,
            Err(reason) => return Ok(IncidentKind::Declined.with(reason).into()),
        };
        let folder = scratch()?;
        let path = folder.path().join("model.fzn");
        std::fs::write(&path, text)?;
        let mut job =
            Job::start(self.command(objective.is_some(), allowed).arg(path), folder.path())?;
        let mut transcript = Transcript::new(objective, track.limit, allowed);
        // One that keeps the limit itself prints its statistics then, which a signal may prevent.
        let patience = if self.solver.takes("-t") { GRACE / 2 } else { Duration::ZERO };
        let (mut news, mut is_interrupted) = (Vec::new(), false);
        let (ending, time) = loop {
            let (status, time) = job.poll()?;
            if job.has_flooded(MOST_OUTPUT_BYTES)? {
                break (Some(IncidentKind::Crashed.with("it printed without end")), time);
            }
            news.clear();
            let unread = job.output.metadata()?.len();
            (&job.output).take(unread).read_to_end(&mut news)?;
            transcript.hear(&news, time);
            if let Some(status) = status {
                transcript.hear(b"\n", time);
                // What it does when it is told to stop is no crash.
                let is_fine = time > allowed || status.success() && transcript.makes_sense();
                let how = last_words(status, &job.errors()?);
                let how = if status.success() { format!("{how}, and gave no answer") } else { how };
                break ((!is_fine).then(|| IncidentKind::Crashed.with(how)), time);
            } else if time > allowed.saturating_add(GRACE) || (track.should_stop)() {
                let how = format!("it was killed after {:.1} s", time.as_secs_f64());
                break (Some(IncidentKind::Overran.with(how)), time);
            } else if time > allowed.saturating_add(patience)
                && !std::mem::replace(&mut is_interrupted, true)
            {
                job.interrupt();
            }
        };
        let mut trial = transcript.into_trial(time);
        match ending {
            Some(Incident { kind: IncidentKind::Crashed, message }) => trial.crashed(message),
            other => trial.detail.incident = trial.detail.incident.or(other),
        }
        Ok(trial)
    }
}

impl Runner for MiniZincRunner<'_> {
    fn trial(&self, puzzle: usize, allowed: Duration, track: &mut Track<'_>) -> Trial {
        let flatzinc = match self.flatzinc(puzzle, track) {
            Ok(flatzinc) => flatzinc,
            Err(incident) => return incident.into(),
        };
        let mut trial = self.solve(flatzinc.text, allowed, track).unwrap_or_else(|error| {
            let program = &self.solver.command[0];
            IncidentKind::Crashed.with(format!("{program} could not be run: {error}")).into()
        });
        trial.detail.compile_nanoseconds = flatzinc.compile_time.map(nanoseconds);
        trial.detail.standard_library = flatzinc.is_from_standard_library;
        trial
    }
}
