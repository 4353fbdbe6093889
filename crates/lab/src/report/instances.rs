//! What each solver made of each instance.

use super::Report;
use super::series::{NANOSECOND, Sample, Series};
use crate::answer::Answer;
use crate::detail::{Detail, IncidentKind};
use crate::text::plain;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// What one solver made of one puzzle or model. Times are in seconds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct InstanceRow {
    /// The name of the puzzle or model.
    pub instance: String,
    /// The name of the solver.
    pub solver: String,
    /// How far it came.
    pub status: InstanceStatus,
    /// The objective of its best solution.
    pub objective: Option<i64>,
    /// A value of the objective that it says no solution beats.
    pub bound: Option<i64>,
    /// The time of its first attempt. That is unknown for an [`External`](crate::External).
    pub seconds: Option<f64>,
    /// When its first solution came.
    pub first_seconds: Option<f64>,
    /// When its best solution came.
    pub best_seconds: Option<f64>,
    /// What MiniZinc took to compile the model for it, which is in no other time.
    pub compile_seconds: Option<f64>,
    /// The solutions that it counted, up to the limit.
    pub(super) solutions: Option<u64>,
    pub(crate) fault: Option<Fault>,
    /// The solver's own counters.
    pub counters: BTreeMap<String, u64>,
}

/// How far a solver came on one instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum InstanceStatus {
    /// It proved that no solution is better than its last.
    Optimal,
    /// There is no objective, and it found the solutions that were asked for, or all that there are.
    Satisfied,
    /// It proved that there is no solution.
    Unsatisfiable,
    /// It stopped short, with a solution.
    Feasible,
    /// It ran out of time, with no solution.
    Timeout,
    /// It could not run the model, or gave nothing that counts.
    Declined,
}

impl InstanceStatus {
    pub(super) fn is_proved(self) -> bool {
        matches!(self, Self::Optimal | Self::Satisfied | Self::Unsatisfiable)
    }
}

impl fmt::Display for InstanceStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// What went wrong on an instance. The notes say more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fault {
    Wrong,
    Disputed,
    Crashed,
    Overran,
    Unreadable,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl Report {
    /// A row for each instance and each solver that came to it, in the order of the input.
    pub fn instances(&self) -> impl Iterator<Item = InstanceRow> {
        let rows = move |puzzle| {
            self.series.iter().filter_map(move |each| self.instance_row(each, puzzle))
        };
        self.reached().into_iter().flat_map(rows)
    }

    /// Makes the text, Markdown, CSV and JSON show the [instances](Self::instances) in place of
    /// the summary.
    #[must_use]
    pub fn by_instance(self) -> Self {
        Self { is_by_instance: true, ..self }
    }

    /// The puzzles that any solver came to.
    pub(super) fn reached(&self) -> BTreeSet<usize> {
        self.series.iter().flat_map(Series::reached).collect()
    }

    /// A results file need not hold names.
    pub(super) fn name_of(&self, puzzle: usize) -> String {
        self.names.get(puzzle).map_or_else(|| format!("puzzle {}", puzzle + 1), |name| plain(&name))
    }

    pub(super) fn instance_row(&self, series: &Series, puzzle: usize) -> Option<InstanceRow> {
        let sample = series.sample(puzzle);
        let answer = match sample {
            Some(sample) => sample.answer,
            None => series.declined.binary_search(&puzzle).ok().map(|_| Answer::Declined)?,
        };
        let nothing = Detail::default();
        let detail = series.details.get(&puzzle).unwrap_or(&nothing);
        // Nothing that a wrong solver found is shown as found.
        let found = if answer == Answer::Wrong { &nothing } else { detail };
        let in_seconds = |nanoseconds: u64| nanoseconds as f64 * NANOSECOND;
        let setup = detail.setup_nanoseconds.map_or(0.0, in_seconds);
        let (status, optimum) = match answer {
            Answer::Minimum(value) | Answer::Maximum(value) => {
                (InstanceStatus::Optimal, Some(value))
            }
            Answer::Count(0) => (InstanceStatus::Unsatisfiable, None),
            Answer::Count(_) => (InstanceStatus::Satisfied, None),
            Answer::Timeout if found.first_nanoseconds.is_some() => {
                (InstanceStatus::Feasible, None)
            }
            Answer::Timeout => (InstanceStatus::Timeout, None),
            Answer::Declined | Answer::Wrong => (InstanceStatus::Declined, None),
        };
        let fault = match detail.incident.as_ref().map(|incident| incident.kind) {
            _ if answer == Answer::Wrong => Some(Fault::Wrong),
            _ if series.disputed.contains(&puzzle) => Some(Fault::Disputed),
            Some(IncidentKind::Crashed) => Some(Fault::Crashed),
            Some(IncidentKind::Overran) => Some(Fault::Overran),
            Some(IncidentKind::Unreadable) => Some(Fault::Unreadable),
            Some(IncidentKind::Declined) | None => None,
        };
        let timed = sample.filter(|_| !series.is_external);
        Some(InstanceRow {
            instance: self.name_of(puzzle),
            solver: series.name.clone(),
            status,
            objective: optimum.or(found.best()),
            bound: optimum.or(found.bound.filter(|_| answer == Answer::Timeout)),
            seconds: timed.map(|Sample { seconds, .. }| setup + seconds),
            first_seconds: found.first_nanoseconds.map(|time| setup + in_seconds(time)),
            best_seconds: found.improvements.last().map(|last| setup + in_seconds(last.0)),
            compile_seconds: detail.compile_nanoseconds.map(in_seconds),
            solutions: if let Answer::Count(count) = answer { Some(count) } else { None },
            fault,
            counters: detail.counters.iter().map(|(name, &count)| (plain(name), count)).collect(),
        })
    }
}
