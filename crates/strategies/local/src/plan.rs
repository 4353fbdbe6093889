//! What every search on one model shares.

use crate::walk::Random;
use arcwise_constraints::filters::{Arithmetic, Cycle, Extremum, Lookup};
use arcwise_core::lowering::{Primitive, lower_keeping};
use arcwise_core::{CompileError, Constraint, Deadline, Model, Var};
use arcwise_propagate::{Propagate, SearchPlan, compile_lowered};
use rand::SeedableRng;
use std::any::Any;

/// A model, compiled for local search.
pub struct LocalPlan {
    /// The constraints. Those that were kept whole are checks.
    pub(crate) primitives: Vec<Primitive>,
    /// The same constraints, to narrow the domains with.
    pub(crate) propagation: SearchPlan,
    pub(crate) model_variables: usize,
    /// The variables that the model says are its decisions.
    pub(crate) decisions: Vec<Var>,
    pub(crate) warm_start: Vec<(Var, i64)>,
    seed: u64,
}

impl LocalPlan {
    /// Compiles `model`.
    pub fn new(model: &Model, seed: u64, deadline: Deadline) -> Result<Self, CompileError> {
        let lowered = lower_keeping(model, is_kept_whole, deadline)?;
        let whole = lowered.propagators.iter().map(|kept| Primitive::Check(kept.0.clone()));
        let in_time = |primitive| deadline.check().map(|()| primitive);
        let primitives = lowered.primitives.iter().cloned().chain(whole).map(in_time);
        Ok(Self {
            primitives: primitives.collect::<Result<_, _>>()?,
            model_variables: lowered.model_variables,
            propagation: compile_lowered(&Propagate::new(), model, lowered, deadline)?,
            decisions: model.hints().iter().flat_map(|hint| hint.variables()).copied().collect(),
            warm_start: model.warm_start().to_vec(),
            seed,
        })
    }

    /// The random numbers of a new search.
    pub(crate) fn random(&self) -> Random {
        Random::seed_from_u64(self.seed)
    }
}

/// Functions are computed directly. The rewrite of a cycle would have to be searched as well.
fn is_kept_whole(constraint: &dyn Constraint) -> bool {
    let any: &dyn Any = constraint;
    any.is::<Arithmetic>() || any.is::<Extremum>() || any.is::<Lookup>() || any.is::<Cycle>()
}
