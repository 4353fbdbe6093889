//! When a search asks its [`Oracle`], and what.

use crate::{Opinion, Oracle};
use arcwise_core::{Deadline, Givens, Objective};

/// Each question comes after this many times the failures of the one before.
const GROWTH: u64 = 8;

/// Counts the failures of a search since its last solution.
#[derive(Default)]
pub(super) struct Drought {
    failures: u64,
    /// How many bring on the next question. 0 is never.
    allowance: u64,
}

impl Drought {
    pub fn new(oracle: Option<&dyn Oracle>) -> Self {
        Self { failures: 0, allowance: oracle.map_or(0, Oracle::patience) }
    }

    /// Counts a failure, and says whether it is time to ask.
    #[inline]
    pub fn lengthen(&mut self) -> bool {
        self.failures += 1;
        self.failures == self.allowance
    }

    #[inline]
    pub fn end(&mut self) {
        self.failures = 0;
    }

    /// Asks for a solution of `givens` that beats `best`, if there is one to beat.
    pub fn ask(
        &mut self,
        oracle: &dyn Oracle,
        givens: Givens<'_>,
        best: Option<(Objective, i64)>,
        deadline: Deadline,
    ) -> Opinion {
        let mut domains = givens.domains().to_vec();
        domains.extend(best.map(|(goal, value)| (goal.var(), goal.better_than(value))));
        let opinion = oracle.consult(givens.with_domains(&domains), self.failures, deadline);
        self.allowance = self.allowance.saturating_mul(GROWTH);
        opinion
    }
}
