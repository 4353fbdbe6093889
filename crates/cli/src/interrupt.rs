//! Ctrl-C, and SIGTERM, which is how MiniZinc and batch systems stop a process.

use std::io;
use std::sync::{Mutex, PoisonError};

type Hook = Box<dyn FnOnce() + Send>;

static HOOKS: Mutex<Vec<Hook>> = Mutex::new(Vec::new());

/// Has `hook` run on either signal, on another thread, before the process exits. Later hooks run
/// first. Searches are not waited for, so a hook only has to put files and children in order.
pub fn on_interrupt(hook: impl FnOnce() + Send + 'static) {
    let mut hooks = HOOKS.lock().unwrap_or_else(PoisonError::into_inner);
    if hooks.is_empty() {
        // Without a handler a signal still ends the process, only less tidily.
        let _ = listen();
    }
    hooks.push(Box::new(hook));
}

/// Exits with what a shell reports for a process that `signal` ended.
fn stop(signal: i32) -> ! {
    let mut hooks = HOOKS.lock().unwrap_or_else(PoisonError::into_inner);
    hooks.drain(..).rev().for_each(|hook| hook());
    std::process::exit(128 + signal)
}

/// `ctrlc` would take SIGHUP along with SIGTERM, and so undo `nohup`.
#[cfg(unix)]
fn listen() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || signals.forever().next().map(stop)).map(drop)
}

#[cfg(not(unix))]
fn listen() -> io::Result<()> {
    const SIGINT: i32 = 2;
    ctrlc::set_handler(|| stop(SIGINT)).map_err(io::Error::other)
}
