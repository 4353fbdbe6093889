//! Algorithm X as a loop: try an option of the scarcest item, and afterwards do without it.

use crate::cover::{Cover, Mark};
use crate::encoding::encode;
use crate::lists::Lists;
use crate::matrix::Matrix;
use arcwise_core::lowering::{ChoiceModel, Choices};
use arcwise_core::{
    CompileError, Constraint, Deadline, Givens, Limits, Outcome, Plan, Searcher, Sink, Status,
    Tracker,
};
use std::sync::Arc;

pub(crate) struct DlxPlan {
    matrix: Matrix,
    choices: Choices,
    checks: Vec<Arc<dyn Constraint>>,
    /// The checks on each variable.
    checks_of: Lists<u32>,
}

impl DlxPlan {
    pub(crate) fn new(model: ChoiceModel, deadline: Deadline) -> Result<Self, CompileError> {
        let scopes = model.checks.iter().map(|check| check.scope().iter());
        let scopes: Lists<_> = scopes.map(|scope| scope.map(|var| var.index() as u32)).collect();
        // Each variable has a group, so there are no more variables than groups.
        let checks_of = Lists::transposed(scopes.iter(), model.groups.len());
        let matrix = encode(&model, deadline)?;
        Ok(Self { matrix, choices: model.choices, checks: model.checks, checks_of })
    }
}

impl Plan for DlxPlan {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        let (guesses, due, partial, values) = Default::default();
        let cover = Cover::new(&self.matrix);
        Box::new(DlxSearcher {
            plan: self,
            deadline: Deadline::NEVER,
            cover,
            guesses,
            due,
            partial,
            values,
        })
    }
}

struct DlxSearcher<'a> {
    plan: &'a DlxPlan,
    deadline: Deadline,
    cover: Cover<'a>,
    /// Each option that is being tried, with the state before it.
    guesses: Vec<(Mark, u32)>,
    /// Scratch space: the checks to ask, the partial scope of one, and a list of values.
    due: Vec<u32>,
    partial: Vec<Option<i64>>,
    values: Vec<i64>,
}

impl Searcher for DlxSearcher<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        let mut tracker = Tracker::new(limits, sink);
        self.deadline = tracker.deadline();
        let ending = if self.start(givens) { self.explore(&mut tracker) } else { Ok(()) };
        tracker.finish(ending)
    }
}

impl DlxSearcher<'_> {
    /// Applies the givens. `false` means that they already contradict the model.
    fn start(&mut self, givens: Givens<'_>) -> bool {
        let plan = self.plan;
        self.cover.reset();
        self.guesses.clear();
        for choice in plan.choices.made_by(givens) {
            let Some(option) = choice else { return false };
            self.cover.choose(option);
        }
        plan.choices.forbidden_by(givens).for_each(|option| self.cover.discard(option));
        self.cover.settle(Mark::default()).is_ok()
            && plan.checks.iter().all(|check| self.allows(check.as_ref()))
    }

    fn explore(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        loop {
            if let Some(option) = self.cover.next_option() {
                tracker.node()?;
                let mark = self.cover.mark();
                self.guesses.push((mark, option));
                self.cover.choose(option);
                if self.settle(mark) {
                    continue;
                }
            } else {
                self.report(tracker)?;
            }
            loop {
                let Some((mark, option)) = self.guesses.pop() else { return Ok(()) };
                if self.deadline.has_passed() {
                    return Err(Status::OutOfTime);
                }
                self.cover.undo(mark);
                self.cover.discard(option);
                if self.settle(mark) {
                    break;
                }
            }
        }
    }

    /// Whether the steps after `mark` leave every item an option and every check a chance.
    fn settle(&mut self, mark: Mark) -> bool {
        self.cover.settle(mark).is_ok() && (self.plan.checks.is_empty() || self.checks_allow(mark))
    }

    fn checks_allow(&mut self, mark: Mark) -> bool {
        let DlxPlan { choices, checks, checks_of, .. } = self.plan;
        let made =
            self.cover.chosen_since(mark).iter().filter(|&&o| (o as usize) < choices.count());
        self.due.clear();
        self.due.extend(made.flat_map(|&choice| &checks_of[choices.var(choice).index() as u32]));
        self.due.sort_unstable();
        self.due.dedup();
        (0..self.due.len()).all(|place| self.allows(checks[self.due[place] as usize].as_ref()))
    }

    /// A check may take any time, so none is asked past the deadline.
    fn allows(&mut self, check: &dyn Constraint) -> bool {
        if self.deadline.has_passed() {
            return true;
        }
        let options = check.scope().iter().map(|var| self.cover.option_of(var.index()));
        self.partial.clear();
        self.partial.extend(options.map(|option| Some(self.plan.choices.value(option?))));
        self.values.clear();
        self.values.extend(self.partial.iter().flatten());
        if self.values.len() == self.partial.len() {
            check.is_satisfied(&self.values)
        } else {
            check.is_possible(&self.partial)
        }
    }

    fn report(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        if !self.plan.checks.is_empty() && self.deadline.has_passed() {
            return Err(Status::OutOfTime);
        }
        let choices = &self.plan.choices;
        let options = (0..choices.model_variables()).filter_map(|var| self.cover.option_of(var));
        self.values.clear();
        self.values.extend(options.map(|option| choices.value(option)));
        tracker.solution(&self.values)
    }
}
