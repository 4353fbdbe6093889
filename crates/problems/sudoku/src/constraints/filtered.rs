//! Two wrappers that let a rule be a short state machine and still propagate quickly.

use arcwise_core::{
    AllDifferent, Conflict, Constraint, Domain, NoRewrite, Propagator, Rewriter, Store, Var,
};

/// A constraint, with a function over its scope as its propagator.
pub(crate) struct Filtered<C, F> {
    constraint: C,
    filter: Option<F>,
}

impl<C, F: Fn(&[Var], &mut Store) -> Result<(), Conflict>> Filtered<C, F> {
    /// Without a filter, strategies propagate the rewrite.
    pub(crate) fn new(constraint: C, filter: Option<F>) -> Self {
        Self { constraint, filter }
    }
}

impl<C: Constraint, F> Constraint for Filtered<C, F>
where
    F: Fn(&[Var], &mut Store) -> Result<(), Conflict> + Clone + Send + Sync + 'static,
{
    fn scope(&self) -> &[Var] {
        self.constraint.scope()
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.constraint.is_satisfied(values)
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        self.constraint.is_possible(values)
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        self.constraint.rewrite(rewriter)
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        let (scope, filter) = (self.scope().to_vec(), self.filter.clone()?);
        Some(Box::new(move |store: &mut Store| filter(&scope, store)))
    }
}

/// A constraint whose variables also differ. Other rules may say so already, but a propagator
/// may rely only on its own constraint.
pub(crate) struct Distinct<C> {
    constraint: C,
    all_different: AllDifferent,
}

impl<C: Constraint> Distinct<C> {
    pub(crate) fn new(constraint: C) -> Self {
        Self { all_different: AllDifferent::new(constraint.scope().to_vec()), constraint }
    }
}

impl<C: Constraint> Constraint for Distinct<C> {
    fn scope(&self) -> &[Var] {
        self.constraint.scope()
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.all_different.is_satisfied(values) && self.constraint.is_satisfied(values)
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        self.constraint.is_possible(values)
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        self.all_different.rewrite(rewriter)?;
        self.constraint.rewrite(rewriter)
    }
}
