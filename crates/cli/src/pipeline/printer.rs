//! The serial end of a run: writes sheets, shows messages and progress, and sums up.

use super::page::{ALLOWANCES, Sheet};
use super::tally::Tally;
use crate::console::{self, Meter};
use crate::exit::Exit;
use crate::output::Output;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Each write to a file costs as much as a hundred easy puzzles, and no other worker can write
/// meanwhile. So sheets of at least so many records are gathered, up to so many bytes.
const FEWEST_RECORDS_HELD: u64 = 1000;
const MOST_BYTES_HELD: usize = 1 << 17;
/// Sheets that come more slowly than this are written at once.
const LONGEST_HELD: Duration = Duration::from_millis(5);

pub(super) struct Printer {
    output: Output,
    progress: Meter,
    /// Written before the first record, in place of its separator.
    header: Option<Vec<u8>>,
    separator_length: usize,
    /// What has been written. The Ctrl-C hook reads it.
    tally: Arc<Mutex<Tally>>,
    message_counts: [usize; ALLOWANCES.len()],
    is_incomplete: bool,
    started: Instant,
    /// What waits for the next write. `None` if the input may pause, and so nothing can wait.
    held: Option<Sheet>,
    last_write: Instant,
}

fn lock(tally: &Mutex<Tally>) -> MutexGuard<'_, Tally> {
    tally.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Printer {
    pub fn new(
        output: Output,
        progress: Meter,
        header: Vec<u8>,
        separator_length: usize,
        may_hold: bool,
    ) -> Self {
        let tally = Arc::<Mutex<Tally>>::default();
        let (so_far, bar) = (Arc::clone(&tally), progress.clone());
        output.on_interrupt(move || {
            bar.clear();
            console::say(format_args!("arcwise: interrupted after {}", lock(&so_far)));
        });
        Self {
            output,
            progress,
            header: Some(header),
            separator_length,
            tally,
            message_counts: [0; ALLOWANCES.len()],
            is_incomplete: false,
            started: Instant::now(),
            held: may_hold.then(Sheet::default),
            last_write: Instant::now(),
        }
    }

    /// Writes `sheet`. If that fails the process ends, since other workers may be deep in a search
    /// or waiting for input.
    pub fn print(&mut self, mut sheet: Sheet) {
        if let Some(error) = sheet.fatal {
            self.write_held();
            self.fail(&error);
        }
        if let Some(header) = self.header.take_if(|_| !sheet.bytes.is_empty()) {
            sheet.bytes.splice(..self.separator_length, header);
        }
        let is_short = sheet.bytes.len() < MOST_BYTES_HELD / 2;
        if let Some(held) = self.held.as_mut().filter(|_| is_short) {
            held.bytes.append(&mut sheet.bytes);
            held.tally.merge(&sheet.tally);
            let may_wait = sheet.tally.total() >= FEWEST_RECORDS_HELD
                && held.bytes.len() < MOST_BYTES_HELD
                && self.last_write.elapsed() < LONGEST_HELD;
            if !may_wait || !sheet.messages.is_empty() || sheet.failure.is_some() {
                self.write_held();
            }
        } else {
            self.write_held();
            self.write(&sheet);
        }
        let mut counts = self.message_counts;
        for &(severity, ref message) in &sheet.messages {
            counts[severity as usize] += 1;
            if counts[severity as usize] <= ALLOWANCES[severity as usize] {
                self.progress.suspend(|| console::say(message));
            }
        }
        for (count, more) in self.message_counts.iter_mut().zip(sheet.message_counts) {
            *count += more;
        }
        if let Some(failure) = sheet.failure {
            self.is_incomplete = true;
            self.progress.suspend(|| Exit::after_error(&failure));
        }
        self.progress.update(sheet.position, format_args!("{} done", lock(&self.tally).total()));
    }

    fn write_held(&mut self) {
        if let Some(held) = self.held.as_mut().map(std::mem::take) {
            self.write(&held);
        }
    }

    fn write(&mut self, sheet: &Sheet) {
        let write =
            || self.output.write_then(&sheet.bytes, || lock(&self.tally).merge(&sheet.tally));
        let written =
            if self.output.is_terminal() { self.progress.suspend(write) } else { write() };
        if let Err(error) = written {
            self.fail(&error);
        }
        self.last_write = Instant::now();
    }

    fn fail(&self, error: &anyhow::Error) -> ! {
        self.progress.clear();
        self.output.discard();
        std::process::exit(Exit::after_error(error) as i32)
    }

    pub fn finish(mut self, is_quiet: bool) -> anyhow::Result<Exit> {
        self.write_held();
        self.progress.clear();
        let hidden: usize = self
            .message_counts
            .iter()
            .zip(ALLOWANCES)
            .map(|(count, most)| count.saturating_sub(most))
            .sum();
        if hidden > 0 {
            console::say(format_args!("arcwise: {hidden} more messages like these are not shown"));
        }
        if self.is_incomplete {
            self.output.abandon()
        } else {
            self.output.finish()?
        }
        let tally = lock(&self.tally);
        if !is_quiet && tally.total() > 0 {
            let time = self.started.elapsed();
            let rate = tally.total() as f64 / time.as_secs_f64();
            let digits = if rate < 100.0 { 2 } else { 0 };
            let rate = (tally.total() > 1).then(|| format!(", {rate:.digits$} a second"));
            console::say(format_args!("{tally} in {time:.1?}{}", rate.unwrap_or_default()));
        }
        Ok(tally.exit().max(if self.is_incomplete { Exit::Error } else { Exit::Success }))
    }
}
