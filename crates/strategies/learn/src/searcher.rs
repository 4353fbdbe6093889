//! Runs a session for each puzzle, alone or at the head of a portfolio.

use crate::{LearnPlan, Portfolio, Session};
use arcwise_core::{
    Adaptation, Baton, Crew, Cutting, Givens, Limits, Objective, Outcome, PLENTY_OF_SOLUTIONS,
    Plan, Searcher, Sink, Status, Tracker,
};

/// The work between two meetings of a portfolio: about a hundredth of a second.
const TURN: u64 = 1_000_000;

impl Plan for LearnPlan {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(LearnSearcher { plan: self, crew: None, turn: TURN })
    }

    fn cutting(&self) -> Cutting {
        // An exact cover teaches little, and cuts well.
        let adaptation = if self.is_cover { Adaptation::Restarting } else { Adaptation::Learning };
        Cutting::scaled(adaptation, 5_000, self.model_variables)
    }
}

/// Nothing that one search learns is kept for the next, whose answers must not depend on it.
pub(crate) struct LearnSearcher<'a> {
    pub plan: &'a LearnPlan,
    pub crew: Option<Crew>,
    pub turn: u64,
}

impl LearnSearcher<'_> {
    pub fn run(
        &self,
        objective: Option<Objective>,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        let Some(crew) = &self.crew else {
            let mut tracker = Tracker::new(limits, sink);
            let mut session = Session::new(self.plan, objective, givens);
            let ending = session.advance(u64::MAX, &mut tracker).map(drop);
            let statistics = session.statistics(tracker.nodes());
            return tracker.finish(ending).with_statistics(statistics).with_bound(session.bound());
        };
        let mut baton = Baton::new(objective.is_some(), limits, sink);
        let mut session = Session::new(self.plan, objective, givens);
        let (ending, others) = std::thread::scope(|scope| {
            let mut portfolio = Portfolio::new(scope, crew, givens, self.turn);
            (lead(&mut portfolio, &mut session, &mut baton, self.turn), portfolio.statistics())
        });
        let statistics = session.statistics(baton.nodes()).after(&others);
        baton.finish(ending).with_statistics(statistics).with_bound(session.bound())
    }
}

fn lead<'a>(
    portfolio: &mut Portfolio<'_, 'a>,
    session: &mut Session<'a>,
    baton: &mut Baton<'_, '_>,
    turn: u64,
) -> Result<(), Status> {
    let (mut goal, mut found) = (turn, 0);
    while !baton.turn(&mut found, |tracker| session.advance(goal, tracker))? {
        if found >= PLENTY_OF_SOLUTIONS {
            portfolio.dismiss();
        }
        if portfolio.meet(session, baton)? {
            break;
        }
        goal += turn;
    }
    Ok(())
}

impl Searcher for LearnSearcher<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        self.run(None, givens, limits, sink)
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
