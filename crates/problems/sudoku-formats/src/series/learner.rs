//! Rations the search for a series, which costs as much as reading several records.

use crate::input::Buffer;
use std::mem;
use std::sync::Arc;

/// So many tries in a row are free. Later ones grow rare.
const FREE_TRIES: u64 = 16;
const RAREST: u64 = 1024;
/// A series that has read so many bytes has paid for more tries.
const LONG_STREAK: u64 = 1 << 16;

/// Keeps the latest series of a form, to take it up again after a record that is not its own.
pub(crate) struct Learner<S: ?Sized> {
    known: Option<Arc<S>>,
    misses: u64,
    position: u64,
}

impl<S: ?Sized> Default for Learner<S> {
    fn default() -> Self {
        Self { known: None, misses: 0, position: 0 }
    }
}

impl<S: ?Sized> Learner<S> {
    /// A series that `suits` the rest of `buffer`: the latest, or else perhaps a new one.
    pub(crate) fn find(
        &mut self,
        buffer: &Buffer,
        suits: impl Fn(&S) -> bool,
        learn: impl FnOnce() -> Option<Arc<S>>,
    ) -> Option<Arc<S>> {
        if buffer.position() > mem::replace(&mut self.position, buffer.position()) + LONG_STREAK {
            self.misses = 0;
        }
        if !self.known.as_deref().is_some_and(&suits) {
            self.misses += 1;
            let period = (self.misses / FREE_TRIES).next_power_of_two().min(RAREST);
            let learnt = self.misses.is_multiple_of(period).then(learn)?;
            self.known = Some(learnt.filter(|series| suits(series))?);
        }
        self.known.clone()
    }
}
