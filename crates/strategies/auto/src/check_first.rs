//! Tries a search with large predicates only checked, before paying to list their solutions.
//!
//! Every puzzle gets that try, even once the listed form exists, so that its answers depend on
//! nothing but itself. The try's nodes are not taken from the caller's limit, so whatever the listed
//! form can answer within a limit is still answered.

use crate::general::compile_listed;
use arcwise_core::{
    Adaptation, Crew, Cutting, Deadline, Givens, LazyPlan, Limits, Model, Objective, Outcome, Plan,
    Searcher, Sink, Status, Tracker, stop_if,
};
use arcwise_learn::Options;
use rustc_hash::FxHashSet;

/// A node takes as long as some hundred steps of listing, so a try in vain adds about a tenth.
const LISTING_STEPS_FOR_EACH_NODE: u64 = 1024;

/// The try's solutions are kept so as not to repeat them. It ends once they fill 8 MiB.
const MOST_VALUES_KEPT: usize = 1 << 20;

pub(crate) struct CheckFirst {
    model: Model,
    checked: Box<dyn Plan>,
    listed: LazyPlan,
    options: Options,
    nodes: u64,
}

impl CheckFirst {
    /// `checked` runs `model` without the listings, which would take up to `listing_steps`.
    pub(crate) fn new(
        model: &Model,
        checked: Box<dyn Plan>,
        listing_steps: u64,
        options: Options,
    ) -> Self {
        // A search that never backtracks takes a node for each variable.
        let nodes = 2 * model.domains().len() as u64 + listing_steps / LISTING_STEPS_FOR_EACH_NODE;
        Self { model: model.clone(), checked, listed: LazyPlan::default(), options, nodes }
    }
}

impl Plan for CheckFirst {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(CheckFirstSearcher {
            plan: self,
            checked: self.checked.searcher(),
            listed: None,
            crew: None,
            is_series: false,
        })
    }

    fn cutting(&self) -> Cutting {
        Cutting { adaptation: Adaptation::Learning, ..self.checked.cutting() }
    }
}

struct CheckFirstSearcher<'a> {
    plan: &'a CheckFirst,
    checked: Box<dyn Searcher + 'a>,
    listed: Option<Box<dyn Searcher + 'a>>,
    crew: Option<Crew>,
    /// A series makes no further try once the listed form exists.
    is_series: bool,
}

impl CheckFirstSearcher<'_> {
    fn brief(&self, limits: &Limits) -> Limits {
        limits.with_nodes(self.plan.nodes.min(limits.nodes().unwrap_or(u64::MAX)))
    }

    /// If there is no time to list, the checked form reports that.
    fn listed(&mut self, deadline: Deadline) -> &mut dyn Searcher {
        let CheckFirst { model, listed, options, .. } = self.plan;
        if self.listed.is_none() {
            let plan = listed.get(deadline, || compile_listed(model, *options, deadline));
            self.listed = plan.map(|plan| plan.searcher());
            self.listed.iter_mut().filter(|_| self.is_series).for_each(|it| _ = it.start_series());
        }
        let searcher = self.listed.as_mut().unwrap_or(&mut self.checked).as_mut();
        self.crew.iter().for_each(|crew| searcher.hire_from(crew));
        searcher
    }
}

impl Searcher for CheckFirstSearcher<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        if let Some(listed) = self.listed.as_mut().filter(|_| self.is_series) {
            return listed.search(givens, limits, sink);
        }
        let mut tracker = Tracker::new(limits, sink);
        let limits = Limits::NONE.with_nodes(limits.nodes()).with_deadline(tracker.deadline());
        let mut reported = FxHashSet::<Box<[i64]>>::default();
        let mut is_answered = false;
        let brief = self.brief(&limits);
        let mut last = self.checked.search(givens, &brief, &mut |values| {
            is_answered = tracker.solution(values).is_err();
            reported.insert(values.into());
            stop_if(is_answered || reported.len() * values.len() >= MOST_VALUES_KEPT)
        });
        if !is_answered && matches!(last.status, Status::OutOfNodes | Status::Stopped) {
            last = self.listed(tracker.deadline()).search(givens, &limits, &mut |values| {
                stop_if(!reported.contains(values) && tracker.solution(values).is_err())
            });
        }
        tracker.finish(Err(last.status)).with_statistics(last.statistics)
    }

    fn start_series(&mut self) -> bool {
        self.is_series = true;
        self.listed.iter_mut().for_each(|listed| _ = listed.start_series());
        self.checked.start_series()
    }

    fn optimize(
        &mut self,
        objective: Objective,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        let mut tracker = Tracker::new(limits, sink);
        let deadline = tracker.deadline();
        let limits = Limits::NONE.with_nodes(limits.nodes()).with_deadline(deadline);
        let (brief, mut best) = (self.brief(&limits), None);
        let mut last = self.checked.optimize(objective, givens, &brief, &mut |values| {
            best = values.get(objective.var().index()).copied();
            stop_if(tracker.solution(values).is_err())
        });
        let mut bound = last.bound();
        if last.status == Status::OutOfNodes {
            let mut domains = givens.domains().to_vec();
            domains.extend(best.map(|best| (objective.var(), objective.better_than(best))));
            let better = givens.with_domains(&domains);
            last = self.listed(deadline).optimize(objective, better, &limits, &mut |values| {
                best = values.get(objective.var().index()).copied();
                stop_if(tracker.solution(values).is_err())
            });
            if last.status == Status::Exhausted {
                bound = best;
            } else if let Some(second) = last.bound() {
                // It leaves out the solution that it was told to beat.
                let second = objective.better_of(second, best.unwrap_or(second));
                bound = Some(objective.worse_of(second, bound.unwrap_or(second)));
            }
        }
        tracker.finish(Err(last.status)).with_statistics(last.statistics).with_bound(bound)
    }

    fn hire_from(&mut self, crew: &Crew) {
        self.crew = Some(crew.clone());
    }
}
