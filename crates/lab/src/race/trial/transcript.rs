//! Reading what a FlatZinc solver prints, as it prints it.

use super::Trial;
use super::objective::Shown;
use crate::answer::{Answer, Goal};
use crate::detail::{Detail, Incident, IncidentKind};
use crate::machine::Load;
use std::time::Duration;

/// Statistics whose names hold one of these are no measure of work.
const NOT_COUNTERS: &[&str] = &[
    "objective",
    "time",
    "mem",
    "seed",
    "solutions",
    "var",
    "propagators",
    "constraints",
    "paths",
];

pub(super) struct Transcript {
    shown: Option<Shown>,
    limit: u64,
    allowed: Duration,
    trusts_bounds: bool,
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    /// The objective of the solution that is being printed.
    value: Option<i64>,
    solutions: u64,
    has_given_up: bool,
    ending: Option<(Result<Answer, Incident>, Duration)>,
    detail: Detail,
}

impl Transcript {
    /// Without an objective, the search is for `limit` solutions. Nothing that is found or proved
    /// after `allowed` counts, but statistics may come later.
    pub fn new(objective: Option<(Goal, Shown)>, limit: u64, allowed: Duration) -> Self {
        let (goal, shown) = objective.unzip();
        Self {
            shown,
            limit,
            allowed,
            trusts_bounds: false,
            partial: Vec::new(),
            value: None,
            solutions: 0,
            has_given_up: false,
            ending: None,
            detail: Detail { goal, ..Detail::default() },
        }
    }

    /// Takes a bound even before the first solution, when some solvers print a mere 0.
    pub fn with_trusted_bounds(self) -> Self {
        Self { trusts_bounds: true, ..self }
    }

    pub fn hear(&mut self, bytes: &[u8], time: Duration) {
        let mut line = std::mem::take(&mut self.partial);
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                self.read_line(String::from_utf8_lossy(&line).trim(), time);
                line.clear();
            }
        }
        self.partial = line;
    }

    fn read_line(&mut self, line: &str, time: Duration) {
        if let Some(statistic) = line.strip_prefix("%%%mzn-stat:") {
            return self.read_statistic(statistic);
        } else if self.ending.is_some() || time > self.allowed {
            return;
        }
        let rubbish =
            |what: &str| Some(Err(IncidentKind::Crashed.with(format!("it printed {what}"))));
        let ending = match (line, self.detail.goal, &self.shown) {
            ("----------", None, _) => {
                self.solutions += 1;
                self.detail.found(time, None);
                (self.solutions == self.limit).then_some(Ok(Answer::Count(self.solutions)))
            }
            ("----------", _, Some(Shown::Variable(_))) if self.value.is_none() => {
                rubbish("a solution without its objective")
            }
            ("----------", _, shown) => {
                let fixed =
                    if let Some(Shown::Constant(value)) = shown { Some(*value) } else { None };
                self.solutions += 1;
                self.detail.found(time, self.value.take().or(fixed));
                None
            }
            ("==========", ..) if self.solutions == 0 => {
                rubbish("the end of a search, and no solution")
            }
            ("==========", goal, _) => Some(Ok(match goal.zip(self.detail.best()) {
                Some((goal, best)) => goal.optimum(best),
                None => Answer::Count(self.solutions),
            })),
            ("=====UNSATISFIABLE=====", ..) if self.solutions == 0 => Some(Ok(Answer::Count(0))),
            ("=====UNSATISFIABLE=====", ..) => rubbish("a solution, and then that there is none"),
            ("=====UNBOUNDED=====" | "=====UNSATorUNBOUNDED=====", ..) => Some(Err(
                IncidentKind::Declined.with("it says that the objective may be unbounded"),
            )),
            ("=====ERROR=====", ..) => rubbish(line),
            ("=====UNKNOWN=====", ..) => {
                self.has_given_up = true;
                None
            }
            (_, _, Some(Shown::Variable(name))) => {
                self.value = assigned(line, name).or(self.value);
                None
            }
            _ => None,
        };
        self.ending = ending.map(|ending| (ending, time));
    }

    fn read_statistic(&mut self, statistic: &str) {
        let Some((name, value)) = statistic.trim().split_once('=') else { return };
        let lowered = name.to_ascii_lowercase();
        if name == "objectiveBound" {
            // One with an exponent has lost its last digits, and so is no bound.
            let is_real = self.detail.goal.is_some() && (self.trusts_bounds || self.solutions > 0);
            self.detail.bound = value.parse().ok().filter(|_| is_real).or(self.detail.bound);
        } else if let Ok(count) = value.parse()
            && !NOT_COUNTERS.iter().any(|word| lowered.contains(word))
        {
            self.detail.counters.insert(name.to_owned(), count);
        }
    }

    /// Whether a solver that has ended said anything at all of its search.
    pub fn makes_sense(&self) -> bool {
        self.ending.is_some() || self.has_given_up || self.solutions > 0
    }

    /// What was heard, of a solver that stopped after `time`.
    pub fn into_trial(self, time: Duration) -> Trial {
        let (load, detail) = (Load::default(), self.detail);
        let mut trial = Trial { answer: Answer::Timeout, time, load, detail };
        match self.ending {
            Some((Ok(answer), time)) => (trial.answer, trial.time) = (answer, time),
            Some((Err(Incident { kind: IncidentKind::Crashed, message }), _)) => {
                trial.crashed(message)
            }
            Some((Err(incident), _)) => trial = incident.into(),
            None => {}
        }
        trial
    }
}

