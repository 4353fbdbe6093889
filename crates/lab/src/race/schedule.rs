//! Whose turn it is, and writing down what each turn measured.

use super::entrant::Track;
use super::journal::Journal;
use super::lane::Lane;
use super::order::scattered;
use crate::machine::nanoseconds;
use crate::record::{Batch, Record, Remark, RemarkKind};
use crate::results::Part;
use std::io;
use std::ops::Range;
use std::time::Duration;

/// How far a race has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// Whose turn it is.
    pub solver: &'a str,
    /// 0 for the first pass, then the run.
    pub run: usize,
    /// An estimate of the share of the race that is done, from 0 to 1.
    pub fraction: f64,
}

/// A solver that is wrong at all is often wrong on every puzzle, and a few examples will do.
const MOST_REMARKS_OF_A_KIND: usize = 5;
const MOST_LABELS: usize = 100;
const MOST_NAMES_ON_A_LINE: usize = 1_000;

pub(super) struct Schedule<'a> {
    journal: Journal<'a>,
    track: Track<'a>,
    order: Vec<usize>,
    lanes: Vec<Lane<'a>>,
    on_progress: Box<dyn FnMut(Progress<'_>) + 'a>,
}

impl<'a> Schedule<'a> {
    /// Goes on from whatever `journal` holds.
    pub fn new(
        mut journal: Journal<'a>,
        track: Track<'a>,
        mut lanes: Vec<Lane<'a>>,
        on_progress: Box<dyn FnMut(Progress<'_>) + 'a>,
    ) -> io::Result<Self> {
        let puzzles = journal.part.header.shard.of(track.workload.len());
        let order = scattered(puzzles.clone());
        let logs = &journal.part.logs;
        let has_runs = logs.iter().any(|log| !log.batches.is_empty());
        for (lane, log) in lanes.iter_mut().zip(logs) {
            if !order.starts_with(&log.attempts.puzzles) {
                let message = "the file to resume does not take the puzzles in order";
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
            lane.catch_up(log, has_runs);
        }
        let mut runs = track.workload.names(puzzles);
        runs.retain(|run| journal.part.names.get(run.from).is_none() && !journal.part.finished);
        for runs in runs.chunks(MOST_NAMES_ON_A_LINE) {
            journal.record(Record::Names { runs: runs.to_vec() })?;
        }
        Ok(Self { journal, track, order, lanes, on_progress })
    }

    pub fn run(mut self) -> io::Result<Part> {
        if self.journal.part.finished {
            return Ok(self.journal.part);
        }
        self.first_pass()?;
        for run in 1..=self.journal.part.header.options.runs {
            if !self.timed_run(run)? {
                break;
            }
        }
        if !(self.track.should_stop)() {
            self.journal.record(Record::End)?;
        }
        Ok(self.journal.part)
    }

    fn first_pass(&mut self) -> io::Result<()> {
        let puzzles = self.order.len();
        let is_going =
            |lane: &Lane<'_>| !lane.is_out && lane.reach < puzzles && lane.budget.room() > 0.0;
        let done = |lane: &Lane<'_>| match is_going(lane) {
            true => lane.budget.used().max(lane.reach as f64 / puzzles as f64),
            false => 1.0,
        };
        while self.lanes.iter().any(is_going) && !(self.track.should_stop)() {
            // The solvers of a suite keep abreast, even after resuming, to share what is compiled.
            let rear = self.lanes.iter().filter(|lane| is_going(lane)).map(|lane| lane.reach).min();
            for solver in 0..self.lanes.len() {
                let lane = &self.lanes[solver];
                let is_ahead = self.journal.part.header.options.suite && Some(lane.reach) > rear;
                if is_going(lane) && !is_ahead && !(self.track.should_stop)() {
                    let share = self.lanes.iter().map(done).sum::<f64>() / self.lanes.len() as f64;
                    self.show(solver, 0, share);
                    self.attempt(solver)?;
                }
            }
        }
        Ok(())
    }

    fn attempt(&mut self, solver: usize) -> io::Result<()> {
        let lane = &mut self.lanes[solver];
        let from = lane.reach;
        let puzzles = &self.order[from..];
        let turn =
            lane.budget.charge(|budget| lane.entrant.attempt(puzzles, budget, &mut self.track));
        if let Some(attempts) = self.settle(solver, turn)? {
            let to = from + attempts.puzzles.len();
            self.lanes[solver].reach = to;
            self.journal.record(Record::Attempts { solver, attempts })?;
            self.label_disagreements(solver, from..to)?;
        }
        Ok(())
    }

    /// Writes the `label` lines of the file. A report finds the disagreements itself.
    fn label_disagreements(&mut self, solver: usize, places: Range<usize>) -> io::Result<()> {
        for place in places {
            let logs = &self.journal.part.logs;
            let own = logs[solver].attempts.answers[place];
            let mut all = logs.iter().filter_map(|log| log.attempts.answers.get(place));
            let differs = own.is_given() && all.any(|&other| other.is_given() && other != own);
            let (puzzle, labels) = (self.order[place], &self.journal.part.labels);
            if differs && labels.len() < MOST_LABELS && !labels.contains_key(&puzzle) {
                self.journal
                    .record(Record::Label { puzzle, label: self.track.workload.label(puzzle) })?;
            }
        }
        Ok(())
    }

    /// Returns whether any solver took part, now or before the race was resumed.
    fn timed_run(&mut self, run: usize) -> io::Result<bool> {
        let (mut turns, mut was_begun) = (Vec::new(), false);
        for (solver, lane) in self.lanes.iter().enumerate() {
            let last = self.journal.part.logs[solver].batches.last();
            let done = last.map_or((0, 0), |last| (last.run, last.to));
            was_begun |= done.0 >= run;
            if !lane.is_out && (done.0 == run || done.0 + 1 == run && lane.budget.affords_a_run()) {
                let mut batches = self.batches(solver);
                batches.retain(|batch| (run, batch.start) >= done);
                let step = 1.0 / batches.len() as f64;
                let timed = batches.into_iter().enumerate();
                turns.extend(timed.map(|(index, batch)| (index as f64 * step, solver, batch)));
            }
        }
        // Each solver's turns are spread over the whole run, and each run has a new first solver.
        let rotated = |solver: usize| (solver + run) % self.lanes.len();
        turns.sort_by(|a, b| a.0.total_cmp(&b.0).then(rotated(a.1).cmp(&rotated(b.1))));
        for (share, solver, batch) in &turns {
            if (self.track.should_stop)() {
                return Ok(false);
            } else if !self.lanes[*solver].is_out {
                self.show(*solver, run, *share);
                self.repeat(*solver, run, batch.clone())?;
            }
        }
        Ok(was_begun || !turns.is_empty())
    }

    /// A batch ends wherever any solver stopped, since a ratio needs the time up to there. A
    /// strategy's also end with its turns; an external solver is started no more than it must be.
    fn batches(&self, solver: usize) -> Vec<Range<usize>> {
        let lane = &self.lanes[solver];
        let mut ends: Vec<_> = self.lanes.iter().map(|other| other.reach.min(lane.reach)).collect();
        if self.journal.part.header.solvers[solver].command.is_none() {
            ends.extend(&self.journal.part.logs[solver].turn_ends);
        }
        ends.push(0);
        ends.sort_unstable();
        let answers = &self.journal.part.logs[solver].attempts.answers;
        let batches = ends.windows(2).map(|pair| pair[0]..pair[1]);
        batches.filter(|batch| answers[batch.clone()].iter().any(|each| each.is_given())).collect()
    }

    fn repeat(&mut self, solver: usize, run: usize, batch: Range<usize>) -> io::Result<()> {
        let first = &self.journal.part.logs[solver].attempts;
        let answered = batch.clone().filter(|&place| first.answers[place].is_given());
        let expected =
            answered.clone().map(|place| Duration::from_nanos(first.nanoseconds[place])).sum();
        let (puzzles, before): (Vec<_>, Vec<_>) =
            answered.map(|place| (first.puzzles[place], first.answers[place])).unzip();
        let (lane, track) = (&mut self.lanes[solver], &mut self.track);
        let turn =
            lane.budget.charge(|budget| lane.entrant.repeat(&puzzles, expected, budget, track));
        let turn = turn.map(|(answers, time)| {
            for ((&puzzle, before), &now) in puzzles.iter().zip(&before).zip(&answers) {
                if now.is_given() && now != *before {
                    track.wrong(
                        puzzle,
                        &format!("it found {before} at first and {now} in run {run}"),
                    );
                }
            }
            (answers == before).then_some(time)
        });
        let Some(time) = self.settle(solver, turn)?.flatten() else {
            self.lanes[solver].is_out = true;
            return Ok(());
        };
        self.lanes[solver].is_out = self.lanes[solver].budget.left().is_zero();
        let batch = Batch { run, from: batch.start, to: batch.end, nanoseconds: nanoseconds(time) };
        self.journal.record(Record::Batch { solver, batch })
    }

    /// Records the remarks on a turn, and puts the solver out if it failed.
    fn settle<T>(&mut self, solver: usize, turn: Result<T, String>) -> io::Result<Option<T>> {
        let mut remarks = std::mem::take(&mut self.track.remarks);
        if let Err(message) = &turn {
            self.lanes[solver].is_out = true;
            remarks.push(Remark { kind: RemarkKind::Failed, message: message.clone() });
        }
        for remark in remarks {
            let mut alike =
                self.journal.part.logs[solver].remarks.iter().filter(|old| old.kind == remark.kind);
            if alike.clone().count() < MOST_REMARKS_OF_A_KIND
                && alike.all(|old| old.message != remark.message)
            {
                self.journal.record(Record::Remark { solver, remark })?;
            }
        }
        Ok(turn.ok())
    }

    fn show(&mut self, solver: usize, run: usize, share_of_pass: f64) {
        let header = &self.journal.part.header;
        let fraction = (run as f64 + share_of_pass) / (header.options.runs as f64 + 1.0);
        (self.on_progress)(Progress { solver: &header.solvers[solver].name, run, fraction });
    }
}
