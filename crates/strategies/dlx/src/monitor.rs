//! What a search tells its caller: its steps, and its solutions.

use crate::values::Decoding;
use arcwise_core::{Status, Tracker, Var};

/// Called every millisecond or so of counted work. An error ends the search.
pub type Pause<'a> = dyn FnMut() -> Result<(), Status> + 'a;

/// The work between two pauses. A unit is about a processor cycle.
const WORK_BETWEEN_PAUSES: usize = 1 << 22;

pub(crate) struct Monitor<'a, 't, 's> {
    pub(crate) tracker: &'a mut Tracker<'t, 's>,
    pub(crate) pause: &'a mut Pause<'a>,
    pub(crate) decoding: &'a Decoding,
    /// A slot for each variable of the model, which is 0 for each bit. `None` for a mere count.
    pub(crate) values: Option<&'a mut [i64]>,
    /// The flags that the givens set to 1. They need `values`.
    pub(crate) raised: &'a [Var],
    /// The work since the last pause.
    pub(crate) work: usize,
}

impl Monitor<'_, '_, '_> {
    /// Counts a node, and the work since the one before.
    #[inline(always)]
    pub(crate) fn node(&mut self, work: usize) -> Result<(), Status> {
        self.work += work;
        if self.work >= WORK_BETWEEN_PAUSES {
            self.work -= WORK_BETWEEN_PAUSES;
            (self.pause)()?;
        }
        self.tracker.node()
    }

    /// Reports the solution that is made of the options of both `parts`.
    #[inline]
    pub(crate) fn solution(&mut self, parts: [&[u32]; 2]) -> Result<(), Status> {
        if self.values.is_some() {
            self.solution_with_values(parts)
        } else {
            self.tracker.solution(&[])
        }
    }

    #[inline(never)]
    fn solution_with_values(&mut self, parts: [&[u32]; 2]) -> Result<(), Status> {
        let values = self.values.as_deref_mut().unwrap_or_default();
        parts.iter().for_each(|options| self.decoding.write(options, 1, values));
        let is_given = self.raised.iter().all(|var| values[var.index()] == 1);
        let flow = if is_given { self.tracker.solution(values) } else { Ok(()) };
        if self.decoding.has_bits() {
            parts.iter().for_each(|options| self.decoding.write(options, 0, values));
        }
        flow
    }
}
