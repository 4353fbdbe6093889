//! Exit codes.

use crate::console;
use std::io;

/// How a command ended. When several apply, the highest is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Every puzzle was answered.
    #[default]
    Success = 0,
    /// A puzzle has no solution, or a grid breaks a rule.
    NoSolution = 1,
    /// Bad usage, unreadable input, failed output, or a strategy that cannot run the model.
    Error = 2,
    /// A time limit was reached, or a local search gave up.
    Timeout = 3,
    /// A solver gave a wrong answer, or two disagreed.
    WrongAnswer = 4,
}

impl Exit {
    /// Reports `error`. A closed pipe is no fault: the reader has all that it wants.
    pub fn after_error(error: &anyhow::Error) -> Self {
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return Self::Success;
        }
        console::say(format_args!("arcwise: {error:#}"));
        Self::Error
    }
}
