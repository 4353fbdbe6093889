//! Cuts a model of any size down to cases that brute force can list and that tend to have solutions.

use crate::failure::catching;
use crate::random::Random;
use arcwise_core::{Deadline, Domain, Givens, Limits, Model, Strategy, Var};
use std::cell::OnceCell;
use std::ops::ControlFlow;

/// The product of the domain sizes of a case.
const MOST_ASSIGNMENTS: u64 = 512;

/// Values that the random walk may try before the strategies are asked for a solution.
const WALK_STEPS: usize = 3000;
const STRATEGY_NODES: u64 = 20_000;

pub(crate) struct Restrictions<'a> {
    model: &'a Model,
    strategies: &'a [&'a dyn Strategy],
    /// Solutions of the whole model, for when a random walk finds none.
    known: OnceCell<Vec<Vec<i64>>>,
}

impl<'a> Restrictions<'a> {
    pub(crate) fn new(model: &'a Model, strategies: &'a [&'a dyn Strategy]) -> Self {
        Self { model, strategies, known: OnceCell::new() }
    }

    /// The model or one of its constraints, on domains that hold an anchor and a few more values.
    pub(crate) fn draw(&self, random: &mut Random) -> Model {
        let constraints = self.model.constraints();
        let focus = self.pick_constraint(random);
        let case = match focus {
            Some(focus) if constraints.len() > 1 && random.one_in(2) => {
                self.model.relaxed(|index| index == focus)
            }
            _ => self.model.clone(),
        };
        let anchor = if random.one_in(8) { None } else { self.anchor(&case, random) };
        let mut order: Vec<_> = (0..case.domains().len()).map(Var::new).collect();
        random.shuffle(&mut order);
        order.sort_by_key(|var| !focus.is_some_and(|at| constraints[at].scope().contains(var)));
        let (mut room, most_extra) = (MOST_ASSIGNMENTS, 1 + random.below(8));
        let narrow = |var: Var| {
            let domain = &case.domains()[var.index()];
            let kept = anchor.as_ref().map(|all| all[var.index()]).or_else(|| random.value(domain));
            let extra = (1 + random.below(most_extra)).min(room as usize - 1);
            let narrowed: Domain = random.subset(domain, extra).iter().chain(kept).collect();
            room /= narrowed.size().max(1);
            (var, narrowed)
        };
        let narrowed: Vec<_> = order.into_iter().map(narrow).collect();
        case.restricted(Givens::from_domains(&narrowed))
    }

    /// Each type of constraint is as likely as another, so a rare one is not crowded out.
    fn pick_constraint(&self, random: &mut Random) -> Option<usize> {
        let constraints = self.model.constraints();
        let mut indices: Vec<_> = (0..constraints.len()).collect();
        indices.sort_by_key(|&index| constraints[index].name());
        let types: Vec<_> =
            indices.chunk_by(|&a, &b| constraints[a].name() == constraints[b].name()).collect();
        let of_one_type = random.pick(&types)?;
        random.pick(of_one_type).copied()
    }

    fn anchor(&self, case: &Model, random: &mut Random) -> Option<Vec<i64>> {
        let is_whole = case.constraints().len() == self.model.constraints().len();
        let walk_failed_before = is_whole && self.known.get().is_some_and(|all| !all.is_empty());
        let walked =
            if walk_failed_before { None } else { catching(|| walk(case, random)).ok()? };
        walked.or_else(|| random.pick(self.known.get_or_init(|| self.ask_strategies())).cloned())
    }

    fn ask_strategies(&self) -> Vec<Vec<i64>> {
        let limits = Limits::NONE.with_solutions(8).with_nodes(STRATEGY_NODES);
        let mut found = Vec::new();
        for strategy in self.strategies {
            // A strategy that panics here will do so again on a small case, which can be reported.
            let _ = catching(|| {
                let Ok(plan) = strategy.compile(self.model, Deadline::NEVER) else { return };
                plan.searcher().search(Givens::NONE, &limits, &mut |values| {
                    found.extend(
                        self.model.check(Givens::NONE, values).ok().map(|()| values.to_vec()),
                    );
                    ControlFlow::Continue(())
                });
            });
        }
        found
    }
}

/// Looks for a solution by giving the variables random values in turn, and stepping back a random
/// way from each dead end.
fn walk(model: &Model, random: &mut Random) -> Option<Vec<i64>> {
    let mut mentions = vec![Vec::new(); model.domains().len()];
    for constraint in model.constraints() {
        constraint.scope().iter().for_each(|var| mentions[var.index()].push(constraint));
    }
    let mut values = Vec::new();
    let mut misses = 0;
    for _ in 0..WALK_STEPS + mentions.len() {
        let Some(domain) = model.domains().get(values.len()) else { break };
        values.push(random.value(domain)?);
        let fits = mentions[values.len() - 1].iter().all(|constraint| {
            let partial: Vec<_> =
                constraint.scope().iter().map(|var| values.get(var.index()).copied()).collect();
            match partial.iter().copied().collect::<Option<Vec<_>>>() {
                Some(complete) => constraint.is_satisfied(&complete),
                None => constraint.is_possible(&partial),
            }
        });
        misses = if fits { 0 } else { misses + 1 };
        if misses > 2 * domain.size().min(16) {
            values.truncate(random.below(values.len()).max(random.below(values.len())));
            misses = 0;
        } else if !fits {
            values.pop();
        }
    }
    (values.len() == mentions.len()).then_some(values)
}
