//! Checks constraints, models and strategies against brute force.
//!
//! The oracle is [`Constraint::is_satisfied`] and nothing else. Every check is seeded, so a
//! failure repeats, and it comes with a counter-example that has been made as small as possible.

mod brute_force;
mod failure;
mod random;
mod random_model;
mod restriction;
mod rule_checks;
mod search_checks;
mod shrink;
#[cfg(test)]
mod tests;

pub use failure::{Failure, Part};

use arcwise_core::{Constraint, Domain, Model, Strategy, Var};
use failure::{Fault, guarded};
use random::Random;
use restriction::Restrictions;

const ROUNDS_FOR_A_MODEL: usize = 24;
const ROUNDS_FOR_A_STRATEGY: usize = 400;

/// The first `N` variables, for the scope of a constraint under test.
pub fn variables<const N: usize>() -> [Var; N] {
    std::array::from_fn(Var::new)
}

/// Checks `constraint` with each of its variables on random small subsets of `values`: its early
/// check, its lowering, its propagator, each of `strategies`, and the explanations that clause
/// learning draws from it. Build it on [`variables`].
pub fn check_constraint(
    constraint: impl Constraint,
    values: impl Into<Domain>,
    strategies: &[&dyn Strategy],
) -> Result<(), Failure> {
    Checker::new().check_constraint(constraint, values, strategies)
}

/// Checks `model`, and its constraints one at a time, as [`check_constraint`] does. The domains
/// are narrowed at random, mostly around a solution, so the model may be of any size.
pub fn check_model(model: &Model, strategies: &[&dyn Strategy]) -> Result<(), Failure> {
    Checker::new().check_model(model, strategies)
}

/// Checks a general strategy on random small models with every kind of constraint: its solutions
/// under givens, limits and sinks that stop, a reused searcher, batches and optimisation. One
/// that is not [complete](Strategy::is_complete) gets a limit on nodes, and may miss solutions.
pub fn check_strategy(strategy: &dyn Strategy) -> Result<(), Failure> {
    Checker::new().check_strategy(strategy)
}

/// The same three checks, with another seed or number of rounds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checker {
    seed: u64,
    rounds: Option<usize>,
}

impl Checker {
    /// The settings that the plain functions use.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws other random cases.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tries `rounds` cases, and at least one. The default is 24, or 400 for a strategy.
    pub fn with_rounds(self, rounds: usize) -> Self {
        Self { rounds: Some(rounds.max(1)), ..self }
    }

    /// See [`check_constraint`].
    pub fn check_constraint(
        &self,
        constraint: impl Constraint,
        values: impl Into<Domain>,
        strategies: &[&dyn Strategy],
    ) -> Result<(), Failure> {
        let mut model = Model::new();
        let count = constraint.scope().iter().map(|var| var.index() + 1).max();
        model.variables(count.unwrap_or(0), values);
        model.add(constraint);
        self.check_model(&model, strategies)
    }

    /// See [`check_model`].
    pub fn check_model(&self, model: &Model, strategies: &[&dyn Strategy]) -> Result<(), Failure> {
        model.validate().map_err(|error| Fault::new(Part::Lowering, error).on(model))?;
        let restrictions = Restrictions::new(model, strategies);
        let draw = |random: &mut Random| restrictions.draw(random);
        self.run(ROUNDS_FOR_A_MODEL, draw, |case, solutions, random| {
            rule_checks::check(case, solutions, random)?;
            let mut strategies = strategies.iter();
            strategies.try_for_each(|&each| {
                guarded(part_of(each), || search_checks::answers(each, case, solutions, random))
            })?;
            rule_checks::explanations(case, solutions, random)
        })
    }

    /// See [`check_strategy`].
    pub fn check_strategy(&self, strategy: &dyn Strategy) -> Result<(), Failure> {
        self.run(ROUNDS_FOR_A_STRATEGY, random_model::draw, |case, solutions, random| {
            guarded(part_of(strategy), || {
                search_checks::whole_contract(strategy, case, solutions, random)
            })
        })
    }

    fn run(
        &self,
        default_rounds: usize,
        mut draw: impl FnMut(&mut Random) -> Model,
        check: impl Fn(&Model, &[Vec<i64>], &mut Random) -> Result<(), Fault>,
    ) -> Result<(), Failure> {
        let mut random = Random::new(self.seed);
        for _ in 0..self.rounds.unwrap_or(default_rounds) {
            let case = draw(&mut random);
            let seed = random.seed();
            let attempt =
                |case: &Model| check(case, &brute_force::solutions(case), &mut Random::new(seed));
            attempt(&case).map_err(|fault| shrink::shrink(case, fault, attempt))?;
        }
        Ok(())
    }
}

fn part_of(strategy: &dyn Strategy) -> Part {
    Part::Strategy(strategy.name().to_owned())
}
