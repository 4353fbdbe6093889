//! What the two walks have in common.

use arcwise_core::{Deadline, Status};

pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

/// A sequence of assignments.
pub(crate) trait Walk {
    /// Makes a move, and gives whether it has come to a solution. It fails if no move is left, or
    /// if the deadline cuts a long one short.
    fn step(&mut self, deadline: Deadline) -> Result<bool, Status>;

    /// A value for every variable, after a step that came to a solution.
    fn solution(&self) -> &[i64];

    /// An estimate of the steps of work so far, each of some nanoseconds.
    fn work(&self) -> u64;
}

/// Fails once `deadline` has passed.
#[inline]
pub(crate) fn in_time(deadline: Deadline) -> Result<(), Status> {
    if deadline.has_passed() { Err(Status::OutOfTime) } else { Ok(()) }
}
