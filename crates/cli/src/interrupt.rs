//! Ctrl-C.

use std::sync::{Mutex, PoisonError};

/// What a shell reports for a process that SIGINT ended.
const INTERRUPTED: i32 = 130;

type Hook = Box<dyn FnOnce() + Send>;

static HOOKS: Mutex<Vec<Hook>> = Mutex::new(Vec::new());

/// Has `hook` run on Ctrl-C, on another thread, before the process exits. Later hooks run first.
/// Searches are not waited for, so a hook only has to put files and children in order.
pub fn on_interrupt(hook: impl FnOnce() + Send + 'static) {
    let mut hooks = HOOKS.lock().unwrap_or_else(PoisonError::into_inner);
    if hooks.is_empty() {
        // Without a handler Ctrl-C still ends the process, only less tidily.
        let _ = ctrlc::set_handler(|| {
            let mut hooks = HOOKS.lock().unwrap_or_else(PoisonError::into_inner);
            hooks.drain(..).rev().for_each(|hook| hook());
            std::process::exit(INTERRUPTED);
        });
    }
    hooks.push(Box::new(hook));
}
