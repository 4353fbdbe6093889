//! What is known of one attempt beyond its answer and its time.

use crate::answer::Goal;
use crate::machine::nanoseconds;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Duration;

/// Of improvements that are closer than one part in this many of the time so far, only the last
/// is kept. So an objective that creeps down by ones does not fill the file.
const TIME_RESOLUTION: u64 = 50;

/// Times run from the same start as the attempt's own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Detail {
    pub puzzle: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// When the first solution came.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_nanoseconds: Option<u64>,
    /// When each better solution came, and its objective. The first and the best are among them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub improvements: Vec<(u64, i64)>,
    /// A value of the objective that the solver says no solution beats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<i64>,
    /// Set-up that served this instance alone, and came before the attempt's start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setup_nanoseconds: Option<u64>,
    /// What MiniZinc took to make FlatZinc, which counts against nobody.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compile_nanoseconds: Option<u64>,
    /// The solver's own library did not compile the model, and the standard one did.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub standard_library: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incident: Option<Incident>,
}

impl Detail {
    /// Notes a solution, with its objective if there is one.
    pub fn found(&mut self, time: Duration, objective: Option<i64>) {
        let now = nanoseconds(time);
        self.first_nanoseconds.get_or_insert(now);
        let Some((goal, value)) = self.goal.zip(objective) else { return };
        if self.best().is_some_and(|best| goal.merit(value) <= goal.merit(best)) {
            return;
        }
        if let [.., (before, _), (last, _)] = self.improvements[..]
            && last.saturating_sub(before) <= before / TIME_RESOLUTION
            && now.saturating_sub(last) <= last / TIME_RESOLUTION
        {
            self.improvements.pop();
        }
        self.improvements.push((now, value));
    }

    /// The best objective that was reached.
    pub fn best(&self) -> Option<i64> {
        self.improvements.last().map(|improvement| improvement.1)
    }
}

/// What befell a solver on one instance. It goes on to the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Incident {
    pub kind: IncidentKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum IncidentKind {
    /// It cannot run the model.
    Declined,
    /// The files could not be read, or MiniZinc could not compile them.
    Unreadable,
    Crashed,
    /// It went on well past the time-out.
    Overran,
}

impl IncidentKind {
    pub fn with(self, message: impl ToString) -> Incident {
        Incident { kind: self, message: message.to_string() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_improvements_keeps_its_first_its_best_and_its_shape() {
        let mut detail = Detail { goal: Some(Goal::Maximize), ..Detail::default() };
        (1..=200_000).for_each(|step| detail.found(Duration::from_micros(step), Some(step as i64)));
        detail.found(Duration::from_secs(1), Some(7));
        let kept = &detail.improvements;
        assert_eq!((kept[0], kept[kept.len() - 1]), ((1_000, 1), (200_000_000, 200_000)));
        assert!(kept.len() < 600, "{}", kept.len());
        assert!(kept[100..].windows(2).all(|pair| pair[1].0 < pair[0].0 * 105 / 100));
    }
}
