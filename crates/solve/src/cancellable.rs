//! Gives a cancel token to callers that set their own limits, as a race does.

use arcwise_core::{
    BatchSink, Cancel, CompileError, Deadline, Givens, Limits, Model, Objective, Outcome, Plan,
    Searcher, Sink, Strategy,
};

/// A strategy whose compiling and searches, on one thread, all stop at one token.
pub struct Cancellable<T: ?Sized> {
    inner: Box<T>,
    cancel: Cancel,
}

impl<T: ?Sized> Cancellable<T> {
    /// `inner`, with `cancel` in place of its callers' tokens.
    pub fn new(inner: Box<T>, cancel: Cancel) -> Self {
        Self { inner, cancel }
    }
}

impl Strategy for Cancellable<dyn Strategy> {
    fn name(&self) -> &str {
        self.inner.name()
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        let plan = self.inner.compile(model, deadline.with_cancel(self.cancel))?;
        Ok(Box::new(Cancellable::new(plan, self.cancel)))
    }

    fn is_complete(&self) -> bool {
        self.inner.is_complete()
    }
}

impl Plan for Cancellable<dyn Plan> {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(Cancellable::new(self.inner.searcher(), self.cancel))
    }
}

impl Searcher for Cancellable<dyn Searcher + '_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        self.inner.search(givens, &limits.with_cancel(self.cancel), sink)
    }

    fn search_batch(&mut self, puzzles: &[Givens<'_>], limits: &Limits, sink: &mut dyn BatchSink) {
        self.inner.search_batch(puzzles, &limits.with_cancel(self.cancel), sink);
    }

    fn optimize(
        &mut self,
        objective: Objective,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        self.inner.optimize(objective, givens, &limits.with_cancel(self.cancel), sink)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;
    use arcwise_core::Status;
    use arcwise_propagate::Propagate;
    use std::ops::ControlFlow;

    #[test]
    fn an_endless_search_stops_at_the_token() {
        let (mut model, cancel) = (Model::new(), Cancel::new());
        model.variables(100, 0..=1);
        let strategy = Cancellable::<dyn Strategy>::new(Box::new(Propagate::new()), cancel);
        let solver = Solver::new(&model, &strategy).unwrap();
        let answer = solver.solve_each(Givens::NONE, &Limits::NONE, |_| {
            cancel.cancel();
            ControlFlow::Continue(())
        });
        assert_eq!(answer.outcome.status, Status::Cancelled);
    }
}
