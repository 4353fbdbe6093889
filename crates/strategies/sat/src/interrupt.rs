//! Stops varisat, which has no limits of its own.
//!
//! The solver writes a proof as it goes, and gives up when a write fails. So the proof goes to a
//! writer that discards it, and fails once a limit is reached.

use arcwise_core::{Deadline, Limits, Status};
use std::io::{self, ErrorKind, Write};
use varisat::solver::SolverError;
use varisat::{ProofFormat, Solver};

/// About what one conflict adds to the proof.
const PROOF_BYTES_PER_NODE: u64 = 256;

struct Watchdog {
    deadline: Deadline,
    bytes_left: u64,
}

impl Write for Watchdog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.deadline.has_passed() {
            return Err(ErrorKind::TimedOut.into());
        }
        let left = self.bytes_left.checked_sub(bytes.len() as u64);
        self.bytes_left = left.ok_or(ErrorKind::QuotaExceeded)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Makes a new solver respect the limits. Without any it writes no proof, which is faster.
pub(crate) fn enforce(limits: &Limits, deadline: Deadline, solver: &mut Solver<'_>) {
    if !deadline.is_never() || limits.nodes().is_some() {
        let bytes_left = limits.nodes().unwrap_or(u64::MAX).saturating_mul(PROOF_BYTES_PER_NODE);
        solver.write_proof(Watchdog { deadline, bytes_left }, ProofFormat::Varisat);
    }
}

/// Which limit stopped the solver. Nothing else can make it fail.
pub(crate) fn status_of(error: SolverError) -> Status {
    match error {
        SolverError::ProofIoError { cause } if cause.kind() == ErrorKind::TimedOut => {
            Status::OutOfTime
        }
        _ => Status::OutOfNodes,
    }
}
