//! One solver's measurements from all the shards, puzzle by puzzle.

use crate::answer::Answer;
use crate::detail::Detail;
use crate::record::{Remark, RemarkKind};
use crate::results::{Log, Part};
use crate::text::plain;
use std::collections::{BTreeMap, BTreeSet};

/// In seconds. One interrupt or a cold cache shows in anything shorter.
pub(super) const SHORTEST_STEADY_RUN: f64 = 0.005;

pub(super) const NANOSECOND: f64 = 1e-9;

#[derive(Clone, Debug, Default)]
pub(super) struct Series {
    pub name: String,
    /// It takes many puzzles at a time, and so has no time for any one.
    pub is_external: bool,
    pub is_minizinc: bool,
    /// In the order of the input, without the declined ones.
    pub samples: Vec<Sample>,
    /// The puzzles that it could not run, ascending.
    pub declined: Vec<usize>,
    pub details: BTreeMap<usize, Detail>,
    /// The seconds of each batch in each run.
    batches: Vec<Vec<f64>>,
    /// The runs that cover every answered puzzle. With none, times are those of the first pass.
    pub runs: usize,
    pub setup_seconds: f64,
    pub counters: BTreeMap<String, u64>,
    pub remarks: Vec<Remark>,
    /// The puzzles on which another solver's answer has as good a claim, or a better.
    pub disputed: BTreeSet<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub puzzle: usize,
    pub answer: Answer,
    /// In the first pass.
    pub seconds: f64,
    /// The batch that it was repeated in, and its share of the time of that.
    batch: Option<(u32, f32)>,
}

/// A series for each name in `parts`.
pub(super) fn gather(parts: &[&Part]) -> Vec<Series> {
    let mut all: Vec<Series> = Vec::new();
    for (solver, log) in parts.iter().flat_map(|part| part.header.solvers.iter().zip(&part.logs)) {
        let name = plain(&solver.name);
        let index = all.iter().position(|series| series.name == name).unwrap_or_else(|| {
            all.push(Series {
                name,
                is_external: solver.command.is_some(),
                is_minizinc: solver.minizinc.is_some(),
                ..Series::default()
            });
            all.len() - 1
        });
        all[index].add(log);
    }
    for series in &mut all {
        series.samples.sort_unstable_by_key(|sample| sample.puzzle);
        series.declined.sort_unstable();
        let is_covered = series.answered().all(|sample| sample.batch.is_some());
        let runs = series.batches.iter().map(Vec::len).min();
        series.runs = runs.filter(|_| is_covered).unwrap_or(0);
    }
    all
}

impl Series {
    fn add(&mut self, log: &Log) {
        let attempts = &log.attempts;
        let mut samples: Vec<_> = (0..attempts.puzzles.len())
            .map(|place| Sample {
                puzzle: attempts.puzzles[place],
                answer: attempts.answers[place],
                seconds: attempts.nanoseconds[place].max(1) as f64 * NANOSECOND,
                batch: None,
            })
            .collect();
        let mut batches: BTreeMap<_, Vec<f64>> = BTreeMap::new();
        for batch in &log.batches {
            let seconds = batch.nanoseconds.max(1) as f64 * NANOSECOND;
            batches.entry((batch.from, batch.to)).or_default().push(seconds);
        }
        // A batch is shared out as its puzzles took time alone, which an external does not show.
        let weight = |sample: &Sample| if self.is_external { 1.0 } else { sample.seconds };
        for ((from, to), runs) in batches {
            let members = &mut samples[from..to];
            let total: f64 = members.iter().filter(|each| each.answer.is_given()).map(weight).sum();
            for sample in members.iter_mut().filter(|each| each.answer.is_given()) {
                sample.batch = Some((self.batches.len() as u32, (weight(sample) / total) as f32));
            }
            self.batches.push(runs);
        }
        let declined = samples.extract_if(.., |sample| sample.answer == Answer::Declined);
        self.declined.extend(declined.map(|sample| sample.puzzle));
        self.details.extend(attempts.details.iter().map(|detail| (detail.puzzle, detail.clone())));
        self.samples.append(&mut samples);
        self.setup_seconds += attempts.setup_nanoseconds as f64 * NANOSECOND;
        for (name, &amount) in &attempts.counters {
            let total = self.counters.entry(plain(name)).or_default();
            *total = total.saturating_add(amount);
        }
        self.remarks.extend(log.remarks.iter().cloned());
    }

