//! The figures of one solver.

use super::change::Change;
use super::series::Series;
use super::statistics::{median, percentile, spread};
use crate::answer::Answer;
use crate::record::RemarkKind;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// The figures of one solver. Times are in seconds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// Its name.
    pub solver: String,
    pub(super) status: Standing,
    pub(super) timing: Timing,
    /// The puzzles that it took on before its budget ran out.
    pub attempted: usize,
    /// Those of them that it answered in time.
    pub answered: usize,
    /// Those of them that it did not.
    pub timed_out: usize,
    /// The puzzles whose model it cannot run. They do not count as attempted.
    pub declined: usize,
    /// The timed runs that it finished.
    pub runs: usize,
    /// Answers in a second of batch solving, time-outs included: the median of the runs.
    pub puzzles_per_second: Option<f64>,
    /// The standard deviation of the runs, as a share of their mean.
    pub spread: Option<f64>,
    /// Its time over the fastest solver's, on the puzzles that both attempted.
    pub ratio: Option<f64>,
    pub(super) ratio_bound: Option<Bound>,
    /// The number of puzzles behind the ratio.
    pub ratio_puzzles: usize,
    /// The median time for one puzzle alone: infinite if that is a time-out, and unknown for an
    /// external solver.
    #[serde(serialize_with = "time_or_timeout")]
    pub median_seconds: Option<f64>,
    /// Likewise the 99th percentile.
    #[serde(serialize_with = "time_or_timeout")]
    pub p99_seconds: Option<f64>,
    /// Likewise the longest.
    #[serde(serialize_with = "time_or_timeout")]
    pub worst_seconds: Option<f64>,
    /// The mean time for one puzzle, with twice the limit for each time-out.
    pub par2_seconds: Option<f64>,
    /// Compiling each model and opening a searcher on it, or an external solver's start-up.
    pub setup_seconds: f64,
    /// The strategy's own counters, as means for each attempt.
    pub counters: BTreeMap<String, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) baseline: Option<Change>,
}

/// Only a ranked solver has speed figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Standing {
    Ranked,
    Declined,
    Failed,
    Disputed,
    Wrong,
}

/// What the throughput was measured on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Timing {
    Batch,
    /// The first pass, for want of a run.
    Single,
    Process,
}

/// How the true ratio stands to the measured one, given that a time-out would have gone on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
    /// Both timed out somewhere, or the time of a batch had to be shared out.
    Rough,
}

impl Row {
    pub(super) fn new(series: &Series, fastest: Option<&Series>, timeout_seconds: f64) -> Self {
        let status = standing(series);
        let (attempted, answered) = (series.samples.len(), series.answered().count());
        let timed_out = series.samples.iter().filter(|each| each.answer == Answer::Timeout).count();
        let has_figures = status == Standing::Ranked && attempted > 0;
        let run_times = series.run_times(series.samples.iter());
        let ratio = fastest.filter(|_| has_figures).and_then(|fastest| compare(series, fastest));
        let latencies = (has_figures && !series.is_external).then(|| series.latencies());
        let latency = |percent| latencies.as_ref().map(|all| percentile(all, percent));
        let answering_seconds = match series.is_external {
            true => median(&series.run_times(series.answered())),
            false => series.answered().map(|sample| sample.seconds).sum(),
        };
        let penalty = 2.0 * timeout_seconds * timed_out as f64;
        let mean = |total: u64| total as f64 / attempted.max(1) as f64;
        Self {
            solver: series.name.clone(),
            status,
            timing: match (series.is_external || series.is_minizinc, series.runs) {
                (true, _) => Timing::Process,
                (false, 0) => Timing::Single,
                (false, _) => Timing::Batch,
            },
            attempted,
            answered,
            timed_out,
            declined: series.declined.len(),
            runs: series.runs,
            puzzles_per_second: has_figures.then(|| answered as f64 / median(&run_times)),
            spread: spread(&run_times).filter(|_| has_figures),
            ratio: ratio.map(|ratio| ratio.value),
            ratio_bound: ratio.map(|ratio| ratio.bound),
            ratio_puzzles: ratio.map_or(0, |ratio| ratio.puzzles),
            median_seconds: latency(50),
            p99_seconds: latency(99),
            worst_seconds: latency(100),
            par2_seconds: has_figures.then(|| (answering_seconds + penalty) / attempted as f64),
            setup_seconds: series.setup_seconds,
            counters: series
                .counters
                .iter()
                .map(|(name, &sum)| (name.clone(), mean(sum)))
                .collect(),
            baseline: None,
        }
    }

    /// Whether it has figures worth drawing or remarking on.
    pub(super) fn is_ranked(&self) -> bool {
        self.status == Standing::Ranked && self.attempted > 0
    }

    /// Lower is better.
    pub(super) fn rank(&self) -> f64 {
        self.ratio.unwrap_or(if self.answered > 0 { f64::MAX } else { f64::INFINITY })
    }
}

fn standing(series: &Series) -> Standing {
    let has_remark = |kind| series.remarks(kind).next().is_some();
    if has_remark(RemarkKind::Wrong) {
        Standing::Wrong
    } else if !series.disputed.is_empty() {
        Standing::Disputed
    } else if has_remark(RemarkKind::Failed) {
        Standing::Failed
    } else if series.samples.is_empty() && !series.declined.is_empty() {
        Standing::Declined
    } else {
        Standing::Ranked
    }
}

/// The winner of duels, each on the puzzles that the two have in common. Throughputs cannot
/// decide, as they are of different puzzles.
pub(super) fn fastest(all: &[Series]) -> Option<&Series> {
    let mut eligible: Vec<_> = all
        .iter()
        .filter(|series| standing(series) == Standing::Ranked && series.answered().next().is_some())
        .collect();
    eligible.sort_by_key(|series| std::cmp::Reverse(series.answered().count()));
    eligible.into_iter().reduce(|champion, challenger| match compare(challenger, champion) {
        Some(ratio) if ratio.value < 1.0 => challenger,
        _ => champion,
    })
}

#[derive(Clone, Copy)]
struct Ratio {
    value: f64,
    bound: Bound,
    puzzles: usize,
}

/// Time-outs stay in, at the time that they lasted. To drop them would flatter whoever had them.
fn compare(series: &Series, reference: &Series) -> Option<Ratio> {
    let common = series.in_common(reference);
    let puzzles = common.clone().count();
    let (ours, theirs) = (common.clone().map(|pair| pair.0), common.map(|pair| pair.1));
    let is_shared_out =
        series.is_shared_out(ours.clone()) || reference.is_shared_out(theirs.clone());
    let timed_out = (
        ours.clone().any(|sample| sample.answer == Answer::Timeout),
        theirs.clone().any(|sample| sample.answer == Answer::Timeout),
    );
    let bound = match timed_out {
        _ if series.name == reference.name => Bound::Exact,
        (false, false) if is_shared_out => Bound::Rough,
        (false, false) => Bound::Exact,
        (true, false) => Bound::AtLeast,
        (false, true) => Bound::AtMost,
        (true, true) => Bound::Rough,
    };
    let value = median(&series.run_times(ours)) / median(&reference.run_times(theirs));
    (puzzles > 0).then_some(Ratio { value, bound, puzzles })
}

/// JSON has no infinity.
fn time_or_timeout<S: Serializer>(seconds: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match seconds {
        Some(seconds) if seconds.is_infinite() => serializer.serialize_str("timeout"),
        _ => seconds.serialize(serializer),
    }
}
