//! The library's errors as Python's exceptions.

use arcwise::{CompileError, Violation};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use std::fmt::Display;
use std::io;
use std::path::Path;

pyo3::create_exception!(arcwise, DeclinedError, PyValueError, "The strategy cannot run the model.");
pyo3::create_exception!(
    arcwise,
    WrongAnswerError,
    PyRuntimeError,
    "A solution broke a constraint, and was withheld. A function may not be giving steady answers."
);

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn invalid_row(row: usize, cause: impl Display) -> PyErr {
    invalid(format_args!("row {row}: {cause}"))
}

/// The error that Python's `open` would give, or a `ValueError` if the content is at fault.
pub fn unread(error: io::Error, path: &Path) -> PyErr {
    let Some(code) = error.raw_os_error() else { return invalid(error) };
    let cause = error.to_string().replace(&format!(" (os error {code})"), "");
    PyOSError::new_err((code, cause, path.display().to_string()))
}

pub fn timed_out() -> PyErr {
    PyTimeoutError::new_err("the time limit was reached")
}

pub fn uncompiled(error: CompileError) -> PyErr {
    match error {
        CompileError::Unsupported(reason) => {
            DeclinedError::new_err(format!("the strategy declines: {reason}"))
        }
        CompileError::OutOfTime | CompileError::Cancelled => timed_out(),
        CompileError::WrongAnswer(_) => WrongAnswerError::new_err(error.to_string()),
        _ => invalid(error),
    }
}

/// Fails if a search withheld a solution.
pub fn ensure_sound(violation: Option<&Violation>) -> PyResult<()> {
    violation.map_or(Ok(()), |broken| Err(uncompiled(CompileError::WrongAnswer(broken.clone()))))
}