/// The integer that `line` gives to `name`.
fn assigned(line: &str, name: &str) -> Option<i64> {
    line.strip_prefix(name)?.trim_start().strip_prefix('=')?.strip_suffix(';')?.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Minimises `o` for 10 s. The pieces come a second apart, from 1 s.
    fn heard(pieces: &[&str]) -> Trial {
        let objective = Some((Goal::Minimize, Shown::Variable("o".to_owned())));
        let mut transcript = Transcript::new(objective, 1, Duration::from_secs(10));
        for (second, piece) in (1..).zip(pieces) {
            transcript.hear(piece.as_bytes(), Duration::from_secs(second));
        }
        transcript.into_trial(Duration::from_secs(11))
    }

    #[test]
    fn solutions_are_timed_by_their_last_line() {
        let trial =
            heard(&["o2 = 1;\no = 9;\n-----", "-----\r\no=-7;\n", "----------\n", "==========\n"]);
        assert_eq!((trial.answer, trial.time.as_secs()), (Answer::Minimum(-7), 4));
        assert_eq!(trial.detail.improvements, [(2_000_000_000, 9), (3_000_000_000, -7)]);
    }

    #[test]
    fn only_statistics_count_after_the_limit() {
        let mut pieces = vec!["%%%mzn-stat: objectiveBound=0\no = 9;\n----------\n"; 1];
        pieces.resize(10, "");
        assert_eq!(heard(&pieces).detail.bound, None);
        pieces.push(
            "o = 8;\n----------\n==========\n%%%mzn-stat: objectiveBound=3\n%%%mzn-stat: nodes=5\n\
             %%%mzn-stat: objectiveBound=1.23457e+06\n%%%mzn-stat: randomSeed=4\n",
        );
        let Trial { answer, detail, .. } = heard(&pieces);
        assert_eq!((answer, detail.best(), detail.bound), (Answer::Timeout, Some(9), Some(3)));
        assert_eq!(Vec::from_iter(detail.counters), [("nodes".to_owned(), 5)]);
    }

    #[test]
    fn output_that_contradicts_itself_is_no_answer() {
        let unsatisfiable = "o = 1;\n----------\n=====UNSATISFIABLE=====\n";
        for text in ["==========\n", "x = 1;\n----------\n==========\n", unsatisfiable] {
            let trial = heard(&[text]);
            assert!(!trial.answer.is_given(), "{text}");
            assert_eq!(trial.detail.incident.unwrap().kind, IncidentKind::Crashed);
        }
    }
}