    pub fn sample(&self, puzzle: usize) -> Option<&Sample> {
        let place = self.samples.binary_search_by_key(&puzzle, |sample| sample.puzzle);
        place.ok().map(|place| &self.samples[place])
    }

    /// The puzzles that it attempted or declined.
    pub fn reached(&self) -> impl Iterator<Item = usize> {
        self.samples.iter().map(|sample| sample.puzzle).chain(self.declined.iter().copied())
    }

    pub fn answered(&self) -> impl Iterator<Item = &Sample> + Clone {
        self.samples.iter().filter(|sample| sample.answer.is_given())
    }

    /// The batches in a run, each of which starts an external solver once.
    pub fn batch_count(&self) -> usize {
        self.batches.len().max(1)
    }

    pub fn remarks(&self, kind: RemarkKind) -> impl Iterator<Item = &str> {
        let matching = self.remarks.iter().filter(move |remark| remark.kind == kind);
        matching.map(|remark| remark.message.as_str())
    }

    /// The seconds that `samples` took in each run, or in the first pass if there was no run. A
    /// time-out is not repeated, and counts in each run for as long as it lasted.
    pub fn run_times<'a>(&self, samples: impl Iterator<Item = &'a Sample>) -> Vec<f64> {
        let mut shares = vec![0.0; self.batches.len()];
        let mut unrepeated = 0.0;
        for sample in samples {
            match sample.batch.filter(|_| self.runs > 0) {
                Some((batch, share)) => shares[batch as usize] += f64::from(share),
                None => unrepeated += sample.seconds,
            }
        }
        if self.runs == 0 {
            return vec![unrepeated];
        }
        let repeated = |run: usize| -> f64 {
            self.batches.iter().zip(&shares).map(|(times, share)| times[run] * share).sum()
        };
        (0..self.runs).map(|run| unrepeated + repeated(run)).collect()
    }

    /// Whether the time of `samples` is an estimate, because they were timed along with others.
    pub fn is_shared_out<'a>(&self, samples: impl Iterator<Item = &'a Sample>) -> bool {
        if self.runs == 0 {
            return self.is_external && samples.count() < self.samples.len();
        }
        let mut is_touched = vec![false; self.batches.len()];
        let batch = |sample: &Sample| sample.batch.map(|(batch, _)| batch as usize);
        let taken = samples.filter_map(batch).inspect(|&batch| is_touched[batch] = true).count();
        taken < self.samples.iter().filter_map(batch).filter(|&batch| is_touched[batch]).count()
    }

    /// The samples of both on each puzzle that both attempted.
    pub fn in_common<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a Sample, &'a Sample)> + Clone {
        let mut theirs = other.samples.iter().peekable();
        self.samples.iter().filter_map(move |ours| {
            while theirs.next_if(|next| next.puzzle < ours.puzzle).is_some() {}
            Some((ours, theirs.next_if(|next| next.puzzle == ours.puzzle)?))
        })
    }

    /// The times of the first pass, ascending, with infinity for a puzzle that was not answered.
    pub fn latencies(&self) -> Vec<f64> {
        let latency =
            |each: &Sample| if each.answer.is_given() { each.seconds } else { f64::INFINITY };
        let mut latencies: Vec<_> = self.samples.iter().map(latency).collect();
        latencies.sort_unstable_by(f64::total_cmp);
        latencies
    }
}
