//! What every search of a model starts from.

use crate::decomposition::Decomposition;
use crate::encode::{encode, has_explained_filter};
use crate::engine::Engine;
use arcwise_core::lowering::{Lowered, Primitive, lower_keeping};
use arcwise_core::{
    CompileError, Constraint, Deadline, Model, Orders, RestartPolicy, SearchHint, ValueOrder, Var,
    VariableOrder,
};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

/// With no hint, this many variables or fewer are scanned for the one with the fewest values.
const MOST_SCANNED: usize = 4096;

/// Relaxing costs about this much for each variable of each constraint.
const WORK_PER_ENTRY: u64 = 50;

/// How a plan searches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Seeds the random choices.
    pub seed: u64,
    /// Whether conflicts may guide the search even where the model has hints.
    pub is_free: bool,
    /// Whether free search also tries neighbourhoods, cores and a linear relaxation.
    pub has_all_modes: bool,
    /// What replaces the orders of the model's hints.
    pub orders: Orders,
    /// What replaces the model's policy, and the built-in one.
    pub restarts: Option<RestartPolicy>,
}

impl Options {
    pub(crate) const PLAIN: Self = Self {
        seed: 0,
        is_free: false,
        has_all_modes: false,
        orders: Orders::NONE,
        restarts: None,
    };
}

/// Some variables to decide.
pub(crate) struct Hint {
    pub variables: Vec<Var>,
    pub variable_order: VariableOrder,
    /// `None` leaves the values to the search.
    pub value_order: Option<ValueOrder>,
}

/// A model, compiled for clause learning.
pub struct LearnPlan {
    /// `None` if the model has no solution whatever the givens.
    pub(crate) engine: Option<Engine>,
    pub(crate) options: Options,
    pub(crate) model_variables: usize,
    /// The model's own, if it `has_hints`, and then some that cover every variable.
    pub(crate) hints: Vec<Hint>,
    pub(crate) has_hints: bool,
    pub(crate) warm_start: Vec<(Var, i64)>,
    pub(crate) restart_policy: Option<RestartPolicy>,
    /// The variables from which the others mostly follow.
    pub(crate) decisions: Vec<Var>,
    /// By variable: how many constraints read it.
    pub(crate) degrees: Vec<u32>,
    pub(crate) decomposition: Option<Decomposition>,
    /// Whether a search may be encoded anew from the domains at its root.
    pub(crate) may_reencode: bool,
    /// Whether the model is nothing but choices among 0/1 variables, as an exact cover is.
    pub(crate) is_cover: bool,
    /// What a new encoding, or a linear relaxation, is made from.
    pub(crate) lowered: Option<Lowered>,
}

impl LearnPlan {
    /// Compiles `model`.
    pub fn new(model: &Model, options: Options, deadline: Deadline) -> Result<Self, CompileError> {
        let lowered = lower_keeping(model, has_explained_filter, deadline)?;
        let given = options.orders.applied_to(model.hints(), model);
        let engine = encode(&lowered, &given, model.objective(), deadline)?;
        let goal = model.objective().zip(engine.as_ref()).filter(|_| options.has_all_modes);
        let may_reencode = given.is_empty()
            && options.restarts != Some(RestartPolicy::Never)
            && engine.as_ref().is_some_and(Engine::is_boolean);
        Ok(Self {
            may_reencode,
            is_cover: may_reencode
                && lowered.domains.iter().all(|domain| domain.size() <= 2)
                && lowered.primitives.iter().all(|it| matches!(it, Primitive::Linear(_))),
            decomposition: goal.and_then(|(goal, engine)| {
                Decomposition::new(goal, &lowered.primitives, engine.reading())
            }),
            engine,
            options,
            model_variables: lowered.model_variables,
            hints: hints(model, &given, lowered.domains.len(), options.seed),
            has_hints: !given.is_empty(),
            warm_start: model.warm_start().to_vec(),
            restart_policy: model.restart_policy(),
            decisions: decisions(model),
            degrees: degrees(&lowered),
            lowered: (options.has_all_modes || may_reencode).then_some(lowered),
        })
    }

    /// What a linear relaxation is made from.
    pub(crate) fn constraints(&self) -> Vec<&dyn Constraint> {
        self.lowered.iter().flat_map(constraints).collect()
    }

    /// About what it takes to build a linear relaxation.
    pub(crate) fn relaxing_work(&self) -> u64 {
        WORK_PER_ENTRY * self.degrees.iter().map(|&it| u64::from(it)).sum::<u64>()
    }
}

fn hints(model: &Model, given: &[SearchHint], variable_count: usize, seed: u64) -> Vec<Hint> {
    let given = given.iter().map(|hint| Hint {
        variables: hint.variables().to_vec(),
        variable_order: hint.variable_order(),
        value_order: Some(hint.value_order()),
    });
    let objective = model.objective().map(|objective| objective.var());
    let own =
        (0..model.domains().len()).map(Var::new).filter(|&var| Some(var) != objective).collect();
    let all = (0..variable_count).map(Var::new).collect();
    let rest = [model.primary_variables().to_vec(), own, all].map(|mut variables: Vec<Var>| {
        let is_short = variables.len() <= MOST_SCANNED;
        if is_short && seed != 0 {
            variables.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        }
        let variable_order =
            if is_short { VariableOrder::FewestValues } else { VariableOrder::Listed };
        Hint { variables, variable_order, value_order: None }
    });
    given.chain(rest).collect()
}

fn decisions(model: &Model) -> Vec<Var> {
    let mut seen = rustc_hash::FxHashSet::default();
    let hinted = model.hints().iter().flat_map(|hint| hint.variables()).copied();
    let hinted: Vec<_> = hinted.filter(|&var| seen.insert(var)).collect();
    let all = (0..model.domains().len()).map(Var::new).collect();
    [hinted, model.primary_variables().to_vec()].into_iter().find(|it| it.len() > 2).unwrap_or(all)
}

fn constraints(lowered: &Lowered) -> impl Iterator<Item = &dyn Constraint> {
    let primitives = lowered.primitives.iter().map(|primitive| primitive.as_constraint());
    primitives.chain(lowered.propagators.iter().map(|it| it.0.as_ref()))
}

fn degrees(lowered: &Lowered) -> Vec<u32> {
    let mut degrees = vec![0; lowered.domains.len()];
    constraints(lowered).flat_map(|it| it.scope()).for_each(|var| degrees[var.index()] += 1);
    degrees
}
