//! Collects the constraints that a rewrite produces, and lowers them in turn.

use super::tabulate::{Allowance, tabulate};
use super::{Lowered, Origins, Primitive};
use crate::model::malformed;
use crate::{
    Clause, CompileError, Constraint, Deadline, Domain, Linear, Literal, Mdd, Model, Relation, Var,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;
use std::sync::Arc;

/// A rewrite that nests deeper than this is taken to be going round in circles.
const DEEPEST_REWRITE: usize = 64;

static NO_VALUES: std::sync::LazyLock<Domain> = std::sync::LazyLock::new(Domain::default);

/// A constraint has no rewrite, or it would be too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the constraint is too large to rewrite")]
pub struct NoRewrite;

/// Picks constraints.
pub type Selection = fn(&dyn Constraint) -> bool;

/// What a strategy asks of the lowering.
pub(super) struct Settings {
    pub keeps_propagator: Selection,
    /// Once listings have taken this many steps in all, the large ones stay checks.
    pub listing_steps: u64,
    pub prefers_sums: bool,
}

impl Settings {
    /// Nothing but primitives, with every listing made.
    pub const PLAIN: Self =
        Self { keeps_propagator: |_| false, listing_steps: u64::MAX, prefers_sums: false };
}

/// What [`Constraint::rewrite`] writes to.
pub struct Rewriter {
    lowered: Lowered,
    deadline: Deadline,
    settings: Settings,
    pub(super) allowance: Allowance,
    equality_flags: FxHashMap<[Var; 2], Var>,
    depth: usize,
    /// What a rewrite got wrong, if anything.
    fault: Option<CompileError>,
}

impl Rewriter {
    /// The values that `var` may take.
    pub fn domain(&self, var: Var) -> &Domain {
        self.lowered.domains.get(var.index()).unwrap_or_else(|| &NO_VALUES)
    }

    /// Adds an auxiliary variable. The rewrite must leave it one value in each solution.
    pub fn variable(&mut self, domain: impl Into<Domain>) -> Var {
        self.lowered.domains.push(domain.into());
        Var::new(self.lowered.domains.len() - 1)
    }

    /// Adds a constraint of any kind.
    pub fn add(&mut self, constraint: impl Constraint) {
        self.add_shared(&(Arc::new(constraint) as Arc<dyn Constraint>));
    }

    /// Adds the diagram of a state machine, as [`Automaton`](crate::Automaton) describes it.
    pub fn add_automaton<State: Clone + Eq + Hash>(
        &mut self,
        scope: &[Var],
        start: State,
        step: impl FnMut(&State, usize, i64) -> Option<State>,
        accept: impl FnMut(&State) -> bool,
    ) -> Result<(), NoRewrite> {
        Mdd::build(scope, &self.lowered.domains, start, step, accept, self.deadline)?.rewrite(self)
    }

    /// Whether the strategy encodes a long sum in far less room than a diagram with many states.
    #[doc(hidden)]
    pub fn prefers_sums(&self) -> bool {
        self.settings.prefers_sums
    }

    /// Whether the strategy would run a propagator of `constraint`, and so filters domains.
    #[doc(hidden)]
    pub fn would_propagate(&self, constraint: &dyn Constraint) -> bool {
        (self.settings.keeps_propagator)(constraint)
    }

    /// A variable that is 1 if `a` equals `b`, and 0 if not. All the rewrites of a model share it.
    #[doc(hidden)]
    pub fn equality_flag(&mut self, a: Var, b: Var) -> Var {
        let pair = [a.min(b), a.max(b)];
        if let Some(&flag) = self.equality_flags.get(&pair) {
            return flag;
        }
        let flag = self.variable(0..=1);
        for (relation, value) in [(Relation::Equal, 1), (Relation::NotEqual, 0)] {
            self.add(
                Linear::new([(1, a), (-1, b)], relation, 0).only_if(Literal::equals(flag, value)),
            );
        }
        self.equality_flags.insert(pair, flag);
        flag
    }

    /// Also gives the steps of listing that were put off.
    pub(super) fn lower(
        model: &Model,
        settings: Settings,
        deadline: Deadline,
    ) -> Result<(Lowered, u64), CompileError> {
        let model_variables = model.domains().len();
        let lowered = Lowered {
            domains: model.domains().to_vec(),
            model_variables,
            origins: Origins { model_variables, ..Origins::default() },
            primitives: Vec::with_capacity(model.constraints().len()),
            propagators: Vec::new(),
        };
        let allowance = Allowance::of(settings.listing_steps);
        let (equality_flags, depth, fault) = Default::default();
        Self { lowered, deadline, settings, allowance, equality_flags, depth, fault }.run(model)
    }

    fn run(mut self, model: &Model) -> Result<(Lowered, u64), CompileError> {
        model.validate()?;
        for (index, constraint) in (0..).zip(model.constraints().iter().chain(model.implied())) {
            self.add_shared(constraint);
            self.deadline.check()?;
            let Lowered { domains, model_variables, primitives, origins, .. } = &mut self.lowered;
            origins.primitives.resize(primitives.len(), index);
            origins.auxiliaries.resize(domains.len() - *model_variables, index);
        }
        let postponed = self.allowance.postponed;
        self.fault.take().map_or_else(|| Ok((self.finish(), postponed)), Err)
    }

    fn add_shared(&mut self, constraint: &Arc<dyn Constraint>) {
        // The lowering is about to fail, so the rest of a long rewrite can be skipped.
        if self.depth > 0 && self.deadline.has_passed() {
            return;
        }
        let known = self.lowered.domains.len();
        if let Some(&var) = constraint.scope().iter().find(|var| var.index() >= known) {
            self.fault = Some(CompileError::UnknownVariable(var));
        } else if self.depth > 0
            && let Some(cause) = constraint.mistake(&self.lowered.domains)
        {
            self.fault = Some(malformed(&constraint.describe(&|var| var.to_string()), &cause));
        } else if self.would_propagate(constraint.as_ref())
            && let Some(propagator) = constraint.propagator(&self.lowered.domains)
        {
            self.lowered.propagators.push((constraint.clone(), propagator));
        } else if !self.attempt(|rewriter| constraint.rewrite(rewriter))
            && tabulate(constraint.as_ref(), self).is_err()
        {
            self.push(Primitive::Check(constraint.clone()));
        }
    }

    /// Runs `rewrite`, and takes back what it added if it fails.
    fn attempt(&mut self, rewrite: impl FnOnce(&mut Self) -> Result<(), NoRewrite>) -> bool {
        let Lowered { domains, primitives, propagators, .. } = &self.lowered;
        let before = (domains.len(), primitives.len(), propagators.len());
        self.depth += 1;
        let succeeded = self.depth <= DEEPEST_REWRITE && rewrite(self).is_ok();
        self.depth -= 1;
        if !succeeded {
            self.lowered.domains.truncate(before.0);
            self.equality_flags.retain(|_, flag| flag.index() < before.0);
            self.lowered.primitives.truncate(before.1);
            self.lowered.propagators.truncate(before.2);
        }
        succeeded
    }

    /// Folds the tables of one variable into its domain, and settles those of none.
    fn finish(self) -> Lowered {
        let mut lowered = self.lowered;
        let mut is_kept = |primitive: &mut Primitive| {
            let Primitive::Table(table) = primitive else { return true };
            match *table.scope() {
                [var] => {
                    let domain = &mut lowered.domains[var.index()];
                    *domain = domain.intersection(&table.rows().map(|row| row[0]).collect());
                    false
                }
                [] if table.is_satisfied(&[]) => false,
                [] => {
                    *primitive = Primitive::Clause(Clause::new([]));
                    true
                }
                _ => true,
            }
        };
        let mut origins = std::mem::take(&mut lowered.origins.primitives).into_iter();
        lowered.primitives.retain_mut(|primitive| {
            let origin = origins.next().filter(|_| is_kept(primitive));
            lowered.origins.primitives.extend(origin);
            origin.is_some()
        });
        lowered
    }

    pub(crate) fn push(&mut self, primitive: Primitive) {
        self.lowered.primitives.push(primitive);
    }

    pub(super) fn domains(&self) -> &[Domain] {
        &self.lowered.domains
    }

    /// When a lengthy rewrite should give up.
    pub fn deadline(&self) -> Deadline {
        self.deadline
    }

    /// The smallest and largest value of `var`, or zeros if it has none.
    pub(crate) fn bounds(&self, var: Var) -> (i64, i64) {
        self.domain(var).min().zip(self.domain(var).max()).unwrap_or_default()
    }

    /// `scope` with each second mention of a variable replaced by an equal auxiliary one.
    pub(crate) fn without_repeats(&mut self, scope: &[Var]) -> Vec<Var> {
        if scope.is_sorted_by(|a, b| a < b) {
            return scope.to_vec();
        }
        let mut seen = FxHashSet::default();
        let distinct = |&var: &Var| {
            if seen.insert(var) {
                return var;
            }
            let copy = self.variable(self.domain(var).clone());
            self.add(Linear::new([(1, var), (-1, copy)], Relation::Equal, 0));
            copy
        };
        scope.iter().map(distinct).collect()
    }
}
