//! Algorithm X as a loop: try an option of the scarcest item, and afterwards do without it.

use crate::booleans::Booleans;
use crate::branching::{Branch, Brancher, Cursor};
use crate::checks::{Checker, Checks};
use crate::cover::Mark;
use crate::encoding::{Encoding, encode};
use crate::forecast::Forecast;
use crate::kernel::{Costs, Handover, Kernel};
use crate::matrix::Matrix;
use crate::monitor::{Monitor, Pause};
use crate::state::State;
use crate::values::Decoding;
use arcwise_core::lowering::Lowered;
use arcwise_core::{
    Adaptation, BatchSink, CompileError, Cutting, Deadline, Givens, Limits, Model, Outcome, Plan,
    Searcher, Sink, Status, Tracker, Var, search_each,
};

/// A model as exact cover.
pub struct DlxPlan {
    matrix: Matrix,
    decoding: Decoding,
    checks: Checks,
    optional: Vec<u32>,
    /// `None` if the kernel is not to be used.
    costs: Option<Costs>,
}

impl DlxPlan {
    pub(crate) fn new(
        model: &Model,
        lowered: &Lowered,
        booleans: &Booleans,
        handover: Handover,
        deadline: Deadline,
    ) -> Result<Self, CompileError> {
        let Encoding { matrix, decoding, checks, optional } =
            encode(model, lowered, booleans, deadline)?;
        let checks = Checks::new(checks, lowered.domains.len());
        let suits_kernel = decoding.has_bits() && checks.is_empty() && !matrix.has_dependent_items;
        let costs = suits_kernel.then(|| Costs::new(&matrix, &optional, handover));
        Ok(Self { matrix, decoding, checks, optional, costs })
    }

    /// The plan for `model`, if it is nothing but exact cover: sums over 0/1 variables, and
    /// colours. `lowered` is its lowering.
    pub fn if_exact_cover(
        model: &Model,
        lowered: &Lowered,
        deadline: Deadline,
    ) -> Result<Option<Self>, CompileError> {
        if !lowered.propagators.is_empty() || !Booleans::may_be_whole_model(lowered) {
            return Ok(None);
        }
        let booleans = Booleans::of(lowered, deadline)?;
        if !booleans.is_whole_model() {
            return Ok(None);
        }
        match Self::new(model, lowered, &booleans, Handover::WhereItPays, deadline) {
            Err(CompileError::Unsupported(_)) => Ok(None),
            compiled => compiled.map(Some),
        }
    }

    /// How many times an option names an item.
    pub fn size(&self) -> usize {
        let Matrix { exclusive_items, quotas, colours, .. } = &self.matrix;
        exclusive_items.entry_count()
            + quotas.of_option.entry_count()
            + colours.of_option.entry_count()
    }

    /// Opens the working memory of one thread.
    pub fn open(&self) -> DlxSearcher<'_> {
        DlxSearcher {
            values: vec![0; self.decoding.choices.model_variables()],
            raised: Vec::new(),
            tree: Tree {
                plan: self,
                state: State::new(&self.matrix),
                brancher: Brancher::new(&self.matrix, &self.optional, self.decoding.has_bits()),
                checker: Checker::new(&self.checks, &self.decoding),
                kernel: self.costs.as_ref().map(|costs| Kernel::new(&self.matrix, costs)),
                forecast: Forecast::new(),
                guesses: Vec::new(),
                steps: 0,
                work: 0,
            },
        }
    }
}

impl Plan for DlxPlan {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(self.open())
    }

    fn cutting(&self) -> Cutting {
        // Choosing a value of a variable takes far longer than a step of the kernel.
        let opening = if self.costs.is_some() { 1 << 17 } else { 1 << 14 };
        Cutting { opening, adaptation: Adaptation::Greedy }
    }
}

/// The working memory of one thread.
pub struct DlxSearcher<'a> {
    tree: Tree<'a>,
    values: Vec<i64>,
    raised: Vec<Var>,
}

impl DlxSearcher<'_> {
    /// Reports to `tracker` the solutions that agree with `givens`. Unless it `wants_values`, they
    /// may be empty. Another strategy can take its turns in `pause`.
    pub fn run(
        &mut self,
        givens: Givens<'_>,
        wants_values: bool,
        tracker: &mut Tracker<'_, '_>,
        pause: &mut Pause<'_>,
    ) -> Result<(), Status> {
        let Self { tree, values, raised } = self;
        tree.checker.deadline = tracker.deadline();
        if !tree.start(givens, raised) {
            return Ok(());
        }
        let values = (wants_values || !raised.is_empty()).then_some(&mut values[..]);
        let decoding = &tree.plan.decoding;
        tree.explore(&mut Monitor { tracker, pause, decoding, values, raised, work: 0 })
    }

    fn run_alone(
        &mut self,
        givens: Givens<'_>,
        wants_values: bool,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        let mut tracker = Tracker::new(limits, sink);
        let ending = self.run(givens, wants_values, &mut tracker, &mut || Ok(()));
        tracker.finish(ending)
    }
}

