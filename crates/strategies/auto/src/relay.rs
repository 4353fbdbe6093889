//! `propagate` and `learn` take turns at one search, so that it stalls only if both would.
//!
//! Turns are measured in counted work, so the answers do not depend on the machine. Each strategy
//! goes on from where it was paused, and has to beat the best solution of either.

use crate::local_turns::{GLANCE, Walker};
use crate::schedule::Schedule;
use arcwise_core::{
    Adaptation, Baton, Crew, Cutting, Givens, LazyPlan, Limits, Model, Objective, Outcome,
    PLENTY_OF_SOLUTIONS, Plan, Searcher, Sink, Statistics, Status,
};
use arcwise_learn::{LearnPlan, Options, Portfolio, Session};
use arcwise_propagate::{SearchPlan, Tree};

/// Idle threads start on `learn` once `propagate` has done this much of its opening, or at once on a
/// model with so many variables that compiling is slow.
const BEFORE_HIRING: u64 = 1_000_000;
const MANY_VARIABLES: usize = 2000;

/// A further plan that gets one try first, of so many nodes.
pub(crate) struct Opener {
    pub plan: Box<dyn Plan>,
    pub nodes: u64,
}

pub(crate) struct Relay {
    model: Model,
    propagate: SearchPlan,
    learn: LazyPlan<LearnPlan>,
    options: Options,
    schedule: Schedule,
    pub opener: Option<Opener>,
    /// Joins a search with no objective, and ends the opening early if it does.
    pub walker: Option<Walker>,
}

impl Relay {
    pub(crate) fn new(
        model: &Model,
        propagate: SearchPlan,
        options: Options,
        schedule: Schedule,
    ) -> Self {
        Self {
            model: model.clone(),
            propagate,
            learn: LazyPlan::default(),
            options,
            schedule,
            opener: None,
            walker: None,
        }
    }
}

impl Plan for Relay {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        let Some(tree) = self.propagate.tree() else { return self.propagate.searcher() };
        let opener = self.opener.as_ref().map(|opener| (opener.plan.searcher(), opener.nodes));
        Box::new(RelaySearcher { plan: self, opener, tree, crew: None })
    }

    fn cutting(&self) -> Cutting {
        Cutting { adaptation: Adaptation::Learning, ..self.propagate.cutting() }
    }
}

struct RelaySearcher<'a> {
    plan: &'a Relay,
    opener: Option<(Box<dyn Searcher + 'a>, u64)>,
    tree: Tree<'a>,
    crew: Option<Crew>,
}

impl RelaySearcher<'_> {
    fn run(
        &mut self,
        objective: Option<Objective>,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        let mut baton = Baton::new(objective.is_some(), limits, sink);
        if let (Some((opener, nodes)), None) = (&mut self.opener, objective)
            && let Some(last) = baton.try_first(opener.as_mut(), givens, *nodes)
        {
            return baton.finish(Err(last.status)).with_statistics(last.statistics);
        }
        self.tree.start(objective, givens);
        let (plan, tree) = (self.plan, &mut self.tree);
        let mut turns = Turns { plan, tree, session: None, objective, givens };
        let (ending, others) = match &self.crew {
            None => (turns.alternate(&mut baton, None), Statistics::default()),
            Some(crew) => std::thread::scope(|scope| {
                let turn = plan.schedule.propagate + plan.schedule.learn;
                let mut portfolio = Portfolio::new(scope, crew, givens, turn);
                (turns.alternate(&mut baton, Some(&mut portfolio)), portfolio.statistics())
            }),
        };
        let Turns { tree, session, .. } = turns;

        let best = objective
            .zip(baton.best())
            .and_then(|(goal, best)| best.get(goal.var().index()).copied());
        let mut statistics = tree.statistics(baton.nodes()).after(&others);
        let mut bound = tree.proved_bound(false);
        if let Some(session) = session {
            statistics = statistics.after(&session.statistics(0));
            let both = objective.zip(bound.zip(session.bound()));
            bound = both.map(|(goal, (own, other))| goal.worse_of(own, other)).or(bound);
        }
        // Each strategy's bound leaves out the solutions that it was told to beat.
        let bound = objective.and_then(|goal| {
            bound
                .filter(|_| ending.is_err())
                .into_iter()
                .chain(best)
                .reduce(|a, b| goal.better_of(a, b))
        });
        baton.finish(ending).with_statistics(statistics).with_bound(bound)
    }
}

