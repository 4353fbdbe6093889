//! Whether one solver got faster or slower, by more than noise.

use super::series::{SHORTEST_STEADY_RUN, Series};
use super::statistics::{margin_of_difference, mean};
use crate::answer::Answer;
use serde::Serialize;

/// Two processes differ by more than two runs in one do, through the layout of memory and the
/// state of the machine. No test on the runs can see that, so a change must also exceed this.
const SMALLEST_CHANGE: f64 = 0.05;

/// One solver against its earlier self, on the puzzles that it attempted both times.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Change {
    /// As a share of the earlier time. Below 0 is faster.
    pub time_change: f64,
    /// The largest change that noise would explain, if there are runs enough to tell.
    pub noise: Option<f64>,
    pub puzzles: usize,
    pub timed_out_before: usize,
    pub timed_out_now: usize,
    pub trend: Trend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Trend {
    Faster,
    Slower,
    WithinNoise,
    TooFewRuns,
    RunsTooShort,
}

pub(super) fn change(now: &Series, before: &Series, same_timeout: bool) -> Option<Change> {
    let common = now.in_common(before);
    let timed_out_now = common.clone().filter(|pair| pair.0.answer == Answer::Timeout).count();
    let timed_out_before = common.clone().filter(|pair| pair.1.answer == Answer::Timeout).count();
    // A time-out on both sides would only dilute the change; under two limits any would fake one.
    let telling =
        common.filter(|(now, before)| match (now.answer.is_given(), before.answer.is_given()) {
            (true, true) => true,
            (false, false) => false,
            _ => same_timeout,
        });
    let puzzles = Some(telling.clone().count()).filter(|&count| count > 0)?;
    let times_now = now.run_times(telling.clone().map(|pair| pair.0));
    let times_before = before.run_times(telling.map(|pair| pair.1));
    let (mean_now, mean_before) = (mean(&times_now), mean(&times_before));
    let time_change = mean_now / mean_before - 1.0;
    let margin = margin_of_difference(&times_now, &times_before);
    let noise = margin.map(|margin| (margin / mean_before).max(SMALLEST_CHANGE));
    let trend = match noise {
        None => Trend::TooFewRuns,
        Some(_) if mean_now.max(mean_before) < SHORTEST_STEADY_RUN => Trend::RunsTooShort,
        Some(noise) if time_change.abs() <= noise => Trend::WithinNoise,
        Some(_) if time_change < 0.0 => Trend::Faster,
        Some(_) => Trend::Slower,
    };
    Some(Change { time_change, noise, puzzles, timed_out_before, timed_out_now, trend })
}
