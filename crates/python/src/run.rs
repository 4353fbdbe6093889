//! One long call: its token, and the first exception that a user's function raised in it.

use crate::errors::{invalid, uncompiled};
use arcwise::{BuiltIn, Cancel, Deadline, Limits, Strategy};
use arcwise_solve::Cancellable;
use pyo3::exceptions::{PyRuntimeError, PySystemExit};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

#[pyclass(frozen, from_py_object, module = "arcwise._native")]
#[derive(Clone, Default)]
pub struct Run {
    pub token: Cancel,
    failure: Arc<OnceLock<PyErr>>,
    /// Python's numbers for the threads that are now in a user's function.
    callers: Arc<Mutex<Vec<u64>>>,
}

#[pymethods]
impl Run {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn cancel(&self) {
        self.token.cancel();
    }

    /// Whether a user's function has raised an exception.
    fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    fn calling_threads(&self) -> Vec<u64> {
        self.callers().clone()
    }
}

impl Run {
    /// Does `work` without the GIL. Whatever it gives after a cancel is dropped, because by then
    /// the user's functions were no longer asked. Only a daemon thread at exit is still waiting then,
    /// and `SystemExit` ends it quietly.
    pub fn perform<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let result = py.detach(|| catch_unwind(AssertUnwindSafe(work)));
        if let Some(failure) = self.failure.get() {
            return Err(failure.clone_ref(py));
        }
        match result {
            _ if self.token.is_cancelled() => {
                Err(PySystemExit::new_err("the search was cancelled"))
            }
            Ok(result) => result,
            Err(_) => Err(PyRuntimeError::new_err("Arcwise panicked, which is a bug in it")),
        }
    }

    /// `strategies`, for a caller that has no place for the token.
    pub fn stoppable(&self, strategies: Vec<Box<dyn Strategy>>) -> Vec<Box<dyn Strategy>> {
        let wrap = |strategy| Box::new(Cancellable::new(strategy, self.token)) as _;
        strategies.into_iter().map(wrap).collect()
    }

    /// Calls into Python, from any thread. An exception cancels the run, and after that nothing is
    /// called.
    pub fn call<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if self.token.is_cancelled() {
            return None;
        }
        let fail = |error| {
            let _ = self.failure.set(error);
            self.cancel();
        };
        let result = Python::try_attach(|py| self.listed_during(py, call).map_err(fail).ok());
        if result.is_none() {
            // The interpreter is shutting down.
            self.cancel();
        }
        result.flatten()
    }

    /// Has this thread among the callers for as long as `call` takes.
    fn listed_during<T>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(Python<'_>) -> PyResult<T>,
    ) -> PyResult<T> {
        static GET_IDENT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let thread: u64 = GET_IDENT.import(py, "threading", "get_ident")?.call0()?.extract()?;
        self.callers().push(thread);
        let result = call(py);
        self.callers().retain(|&other| other != thread);
        result
    }

    fn callers(&self) -> MutexGuard<'_, Vec<u64>> {
        self.callers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How to search: the fields of `arcwise._running.Search`.
#[derive(FromPyObject)]
pub struct Search {
    pub run: Run,
    strategy: String,
    timeout: Option<f64>,
    /// 0 is every core.
    pub threads: usize,
}

impl Search {
    pub fn strategy(&self) -> PyResult<Arc<dyn Strategy>> {
        strategy_named(&self.strategy).map(Arc::from)
    }

    /// The strategy, unless it cannot prove that there is no solution.
    pub fn complete_strategy(&self) -> PyResult<Arc<dyn Strategy>> {
        let strategy = self.strategy()?;
        arcwise_core::require_complete(&*strategy).map_err(uncompiled)?;
        Ok(strategy)
    }

    pub fn time(&self) -> Option<Duration> {
        self.timeout.map(duration)
    }

    pub fn thread_count(&self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.threads)
    }

    /// For a time-out that starts now, and covers the whole call.
    pub fn deadline(&self) -> Deadline {
        Deadline::after(self.time()).with_cancel(self.run.token)
    }

    /// For a time-out that holds for each puzzle.
    pub fn limits(&self) -> Limits {
        Limits::NONE.with_time(self.time()).with_cancel(self.run.token)
    }
}

pub fn strategy_named(text: &str) -> PyResult<Box<dyn Strategy>> {
    BuiltIn::configured(text).map_err(invalid)
}

/// Fails unless `text` names a strategy, with options that it takes.
#[pyfunction]
pub fn validate_strategy(text: &str) -> PyResult<()> {
    strategy_named(text).map(drop)
}

pub fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}