const TREE: usize = 0;
const LEARN: usize = 1;

/// The strategies at work on one search.
struct Turns<'a, 'tree> {
    plan: &'a Relay,
    tree: &'a mut Tree<'tree>,
    session: Option<Session<'a>>,
    objective: Option<Objective>,
    givens: Givens<'a>,
}

impl<'a> Turns<'a, '_> {
    fn alternate(
        &mut self,
        baton: &mut Baton<'_, '_>,
        mut portfolio: Option<&mut Portfolio<'_, 'a>>,
    ) -> Result<(), Status> {
        let Self { plan, objective, givens, .. } = *self;
        let (schedule, limits, tree) = (plan.schedule, baton.limits(), &mut *self.tree);
        let mut waiting =
            plan.walker.as_ref().filter(|it| objective.is_none() && it.suits(&limits));
        // For each of the two, the solutions that it has listed and the work that it may reach.
        let (mut found, mut goals, mut local) = ([0; 2], [0; 2], None);
        let learn = |deadline| {
            plan.learn.get(deadline, || LearnPlan::new(&plan.model, plan.options, deadline))
        };
        loop {
            if baton.turn(&mut found[TREE], |tracker| tree.advance(goals[TREE], tracker))? {
                return Ok(());
            }
            if found[TREE] >= PLENTY_OF_SOLUTIONS {
                portfolio.iter_mut().for_each(|it| it.dismiss());
                goals[TREE] = u64::MAX;
                continue;
            }
            let is_opening = goals[TREE] < schedule.opening;
            if let Some(walker) = waiting.take_if(|it| !is_opening || it.is_due(tree)) {
                local = walker.join(&plan.model, givens, baton)?;
            }
            if let Some(turns) = &mut local
                && !turns.take(baton)?
            {
                local = None;
            }
            let is_opening = is_opening && local.is_none();
            if is_opening {
                let is_early =
                    goals[TREE] < BEFORE_HIRING && plan.model.domains().len() < MANY_VARIABLES;
                if let Some(portfolio) = portfolio.as_mut().filter(|_| !is_early) {
                    portfolio.prepare(baton.deadline(), move |deadline| _ = learn(deadline));
                }
                let step = match (waiting, &portfolio) {
                    (None, None) => schedule.opening,
                    (Some(_), _) if !portfolio.as_ref().is_some_and(|it| it.has_started()) => {
                        GLANCE
                    }
                    _ => schedule.learn,
                };
                goals[TREE] = schedule.opening.min(goals[TREE] + step);
                if is_early || !portfolio.as_ref().is_some_and(|it| it.is_active()) {
                    continue;
                }
            }
            let Some(learn) = learn(baton.deadline()) else {
                goals[TREE] = u64::MAX;
                continue;
            };
            let session =
                self.session.get_or_insert_with(|| Session::new(learn, objective, givens));
            baton.take_news().inspect(|solution| _ = session.beat(solution));
            // In the opening, the session is only there for helpers to copy.
            if !(is_opening && session.may_fork()) {
                goals[TREE] += if is_opening { 0 } else { schedule.turn_of(tree, goals[LEARN]) };
                goals[LEARN] += schedule.learn;
                if baton
                    .turn(&mut found[LEARN], |tracker| session.advance(goals[LEARN], tracker))?
                {
                    return Ok(());
                }
            }
            if found[LEARN] >= PLENTY_OF_SOLUTIONS {
                portfolio.iter_mut().for_each(|it| it.dismiss());
                return baton
                    .turn(&mut found[LEARN], |tracker| session.advance(u64::MAX, tracker))
                    .map(drop);
            }
            if let Some(portfolio) = &mut portfolio
                && portfolio.meet(session, baton)?
            {
                return Ok(());
            }
            baton.take_news().inspect(|solution| tree.beat(solution));
        }
    }
}

impl Searcher for RelaySearcher<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        self.run(None, givens, limits, sink)
    }

    fn start_series(&mut self) -> bool {
        // It would take the searches that the tree could learn from.
        self.opener = None;
        self.tree.start_series()
    }

    fn optimize(
        &mut self,
        objective: Objective,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        self.run(Some(objective), givens, limits, sink)
    }

    fn hire_from(&mut self, crew: &Crew) {
        self.crew = Some(crew.clone());
    }
}
