//! Timing a strategy's searches.

use super::entrant::Track;
use super::referee::Referee;
use crate::Workload;
use crate::answer::Answer;
use crate::detail::Detail;
use crate::record::Attempts;
use arcwise_core::{BatchSink, Deadline, Givens, Limits, Outcome, Searcher, Sink, Status};
use std::ops::ControlFlow;
use std::time::Duration;

const WARM_UP: Duration = Duration::from_millis(10);
/// With more puzzles than this, the details of each would outweigh the rest of the results.
const MOST_PUZZLES_IN_DETAIL: usize = 2_000;

/// Whether the attempts at `puzzle` get a [`Detail`].
pub(super) fn is_detailed(workload: &Workload, puzzle: usize) -> bool {
    workload.len() <= MOST_PUZZLES_IN_DETAIL
        || workload.is_whole_model(puzzle)
        || workload.model(puzzle).objective().is_some()
}

/// Brings the code into the caches. It takes the puzzles that are due last, so that the branch
/// predictor does not learn the next ones.
pub(super) fn warm_up(searcher: &mut dyn Searcher, puzzles: &[usize], track: &Track<'_>) {
    let (workload, end) = (track.workload, Deadline::after(WARM_UP.min(track.timeout)));
    let model = workload.model_index(puzzles[0]);
    let alike = puzzles.iter().rev().filter(|&&puzzle| workload.model_index(puzzle) == model);
    for &puzzle in alike.take_while(|_| !end.has_passed()) {
        let limits = Limits::NONE.with_solutions(track.limit).with_time(end.remaining());
        let ignore = &mut |_: &[i64]| ControlFlow::Continue(());
        search(searcher, workload, puzzle, workload.givens(puzzle), &limits, ignore);
    }
}

/// Times one puzzle alone, and adds the strategy's counters to `attempts`.
pub(super) fn measure(
    searcher: &mut dyn Searcher,
    puzzle: usize,
    allowed: Duration,
    attempts: &mut Attempts,
    track: &mut Track<'_>,
) -> (Answer, Duration, Option<Detail>) {
    let workload = track.workload;
    let limits = Limits::NONE.with_solutions(track.limit).with_time(allowed);
    // A copy is in the cache, as a puzzle that has just been read would be.
    let bytes = workload.givens(puzzle).bytes().to_vec();
    let givens = Givens::from_bytes(&bytes).with_domains(workload.givens(puzzle).domains());
    let mut outcome = Outcome::new(Status::OutOfTime, 0);
    let searching = |referee: &mut Referee<'_>| {
        let sink = &mut |values: &[i64]| referee.solution(0, values);
        outcome = search(searcher, workload, puzzle, givens, &limits, sink);
        referee.finish(0, outcome);
    };
    let (time, detail) = if is_detailed(workload, puzzle) {
        let (time, detail) = track.referee.watch_closely(puzzle, allowed, searching);
        let counters = outcome.statistics.iter().map(|(name, count)| (name.to_owned(), count));
        (time, Some(Detail { bound: outcome.bound(), counters: counters.collect(), ..detail }))
    } else {
        (track.referee.watch(&[puzzle], searching), None)
    };
    outcome.statistics.iter().for_each(|(name, amount)| attempts.count(name, amount));
    match track.answers()[0] {
        answer if answer.is_given() && time > allowed => (Answer::Timeout, time, detail),
        answer => (answer, time, detail),
    }
}

/// Times puzzles of one model together.
pub(super) fn time_batch(
    searcher: &mut dyn Searcher,
    puzzles: &[usize],
    limits: &Limits,
    workload: &Workload,
    referee: &mut Referee<'_>,
) -> Duration {
    let scattered = puzzles.iter().map(|&puzzle| workload.givens(puzzle));
    // Side by side in the cache, as puzzles that have just been read would be.
    let bytes = scattered.clone().map(Givens::bytes).collect::<Vec<_>>().concat();
    let mut start = 0;
    let batch: Vec<_> = scattered
        .map(|givens| {
            let own = &bytes[start..][..givens.bytes().len()];
            start += own.len();
            Givens::from_bytes(own).with_domains(givens.domains())
        })
        .collect();
    referee.watch(puzzles, |referee| {
        if workload.model(puzzles[0]).objective().is_none() {
            return searcher.search_batch(&batch, limits, referee);
        }
        for (place, (&puzzle, &givens)) in puzzles.iter().zip(&batch).enumerate() {
            let sink = &mut |values: &[i64]| referee.solution(place, values);
            let outcome = search(searcher, workload, puzzle, givens, limits, sink);
            referee.finish(place, outcome);
        }
    })
}

fn search(
    searcher: &mut dyn Searcher,
    workload: &Workload,
    puzzle: usize,
    givens: Givens<'_>,
    limits: &Limits,
    sink: &mut Sink<'_>,
) -> Outcome {
    match workload.model(puzzle).objective() {
        Some(objective) => searcher.optimize(objective, givens, &limits.with_solutions(0), sink),
        None => searcher.search(givens, limits, sink),
    }
}
