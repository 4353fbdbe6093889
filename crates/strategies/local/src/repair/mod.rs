//! The walk for any model.
//!
//! Each step takes a violated rule at random, tries a few moves that might mend it, and makes the
//! best if that does no harm. If none helps, the rule gains weight, as in the breakout method. To
//! optimise, each solution narrows the domain of the objective, which leaves something to mend.

mod definitions;
mod moves;
mod network;
mod occupancy;
mod order;
mod rule;
mod start;
mod state;
mod values;

use crate::plan::LocalPlan;
use crate::walk::{Random, Walk};
use arcwise_core::{Deadline, Domain, Objective, Status, Var};
use definitions::choose_definitions;
use moves::{Move, Proposer};
use network::Network;
use rand::RngExt;
use rand::seq::IndexedRandom;
use state::State;

/// The moves that are proposed at each step.
const PROPOSALS: usize = 12;

/// The most steps for which a variable that has changed is tabu.
const LONGEST_TENURE: u64 = 3;

/// Now and then a move is made however bad it is, since weights alone can go round in circles.
const STEPS_FOR_A_RANDOM_MOVE: u32 = 512;

/// A fade takes an eighth off every weight, so that old minima are forgotten.
const GAINS_BETWEEN_FADES: u64 = 200;

/// A demand to improve by more than 1 is eased after this many steps.
const STEPS_FOR_A_STRIDE: u64 = 256;

pub(crate) struct Repair<'a> {
    state: State<'a>,
    /// The variables that are open and not defined.
    searched: Vec<Var>,
    /// By variable: the first step at which it may change again.
    free_from: Vec<u64>,
    /// The rules whose weight is above 1, and how many times one has gained.
    heavy: Vec<usize>,
    gains: u64,
    goal: Option<Goal>,
    /// Whether the last step came to a solution, which the next must leave.
    is_solved: bool,
    steps: u64,
    random: Random,
}

/// What the next solution must achieve.
struct Goal {
    objective: Objective,
    /// The values that beat the best solution.
    better: Domain,
    /// How many of the worst of those are passed over, and since which step.
    stride: i64,
    since: u64,
}

impl<'a> Repair<'a> {
    pub fn new(
        plan: &'a LocalPlan,
        domains: Vec<Domain>,
        objective: Option<Objective>,
        deadline: Deadline,
    ) -> Result<Self, Status> {
        let mut random = plan.random();
        let mut network = Network::new(&plan.primitives, &domains, deadline)?;
        let goal = objective.map(Objective::var);
        network.define(choose_definitions(&network, &domains, &plan.decisions, goal, deadline)?);
        let values =
            start::first_values(&network, &domains, &plan.warm_start, &mut random, deadline)?;
        let is_searched =
            |&index: &usize| domains[index].size() > 1 && network.definitions[index].is_none();
        Ok(Self {
            searched: (0..domains.len()).filter(is_searched).map(Var::new).collect(),
            free_from: vec![0; domains.len()],
            heavy: Vec::new(),
            gains: 0,
            goal: objective.map(|objective| Goal {
                objective,
                better: domains[objective.var().index()].clone(),
                stride: 0,
                since: 0,
            }),
            state: State::new(network, domains, values, deadline)?,
            is_solved: false,
            steps: 0,
            random,
        })
    }

    fn propose(&mut self, ask: impl FnOnce(&mut Proposer<'_, '_>) -> Option<Move>) -> Option<Move> {
        let mut proposer = Proposer { state: &self.state, random: &mut self.random, work: 8 };
        let proposed = ask(&mut proposer);
        self.state.work += proposer.work;
        proposed
    }

    fn make(&mut self, changes: &[(Var, i64)], deadline: Deadline) -> Result<(), Status> {
        self.state.try_move(changes, deadline)?;
        self.state.keep();
        for (var, _) in changes {
            self.free_from[var.index()] =
                self.steps + 1 + self.random.random_range(0..=LONGEST_TENURE);
        }
        Ok(())
    }

