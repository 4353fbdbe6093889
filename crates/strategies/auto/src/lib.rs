//! The strategy that chooses among the others.

mod check_first;
mod cover;
mod general;
mod kernel;
mod local_turns;
mod relay;
mod schedule;
#[cfg(test)]
mod tests;

use arcwise_core::lowering::{Lowered, Primitive, lower_briefly};
use arcwise_core::{CompileError, Deadline, Model, Plan, Strategy};
use arcwise_learn::Options;
use arcwise_simd::SimdPlan;
use check_first::CheckFirst;
use general::{compile_general, compile_propagate, has_only_all_different};
use kernel::Kernel;

/// Steps of listing that are not worth putting off: about a millisecond.
const BRIEF_LISTING: u64 = 1 << 17;

/// Runs what measures fastest for the kind of model at hand.
///
/// 9x9 sudoku go to `simd`. Exact cover and small models of all-different go to `dlx`. The rest
/// go to `propagate`, which first tries without listing the solutions of large predicates. A search
/// that lasts is shared with `learn`, by counted work and never by the clock. To optimise, that adds
/// neighbourhood search, core-guided search and a linear relaxation, unless hints fix the search. On
/// a large model of permutations, `local` takes turns too; proofs still come from the other two.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Auto {
    seed: u64,
    is_free: bool,
}

impl Auto {
    /// The strategy with its default options.
    pub const fn new() -> Self {
        Self { seed: 0, is_free: false }
    }

    /// Seeds the random choices. Each search starts from the seed again. The default is 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// With `true`, the model's hints guide only a part of the search.
    pub fn with_free_search(self, is_free: bool) -> Self {
        Self { is_free, ..self }
    }

    fn options(self) -> Options {
        Options {
            seed: self.seed,
            is_free: self.is_free,
            has_all_modes: true,
            ..Options::default()
        }
    }
}

impl Strategy for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        let options = self.options();
        let lower = || lower_briefly(model, BRIEF_LISTING, deadline);
        // The kernel rewrites every rule before it declines one, which can take longer than the search.
        let lowered = (!has_only_all_different(model)).then(lower).transpose()?;
        if lowered.as_ref().is_none_or(|lowered| has_only_groups(&lowered.0)) {
            match SimdPlan::new(model, deadline) {
                Ok(simd) => {
                    return Ok(Box::new(Kernel::new(model, simd, options, kernel::PATIENCE)));
                }
                Err(CompileError::Unsupported(_)) => {}
                Err(error) => return Err(error),
            }
        }
        let (lowered, postponed) = lowered.map_or_else(lower, Ok)?;
        if postponed == 0 {
            return compile_general(model, lowered, options, deadline);
        }
        let checked = Box::new(compile_propagate(model, lowered, options, deadline)?);
        Ok(Box::new(CheckFirst::new(model, checked, postponed, options)))
    }
}

fn has_only_groups(lowered: &Lowered) -> bool {
    let is_group = |primitive: &Primitive| matches!(primitive, Primitive::AllDifferent(_));
    lowered.propagators.is_empty() && lowered.primitives.iter().all(is_group)
}
