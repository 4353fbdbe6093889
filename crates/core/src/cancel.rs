//! Stopping work from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

const FLAGS_PER_CHUNK: usize = 256;

/// A token that stops, from any thread, every search whose [`Limits`](crate::Limits) hold it, and
/// any compiling whose [`Deadline`](crate::Deadline) does.
///
/// Copies are the same token, and it stays cancelled for good. To be `Copy` it is never freed: each
/// [`new`](Self::new) leaks one byte, from a chunk that tokens share.
#[derive(Clone, Copy, Debug)]
pub struct Cancel(&'static AtomicBool);

impl Cancel {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        static UNUSED: Mutex<&[AtomicBool]> = Mutex::new(&[]);
        let mut unused = UNUSED.lock().unwrap_or_else(PoisonError::into_inner);
        if unused.is_empty() {
            *unused = Box::leak(Box::new([const { AtomicBool::new(false) }; FLAGS_PER_CHUNK]));
        }
        let flags = *unused;
        *unused = &flags[1..];
        Self(&flags[0])
    }

    /// Asks the work to stop, and returns without waiting for it.
    pub fn cancel(self) {
        self.0.store(true, Ordering::Release);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(self) -> bool {
        self.0.load(Ordering::Acquire)
    }
}

impl Default for Cancel {
    fn default() -> Self {
        Self::new()
    }
}

/// Copies of one token are equal.
impl PartialEq for Cancel {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Cancel {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_independent_across_chunks() {
        let tokens: Vec<_> = (0..3 * FLAGS_PER_CHUNK).map(|_| Cancel::new()).collect();
        tokens.iter().step_by(3).for_each(|token| token.cancel());
        for (index, token) in tokens.iter().enumerate() {
            assert_eq!(token.is_cancelled(), index % 3 == 0);
        }
    }
}