    fn mend(&mut self, rule: usize, deadline: Deadline) -> Result<(), Status> {
        let (mut tried, mut best) = (Vec::with_capacity(PROPOSALS), (f64::INFINITY, 0));
        for _ in 0..PROPOSALS {
            let Some(changes) = self.propose(|proposer| proposer.propose(rule)) else { continue };
            if self.free_from[changes[0].0.index()] > self.steps || tried.contains(&changes) {
                continue;
            }
            let cost = self.state.try_move(&changes, deadline)?;
            self.state.undo();
            best = if cost < best.0 { (cost, tried.len()) } else { best };
            tried.push(changes);
        }
        if best.0 >= 0.0 {
            self.add_weight(rule);
        }
        let chosen = match self.random.random_ratio(1, STEPS_FOR_A_RANDOM_MOVE) {
            true => tried.first(),
            false => tried.get(best.1).filter(|_| best.0 <= 0.0),
        };
        chosen.map_or(Ok(()), |changes| self.make(changes, deadline))
    }

    fn add_weight(&mut self, rule: usize) {
        let weights = &mut self.state.weights;
        self.heavy.extend((weights[rule] == 1.0).then_some(rule));
        weights[rule] += 1.0;
        self.gains += 1;
        if self.gains.is_multiple_of(GAINS_BETWEEN_FADES) {
            self.state.work += self.heavy.len() as u64;
            self.heavy.retain(|&rule| {
                weights[rule] = (weights[rule] * 0.875).max(1.0);
                weights[rule] > 1.0
            });
        }
    }

    /// Moves on from a solution: to a better objective, or else anywhere.
    fn leave(&mut self, deadline: Deadline) -> Result<(), Status> {
        if let Some(goal) = &mut self.goal {
            let reached = self.state.values[goal.objective.var()];
            goal.better = goal.better.intersection(&goal.objective.better_than(reached));
            return self.demand(|stride| stride.saturating_mul(2).saturating_add(1), deadline);
        }
        let &var = self.searched.choose(&mut self.random).ok_or(Status::Inconclusive)?;
        let changes = self.propose(|proposer| proposer.disturb(var));
        self.make(&changes.unwrap_or_default(), deadline)
    }

    /// Confines the objective to values that beat the best by a new stride. Strides double while
    /// they come easily, or a wide objective would improve by 1 at a time.
    fn demand(&mut self, stride: impl Fn(i64) -> i64, deadline: Deadline) -> Result<(), Status> {
        let Some(goal) = &mut self.goal else { return Ok(()) };
        let (low, high) = goal.better.min().zip(goal.better.max()).ok_or(Status::Inconclusive)?;
        (goal.stride, goal.since) = (stride(goal.stride), self.steps);
        let (var, allowed) = match goal.objective {
            Objective::Minimize(var) => (var, low..=high.saturating_sub(goal.stride).max(low)),
            Objective::Maximize(var) => (var, low.saturating_add(goal.stride).min(high)..=high),
        };
        self.state.domains[var.index()] = goal.better.intersection(&allowed.into());
        self.make(&[(var, self.state.due(var))], deadline)
    }
}

impl Walk for Repair<'_> {
    fn step(&mut self, deadline: Deadline) -> Result<bool, Status> {
        self.steps += 1;
        self.state.work += 8;
        let is_overreaching =
            |goal: &Goal| goal.stride > 0 && self.steps > goal.since + STEPS_FOR_A_STRIDE;
        if self.is_solved {
            self.leave(deadline)?;
        } else if self.goal.as_ref().is_some_and(is_overreaching) {
            self.demand(|stride| stride / 4, deadline)?;
        } else if let Some(&rule) = self.state.violated.members().choose(&mut self.random) {
            self.mend(rule as usize, deadline)?;
        }
        self.is_solved = self.state.violated.members().is_empty();
        Ok(self.is_solved)
    }

    fn solution(&self) -> &[i64] {
        &self.state.values
    }

    fn work(&self) -> u64 {
        self.state.work
    }
}
