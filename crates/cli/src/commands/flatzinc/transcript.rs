//! The output of a run, which another thread can bring to an end at any moment.

use crate::exit::Exit;
use crate::interrupt::on_interrupt;
use anyhow::Context;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

/// What a search has after its deadline to end by itself, with its statistics.
const GRACE: Duration = Duration::from_millis(40);

/// Standard output, for one whole solution or the whole ending in each write.
#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    is_searching: bool,
    shows_only_the_best: bool,
    /// The best solution so far, until it is shown.
    held: Vec<u8>,
    solutions: u64,
    has_ending: bool,
    /// The main thread will end the process.
    is_closed: bool,
}

impl State {
    /// Writes the solution that is held, if any, and then `text`.
    fn show(&mut self, text: &[u8]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(&mem::take(&mut self.held))?;
        out.write_all(text)?;
        out.flush()
    }

    fn show_time_out(&mut self, has_statistics: bool) -> io::Result<()> {
        let mut ending = String::from(if self.solutions == 0 { "=====UNKNOWN=====\n" } else { "" });
        if has_statistics {
            ending += &format!("%%%mzn-stat: nSolutions={}\n%%%mzn-stat-end\n", self.solutions);
        }
        if self.has_ending { Ok(()) } else { self.show(ending.as_bytes()) }
    }
}

impl Transcript {
    /// Says that the model is loaded. With `shows_only_the_best`, each solution replaces the one
    /// before, until the end or an interrupt shows the last.
    pub fn start_search(&self, shows_only_the_best: bool) {
        if shows_only_the_best {
            let shared = self.clone();
            on_interrupt(move || _ = shared.state().show(b""));
        }
        let mut state = self.state();
        (state.is_searching, state.shows_only_the_best) = (true, shows_only_the_best);
    }

    /// Ends the output and the process if the run outlasts `limit`. No deadline reaches a read from
    /// a silent pipe, or the freeing of a large model.
    pub fn end_after(&self, limit: Duration, has_statistics: bool) -> io::Result<()> {
        let shared = self.clone();
        let watchdog = move || {
            thread::sleep(limit);
            if shared.state().is_searching {
                thread::sleep(GRACE);
            }
            let mut state = shared.state();
            if !state.is_closed {
                let shown = state.show_time_out(has_statistics).context("cannot write the output");
                let exit = shown.map_or_else(|error| Exit::after_error(&error), |()| Exit::Success);
                process::exit(exit as i32);
            }
        };
        thread::Builder::new().spawn(watchdog).map(drop)
    }

    /// Shows what is still held, and leaves the exit to the caller.
    pub fn close(&self) -> io::Result<()> {
        let mut state = self.state();
        state.is_closed = true;
        state.show(b"")
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Transcript {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let mut state = self.state();
        let is_solution = text.ends_with(b"----------\n");
        state.solutions += u64::from(is_solution);
        state.has_ending = !is_solution;
        if is_solution && state.shows_only_the_best {
            text.clone_into(&mut state.held);
        } else {
            state.show(text)?;
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