impl Searcher for DlxSearcher<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        self.run_alone(givens, true, limits, sink)
    }

    fn search_batch(&mut self, puzzles: &[Givens<'_>], limits: &Limits, sink: &mut dyn BatchSink) {
        search_each(puzzles, limits, sink, |givens, wants_values, sink| {
            self.run_alone(givens, wants_values, limits, sink)
        });
    }
}

/// An option that is being tried, with how things stood before it.
struct Guess {
    option: u32,
    mark: Mark,
    cursor: Cursor,
    steps: usize,
}

struct Tree<'a> {
    plan: &'a DlxPlan,
    state: State<'a>,
    brancher: Brancher<'a>,
    checker: Checker<'a>,
    kernel: Option<Kernel<'a>>,
    /// Of the subtrees that the kernel might take.
    forecast: Forecast,
    guesses: Vec<Guess>,
    /// How many options have been chosen in all, and the work since the last node.
    steps: usize,
    work: usize,
}

impl Tree<'_> {
    /// Applies the givens. `false` means that they already contradict the model.
    fn start(&mut self, givens: Givens<'_>, raised: &mut Vec<Var>) -> bool {
        self.state.reset();
        self.brancher.reset();
        self.guesses.clear();
        (self.steps, self.work) = (0, 0);
        if let Some(kernel) = &mut self.kernel {
            kernel.reset();
            self.forecast = Forecast::new();
        }
        let (state, root) = (&mut self.state, Mark::default());
        if !self.plan.decoding.apply(givens, &mut state.cover, raised) {
            return false;
        }
        // Losing a forced option empties the item that forced it, but a given has no such item.
        let given = state.cover.chosen_since(root).len();
        state.settle(root).is_ok()
            && state.cover.chosen_since(root)[..given].iter().all(|&it| state.cover.is_live(it))
            && self.checker.allows(&state.cover)
    }

    fn explore(&mut self, monitor: &mut Monitor<'_, '_, '_>) -> Result<(), Status> {
        let mut latest = self.state.cover.mark();
        loop {
            match self.brancher.next(&self.state, latest) {
                None if !self.plan.checks.is_empty() && self.checker.deadline.has_passed() => {
                    return Err(Status::OutOfTime);
                }
                None => monitor.solution([self.state.cover.chosen_since(Mark::default()), &[]])?,
                Some(Branch { degree, .. }) if self.hand_over(degree, monitor)? => {}
                Some(Branch { option, .. }) => {
                    monitor.node(std::mem::take(&mut self.work))?;
                    let (cursor, steps) = (self.brancher.cursor, self.steps);
                    latest = self.state.cover.mark();
                    self.guesses.push(Guess { option, mark: latest, cursor, steps });
                    self.state.cover.choose(option);
                    if self.settle(latest) {
                        continue;
                    }
                }
            }
            loop {
                let Some(guess) = self.guesses.pop() else { return Ok(()) };
                if self.checker.deadline.has_passed() {
                    return Err(Status::OutOfTime);
                }
                (latest, self.brancher.cursor) = (guess.mark, guess.cursor);
                self.state.undo(latest);
                if self.kernel.is_some() {
                    let options = self.state.cover.open_count() as u32;
                    self.forecast.observe(options, self.steps.wrapping_sub(guess.steps));
                }
                self.state.cover.discard(guess.option);
                if self.settle(latest) {
                    break;
                }
            }
        }
    }

    /// Whether the steps after `mark` leave every item an option and every check a chance.
    fn settle(&mut self, mark: Mark) -> bool {
        let is_settled = self.state.settle(mark).is_ok();
        let (chosen, removed) =
            (self.state.cover.chosen_since(mark), self.state.cover.removed_since(mark));
        self.steps = self.steps.wrapping_add(chosen.len());
        self.work += 100 * chosen.len() + 40 * removed.len() + 4 * self.brancher.cost();
        is_settled
            && (self.plan.checks.is_empty() || self.checker.allows_since(mark, &self.state.cover))
    }

    /// Has the kernel search the whole subtree, if that looks quicker, and says whether it did.
    fn hand_over(
        &mut self,
        degree: u32,
        monitor: &mut Monitor<'_, '_, '_>,
    ) -> Result<bool, Status> {
        let Some(kernel) = &mut self.kernel else { return Ok(false) };
        let options = self.state.cover.open_count();
        let expected = self.forecast.steps(options as u32).saturating_mul(degree as usize);
        if !kernel.pays(&self.state, self.brancher.open_count(), expected) {
            return Ok(false);
        }
        let steps = kernel.search(&self.state, self.brancher.open_items(), monitor)?;
        self.steps = self.steps.wrapping_add(steps);
        self.forecast.observe(options as u32, steps / degree as usize);
        Ok(true)
    }
}
