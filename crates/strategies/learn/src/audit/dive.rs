//! Makes random decisions, learns from the conflicts, and asks why of all that happens.

use super::flaw::Flaw;
use super::witness::{self, Witness, propagate};
use crate::engine::{Engine, Halt};
use crate::fact::{Fact, Lit, Term};
use crate::trail::{Cause, Meaning, Subject};
use crate::variables::Variable;
use arcwise_core::Var;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

/// A dive ends at a solution, or after this many decisions and conflicts.
const MOST_STEPS: usize = 64;

/// `engine` is at its root, or `None` if it found the model to have no solution.
pub(crate) fn check(
    engine: Option<Engine>,
    solutions: &[Vec<i64>],
    dives: usize,
    random: &mut impl Rng,
) -> Result<(), Flaw> {
    let lost = || solutions.first().map_or(Ok(()), |first| Err(Flaw::LostSolution(first.clone())));
    let Some(mut engine) = engine else { return lost() };
    match propagate(&mut engine) {
        Ok(()) => {}
        Err(Halt::Conflict) => return lost(),
        Err(Halt::Limit(_)) => return Ok(()),
    }
    let witnesses = witness::extend(&mut engine, solutions)?;
    (0..dives).try_for_each(|_| Dive { engine: engine.clone(), witnesses: &witnesses }.run(random))
}

struct Dive<'a> {
    engine: Engine,
    witnesses: &'a [Witness<'a>],
}

impl Dive<'_> {
    fn run(&mut self, random: &mut impl Rng) -> Result<(), Flaw> {
        // By level: how many events there were when the next one opened.
        let mut ends = Vec::new();
        let mut checked = self.engine.trail.events.len();
        for _ in 0..MOST_STEPS {
            let propagated = propagate(&mut self.engine);
            checked = self.check_events(checked, random)?;
            match propagated {
                Err(Halt::Limit(_)) => break,
                Ok(()) => {
                    let Some(decision) = self.decision(random) else { break };
                    ends.push(checked);
                    self.engine.trail.decide(decision);
                }
                Err(Halt::Conflict) => {
                    let (fact, cause) = self.engine.trail.failure;
                    self.check_reason(cause, fact, checked)?;
                    if self.engine.locate_conflict() == 0 {
                        let first = self.witnesses.first().map(|it| it.solution.to_vec());
                        return first.map_or(Ok(()), |lost| Err(Flaw::LostSolution(lost)));
                    }
                    self.engine.learn(0);
                    // The learnt clause is the reason for the first event after the backjump.
                    let level = self.engine.trail.level();
                    checked = self.check_events(ends[level], random)?;
                    ends.truncate(level);
                }
            }
        }
        Ok(())
    }

    /// A value or a bound of some open variable, or the opposite.
    fn decision(&self, random: &mut impl Rng) -> Option<Fact> {
        let reading = self.engine.reading();
        let all = (0..reading.variables.len()).map(Var::new);
        let var = *all.filter(|&var| !reading.is_fixed(var)).collect::<Vec<_>>().choose(random)?;
        let (min, max) = (reading.min(var), reading.max(var));
        let value = reading.at_least(var, random.random_range(min..=max))?;
        let fact = match reading.bounded(var) {
            Some(term) if value > min && random.random() => term.at_least(value),
            _ => reading.towards(var, value),
        };
        Some(if random.random() { fact } else { !fact })
    }

    /// Checks the events from `start` on, and gives where they end. Analysis may need less of a
    /// bound than its event gave, so that is asked about too.
    fn check_events(&mut self, start: usize, random: &mut impl Rng) -> Result<usize, Flaw> {
        for position in start..self.engine.trail.events.len() {
            let (event, fact) =
                (self.engine.trail.events[position], self.engine.trail.fact_at(position));
            if matches!(event.cause, Cause::Decision) {
                continue;
            }
            self.check_reason(event.cause, fact, position)?;
            if let Subject::Raise(at) = event.subject {
                let raise = self.engine.trail.raises[at as usize];
                if raise.from + 1 < raise.to {
                    for needed in [raise.from + 1, random.random_range(raise.from + 1..raise.to)] {
                        self.check_reason(
                            event.cause,
                            Fact::AtLeast(raise.view, needed),
                            position,
                        )?;
                    }
                }
            }
        }
        Ok(self.engine.trail.events.len())
    }

    fn check_reason(&mut self, cause: Cause, fact: Fact, position: usize) -> Result<(), Flaw> {
        let mut premises = Vec::new();
        self.engine.explain(cause, fact, position, &mut premises);
        let trail = &self.engine.trail;
        let is_known = |fact: Fact| trail.holds(fact) && trail.position(fact) < position;
        if let Some(&premise) = premises.iter().find(|&&premise| !is_known(premise)) {
            let (claim, premise) = (self.claim(&premises, fact), self.describe(premise));
            return Err(Flaw::UnknownPremise { claim, premise });
        }
        let nogood: Vec<_> = [!fact].iter().chain(&premises).map(|&it| self.meaning(it)).collect();
        match self.witnesses.iter().find(|witness| nogood.iter().all(|&it| witness.holds(it))) {
            Some(Witness { solution, .. }) => Err(Flaw::Unsound {
                claim: self.claim(&premises, fact),
                solution: solution.to_vec(),
            }),
            None => Ok(()),
        }
    }

    fn meaning(&self, fact: Fact) -> Fact {
        if let Fact::Lit(lit) = fact { self.engine.trail.fact_of(lit) } else { fact }
    }

    fn claim(&self, premises: &[Fact], fact: Fact) -> String {
        let is_news =
            |&&it: &&Fact| !self.engine.trail.holds(it) || self.engine.trail.position(it) > 0;
        let premises: Vec<_> =
            premises.iter().filter(is_news).map(|&it| self.describe(it)).collect();
        format!("{} follows from [{}]", self.describe(fact), premises.join(", "))
    }

    /// `fact` in terms of the first variable that it is about.
    fn describe(&self, fact: Fact) -> String {
        let fact = self.meaning(fact);
        let as_value = |value: i64, lit: Lit| match fact {
            _ if fact == self.meaning(Fact::Lit(lit)) => Some(format!("== {value}")),
            _ if fact == self.meaning(Fact::Lit(!lit)) => Some(format!("!= {value}")),
            _ => None,
        };
        let about = |variable: &Variable| match (variable, fact) {
            (Variable::Listed(values), _) => values.iter().find_map(|it| as_value(it.0, it.1)),
            (&Variable::Bounded(Term::Flag { lit, high, .. }), _) => as_value(high, lit),
            (&Variable::Bounded(Term::Integer(own)), Fact::AtLeast(view, bound)) => {
                let above = (view == own).then(|| format!(">= {bound}"));
                above.or_else(|| (view == !own).then(|| format!("<= {}", !bound)))
            }
            (&Variable::Bounded(Term::Integer(own)), Fact::Lit(lit)) => {
                match self.engine.trail.meaning(lit.var()) {
                    Meaning::Equals(view, value) if view == own => {
                        as_value(value, Lit::of(lit.var(), true))
                    }
                    _ => None,
                }
            }
        };
        if fact == !Fact::TRUE {
            return "a conflict".to_owned();
        }
        let mut variables = self.engine.variables.iter().enumerate();
        let named = variables.find_map(|(var, it)| Some(format!("x{var} {}", about(it)?)));
        named.unwrap_or_else(|| "an inner literal".to_owned())
    }
}
