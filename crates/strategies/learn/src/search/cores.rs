//! Core-guided search (OLL): assume that every part of the objective is at its least, and replace
//! the parts that cannot all be by their sum, which is known to be greater.

use super::Session;
use super::branching::Branching;
use super::episode::Ending;
use super::roles::Mode;
use crate::decomposition::{Decomposition, Part};
use crate::engine::Engine;
use crate::fact::{Fact, Lit, Term};
use arcwise_core::{Conflict, Status, Tracker};

/// The conflicts allowed for showing that a core is still one without some member.
const SHRINKING_CONFLICTS: u64 = 30;
const LONGEST_SHRUNK: usize = 40;

pub(super) struct Cores {
    sum: Decomposition,
    /// Only the parts with at least this weight are assumed.
    stratum: i128,
    /// Parts from this place on wait until the others can all be met, so that cores are disjoint.
    active: usize,
    /// How many parts there were when the engine was last told of the sum.
    posted: usize,
}

impl Cores {
    pub fn new(sum: &Decomposition) -> Self {
        let stratum = sum.parts.iter().map(|part| part.weight).max().unwrap_or(1);
        Self { sum: sum.clone(), stratum, active: sum.parts.len(), posted: sum.parts.len() }
    }

    /// The places of the parts to assume, heaviest first.
    fn assumed(&self, engine: &Engine) -> Vec<usize> {
        let is_open = |part: &Part| engine.trail.least(part.term) < engine.trail.most(part.term);
        let parts = &self.sum.parts;
        let mut places: Vec<_> = (0..self.active)
            .filter(|&at| parts[at].weight >= self.stratum && is_open(&parts[at]))
            .collect();
        places.sort_by_key(|&at| -parts[at].weight);
        places
    }

    /// Takes in the waiting parts or, if there are none, the next lighter ones (stratification).
    fn widen(&mut self) {
        let parts = &self.sum.parts;
        if std::mem::replace(&mut self.active, parts.len()) == parts.len() {
            let lighter =
                parts.iter().map(|part| part.weight).filter(|&it| it < self.stratum).max();
            self.stratum = lighter.unwrap_or(1).min(self.stratum / 2).max(1);
        }
    }

    /// The parts at `places` cannot all be as small as `leasts`.
    fn relax(
        &mut self,
        places: &[usize],
        leasts: i128,
        engine: &mut Engine,
    ) -> Result<(), Conflict> {
        let parts = &mut self.sum.parts;
        let weight = places.iter().map(|&at| parts[at].weight).min().unwrap_or(0);
        let most: i128 =
            places.iter().map(|&at| i128::from(engine.trail.most(parts[at].term))).sum();
        let (Ok(low), Ok(high)) = (i64::try_from(leasts + 1), i64::try_from(most)) else {
            return Ok(());
        };
        if low > high {
            return Err(Conflict);
        }
        let total = Term::Integer(engine.trail.new_integer(&(low..=high).into()));
        for sign in [1, -1] {
            let terms = places.iter().map(|&at| (sign, parts[at].term));
            engine.add_sum(terms.chain([(-sign, total)]), 0, Lit::TRUE)?;
        }
        places.iter().for_each(|&at| parts[at].weight -= weight);
        parts.push(Part { term: total, weight });
        Ok(())
    }

    /// Raises `cost` to the least that the parts add up to, and caps each part by the slack that is
    /// left (hardening).
    fn harden(&mut self, cost: Term, engine: &mut Engine) -> Result<(), Conflict> {
        let Decomposition { parts, constant, .. } = &self.sum;
        let live = || parts.iter().filter(|part| part.weight > 0);
        let least = constant
            + live().map(|it| it.weight * i128::from(engine.trail.least(it.term))).sum::<i128>();
        let slack = i128::from(engine.trail.most(cost)) - least;
        if slack < 0 {
            return Err(Conflict);
        }
        let bounds: Vec<_> = live()
            .map(|it| (it.term, i128::from(engine.trail.least(it.term)) + slack / it.weight))
            .collect();
        engine.add_fact(i64::try_from(least).map_or(Fact::TRUE, |least| cost.at_least(least)))?;
        for (term, most) in bounds {
            engine.add_fact(i64::try_from(most).map_or(Fact::TRUE, |most| term.at_most(most)))?;
        }
        engine.work += 4 * parts.len() as u64;
        Ok(())
    }

    /// Ties `cost` to the parts by a sum, once a good many of them are new.
    fn post(&mut self, cost: Term, engine: &mut Engine) -> Result<(), Conflict> {
        let Decomposition { parts, constant, .. } = &self.sum;
        if parts.len() <= self.posted + self.posted / 8 {
            return Ok(());
        }
        self.posted = parts.len();
        let terms = parts.iter().map(|part| (part.weight, part.term));
        engine.add_sum(terms.chain([(-1, cost)]), -constant, Lit::TRUE)
    }
}

impl Session<'_> {
    /// Looks for one core.
    pub(super) fn search_core(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        let (Some(mut cores), Some(cost)) = (self.cores.take(), self.cost) else { return Ok(()) };
        let searched = self.find_core(&mut cores, cost, tracker);
        self.cores = Some(cores);
        self.is_exhausted |= searched?.is_err();
        Ok(())
    }

    fn find_core(
        &mut self,
        cores: &mut Cores,
        cost: Term,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<Result<(), Conflict>, Status> {
        let places = cores.assumed(&self.engine);
        let leasts: Vec<_> =
            places.iter().map(|&at| self.engine.trail.least(cores.sum.parts[at].term)).collect();
        let assumption = |(&at, &least): (&usize, &i64)| cores.sum.parts[at].term.at_most(least);
        let mut assumptions: Vec<_> = places.iter().zip(&leasts).map(assumption).collect();
        let conflicts = 2 * self.schedule.conflicts(Mode::Cores);
        let updated =
            match self.episode(Branching::Activity, &mut assumptions, conflicts, tracker)? {
                Ending::Exhausted => Err(Conflict),
                Ending::Core(core) => match &self.shrink(core, &assumptions, tracker)?[..] {
                    _ if self.is_exhausted => Err(Conflict),
                    &[only] => self.engine.add_fact(!assumptions[only]),
                    core => {
                        let least = core.iter().map(|&at| i128::from(leasts[at])).sum();
                        let core: Vec<_> = core.iter().map(|&at| places[at]).collect();
                        cores.relax(&core, least, &mut self.engine)
                    }
                },
                Ending::Improved | Ending::OutOfConflicts => {
                    cores.widen();
                    cores.post(cost, &mut self.engine)
                }
            };
        Ok(updated.and_then(|()| cores.harden(cost, &mut self.engine)))
    }

    /// Drops the members of `core` that a short search shows to be spare.
    fn shrink(
        &mut self,
        mut core: Vec<usize>,
        all: &[Fact],
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<Vec<usize>, Status> {
        let mut kept = 0;
        while kept < core.len() && (2..=LONGEST_SHRUNK).contains(&core.len()) && !self.is_exhausted
        {
            let mut rest = core.clone();
            rest.remove(kept);
            let mut assumptions: Vec<_> = rest.iter().map(|&at| all[at]).collect();
            match self.episode(
                Branching::Activity,
                &mut assumptions,
                SHRINKING_CONFLICTS,
                tracker,
            )? {
                Ending::Core(mut smaller) => {
                    smaller.sort_unstable();
                    kept = smaller.partition_point(|&at| at < kept);
                    core = smaller.into_iter().map(|at| rest[at]).collect();
                }
                _ => kept += 1,
            }
        }
        Ok(core)
    }
}
