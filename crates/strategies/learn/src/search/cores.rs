//! Core-guided search (OLL): assume that every part of the objective is at its least, and replace
//! the parts that cannot all be by their sum, which is known to be greater.

use super::Session;
use super::branching::Branching;
use super::episode::Ending;
use super::schedule::Mode;
use crate::engine::Engine;
use crate::fact::{Fact, Term};
use crate::variables::Reading;
use arcwise_core::lowering::Primitive;
use arcwise_core::{Conflict, Linear, Objective, Relation, Status, Tracker, Var};
use rustc_hash::FxHashMap;

/// Weights and bounds stay below this, so that no sum of them overflows.
const LARGEST_NUMBER: i128 = 1 << 40;

/// The conflicts allowed for showing that a core is still one without some member.
const SHRINKING_CONFLICTS: u64 = 30;
const LONGEST_SHRUNK: usize = 40;

/// The cost is `constant` plus the weighted `parts`.
#[derive(Clone)]
pub(crate) struct Decomposition {
    pub objective: Objective,
    parts: Vec<Part>,
    constant: i128,
}

#[derive(Clone, Copy)]
struct Part {
    term: Term,
    /// Positive, until cores have used it up.
    weight: i128,
}

impl Decomposition {
    /// Replaces the objective, and then each of its parts, by the sum that defines it. `None` if the
    /// objective is no sum.
    pub fn new(
        objective: Objective,
        primitives: &[Primitive],
        reading: Reading<'_>,
    ) -> Option<Self> {
        let span = |var: Var| i128::from(reading.max(var)) - i128::from(reading.min(var));
        let mut definitions: FxHashMap<Var, &Linear> = FxHashMap::default();
        for primitive in primitives {
            let Primitive::Linear(linear) = primitive else { continue };
            let total = linear.terms().max_by_key(|&(by, var)| {
                (var == objective.var(), span(var) * i128::from(by).abs())
            });
            if let (Some((1 | -1, var)), Relation::Equal, None) =
                (total, linear.relation(), linear.condition())
            {
                definitions.entry(var).or_insert(linear);
            }
        }
        // The cost of a maximum is its complement.
        let is_minimum = matches!(objective, Objective::Minimize(_));
        let (mut pending, mut constant) =
            (vec![(if is_minimum { 1 } else { -1 }, objective.var())], i128::from(is_minimum) - 1);
        let mut weights = std::collections::BTreeMap::<Var, i128>::new();
        while let Some((weight, var)) = pending.pop() {
            if i128::abs(weight) >= LARGEST_NUMBER {
                return None;
            }
            let Some(linear) = definitions.remove(&var) else {
                *weights.entry(var).or_default() += weight;
                continue;
            };
            let scale = weight * i128::from(linear.terms().find(|term| term.1 == var)?.0);
            constant += scale * i128::from(linear.constant());
            let others = linear.terms().filter(|term| term.1 != var);
            pending.extend(others.map(|(by, other)| (-scale * i128::from(by), other)));
        }
        let mut parts = Vec::new();
        for (var, weight) in weights {
            let (low, high) = (i128::from(reading.min(var)), i128::from(reading.max(var)));
            if low.abs().max(high.abs()) >= LARGEST_NUMBER {
                return None;
            }
            let term = reading.bounded(var)?;
            let part = match if weight < 0 { !term } else { term } {
                _ if weight == 0 || low == high => None,
                Term::Flag { lit, .. } => {
                    Some(Part { term: Term::flag(lit), weight: weight.abs() * (high - low) })
                }
                term => Some(Part { term, weight: weight.abs() }),
            };
            // At its best, the variable adds as much as the part and the constant's gain.
            constant += (weight * low).min(weight * high);
            constant -=
                part.map_or(0, |part| part.weight * i128::from(reading.trail.least(part.term)));
            parts.extend(part);
        }
        let fits = parts.iter().all(|part| part.weight < LARGEST_NUMBER);
        (fits && parts.len() > 1).then_some(Self { objective, parts, constant })
    }
}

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

    /// Takes in the waiting parts or, if there are none, the next lighter ones.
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
            engine.add_sum(terms.chain([(-sign, total)]), 0, crate::fact::Lit::TRUE)?;
        }
        places.iter().for_each(|&at| parts[at].weight -= weight);
        parts.push(Part { term: total, weight });
        Ok(())
    }

    /// Ties `cost` to the parts as they now stand: by their bounds at the root and, once a good many
    /// are new, by a sum.
    fn tie(&mut self, cost: Term, engine: &mut Engine) -> Result<(), Conflict> {
        let Decomposition { parts, constant, .. } = &self.sum;
        let live = || parts.iter().filter(|part| part.weight > 0);
        let least = constant
            + live().map(|it| it.weight * i128::from(engine.trail.least(it.term))).sum::<i128>();
        let room = i128::from(engine.trail.most(cost)) - least;
        if room < 0 {
            return Err(Conflict);
        }
        let bounds: Vec<_> = live()
            .map(|it| (it.term, i128::from(engine.trail.least(it.term)) + room / it.weight))
            .collect();
        engine.add_fact(i64::try_from(least).map_or(Fact::TRUE, |least| cost.at_least(least)))?;
        for (term, most) in bounds {
            engine.add_fact(i64::try_from(most).map_or(Fact::TRUE, |most| term.at_most(most)))?;
        }
        engine.work += 4 * parts.len() as u64;
        Ok(())
    }

    fn post(&mut self, cost: Term, engine: &mut Engine) -> Result<(), Conflict> {
        let Decomposition { parts, constant, .. } = &self.sum;
        if parts.len() <= self.posted + self.posted / 8 {
            return Ok(());
        }
        self.posted = parts.len();
        let terms = parts.iter().map(|part| (part.weight, part.term));
        engine.add_sum(terms.chain([(-1, cost)]), -constant, crate::fact::Lit::TRUE)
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
        Ok(updated.and_then(|()| cores.tie(cost, &mut self.engine)))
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
