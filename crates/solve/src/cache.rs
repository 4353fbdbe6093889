//! Compiles each model once, for all threads.

use crate::Solver;
use arcwise_core::{Cancel, CompileError, Deadline, Model, Strategy};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// Enough for a file that mixes sizes. Puzzles that each bring their own rules pass through.
const MOST_SOLVERS: usize = 8;

type Slot = Arc<OnceLock<Result<Arc<Solver>, CompileError>>>;

/// One strategy's solvers for the models that were asked for last. A `Key` stands for a model.
pub struct SolverCache<Key> {
    strategy: Arc<dyn Strategy>,
    time: Option<Duration>,
    cancel: Option<Cancel>,
    recent: Mutex<VecDeque<(Arc<Key>, Slot)>>,
}

impl<Key: PartialEq> SolverCache<Key> {
    /// An empty cache, in which building and compiling a model may take `time`.
    pub fn new(strategy: Arc<dyn Strategy>, time: Option<Duration>) -> Self {
        Self { strategy, time, cancel: None, recent: Mutex::default() }
    }

    /// The same cache, whose compiling also stops when `cancel` is cancelled.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// The strategy.
    pub fn strategy(&self) -> &dyn Strategy {
        self.strategy.as_ref()
    }

    /// The solver for the model that `build` makes of `key`. A failure is remembered too.
    pub fn get(
        &self,
        key: &Arc<Key>,
        build: impl FnOnce(&Key) -> Model,
    ) -> Result<Arc<Solver>, CompileError> {
        let compile = || {
            let deadline = Deadline::after(self.time);
            let deadline = self.cancel.map_or(deadline, |cancel| deadline.with_cancel(cancel));
            Solver::compile(&build(key), self.strategy(), deadline).map(Arc::new)
        };
        self.slot(key).get_or_init(compile).clone()
    }

    fn slot(&self, key: &Arc<Key>) -> Slot {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let found = recent.iter().position(|(known, _)| Arc::ptr_eq(known, key) || known == key);
        let entry = found.and_then(|index| recent.remove(index));
        let (key, slot) = entry.unwrap_or_else(|| (Arc::clone(key), Slot::default()));
        recent.push_front((key, Arc::clone(&slot)));
        recent.truncate(MOST_SOLVERS);
        slot
    }
}
