//! An assignment with the violation of each rule, kept up to date as variables change.
//!
//! A move is [tried](State::try_move), and then [kept](State::keep) or [undone](State::undo).

use super::network::{Definition, Kind, Network, Use};
use super::occupancy::Occupancy;
use super::rule::Rule;
use super::values::{bounds, round_up, satisfying};
use crate::sparse_set::SparseSet;
use crate::walk::in_time;
use arcwise_core::{Constraint, Deadline, Domain, Status, Var};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(super) struct State<'a> {
    pub network: Network<'a>,
    /// By variable. Each value is in its domain.
    pub domains: Vec<Domain>,
    pub values: Vec<i64>,
    /// By rule: what [`Rule::violation`] takes, and what it gave when a move was last kept.
    pub totals: Vec<i128>,
    violations: Vec<f64>,
    pub weights: Vec<f64>,
    pub occupancies: Vec<Option<Box<Occupancy>>>,
    pub violated: SparseSet,
    /// Of the move being tried: the old values, and the rules that it touched with their violations.
    trail: Vec<(Var, i64)>,
    touched: SparseSet,
    measured: Vec<f64>,
    /// The defined variables that are out of date, by rank.
    stale: BinaryHeap<Reverse<(u32, Var)>>,
    pub work: u64,
}

impl<'a> State<'a> {
    /// The state with these `values` for the variables that are not defined.
    pub fn new(
        network: Network<'a>,
        domains: Vec<Domain>,
        values: Vec<i64>,
        deadline: Deadline,
    ) -> Result<Self, Status> {
        let count = network.rules.len();
        let mut state = Self {
            stale: network.defined.iter().flatten().copied().map(Reverse).collect(),
            network,
            domains,
            values,
            totals: Vec::new(),
            violations: vec![0.0; count],
            weights: vec![1.0; count],
            occupancies: Vec::new(),
            violated: SparseSet::new(count),
            trail: Vec::new(),
            touched: SparseSet::new(count),
            measured: Vec::new(),
            work: 0,
        };
        for rule in 0..count {
            in_time(deadline)?;
            let (total, occupancy) = state.tally(&state.network.rules[rule]);
            state.totals.push(total);
            state.occupancies.push(occupancy);
            state.touched.insert(rule as u32);
        }
        state.try_move(&[], deadline)?;
        state.keep();
        Ok(state)
    }

    fn tally(&self, rule: &Rule<'_>) -> (i128, Option<Box<Occupancy>>) {
        match rule {
            Rule::Sum(sum) => {
                let terms =
                    sum.terms.iter().map(|&(a, var)| i128::from(a) * i128::from(self.values[var]));
                (sum.offset + terms.sum::<i128>(), None)
            }
            Rule::Clause(literals) => {
                (literals.iter().filter(|it| it.holds(self.values[it.var()])).count() as i128, None)
            }
            Rule::Distinct(group) => {
                let span = bounds(&group.reachable(&self.domains));
                let mut occupancy = Box::new(Occupancy::new(group.scope().len(), span));
                let members = (0..).zip(group.scope().iter().zip(group.offsets()));
                let repeats = members.map(|(position, (&var, offset))| {
                    i128::from(occupancy.enter(self.values[var] + offset, position))
                });
                (repeats.sum(), Some(occupancy))
            }
            _ => (0, None),
        }
    }

    /// Makes `changes`, lets the defined variables follow, and gives the change in the weighted
    /// violation.
    pub fn try_move(&mut self, changes: &[(Var, i64)], deadline: Deadline) -> Result<f64, Status> {
        changes.iter().for_each(|&(var, value)| self.change(var, value));
        let mut last = None;
        while let Some(Reverse((_, var))) = self.stale.pop() {
            if last.replace(var) != Some(var) {
                self.pace(4, deadline)?;
                self.change(var, self.due(var));
            }
        }
        let mut change = 0.0;
        for place in 0..self.touched.members().len() {
            let rule = self.touched.members()[place] as usize;
            // A user's check may take any time.
            if matches!(self.network.rules[rule], Rule::Check(_)) {
                in_time(deadline)?;
            }
            self.pace(self.network.costs[rule], deadline)?;
            let violation = self.network.rules[rule].violation(self.totals[rule], &self.values);
            change += self.weights[rule] * (violation - self.violations[rule]);
            self.measured.push(violation);
        }
        Ok(change)
    }

    pub fn keep(&mut self) {
        for (&rule, violation) in self.touched.members().iter().zip(self.measured.drain(..)) {
            self.violations[rule as usize] = violation;
            if violation > 0.0 { self.violated.insert(rule) } else { self.violated.remove(rule) }
        }
        self.touched.clear();
        self.trail.clear();
    }

    pub fn undo(&mut self) {
        while let Some((var, value)) = self.trail.pop() {
            self.set(var, value);
        }
        self.touched.clear();
        self.measured.clear();
    }

    /// The value of its domain that `var` should have: what its definition gives, or else its own.
    pub fn due(&self, var: Var) -> i64 {
        let (domain, value) = (&self.domains[var.index()], self.values[var]);
        let Some(Definition { rule, kind }) = self.network.definitions[var.index()] else {
            return round_up(domain, value.into());
        };
        let total = self.totals[rule];
        match (kind, &self.network.rules[rule]) {
            (Kind::Term(1), _) => round_up(domain, i128::from(value) - total),
            (Kind::Term(-1), _) => round_up(domain, i128::from(value) + total),
            (Kind::Term(factor), _) => {
                round_up(domain, i128::from(value) - total / i128::from(factor))
            }
            (Kind::Guard(guard), rule) => {
                let holds_anyway = match rule {
                    Rule::Sum(sum) => sum.holds(total),
                    _ => total > i128::from(guard.holds(value)),
                };
                satisfying(domain, if holds_anyway { !guard } else { guard })
            }
            (Kind::Result, rule) => {
                round_up(domain, rule.compute(&self.values).unwrap_or(value).into())
            }
        }
    }

    /// Counts `steps` of work, and looks at the deadline once in some thousands.
    #[inline]
    fn pace(&mut self, steps: u64, deadline: Deadline) -> Result<(), Status> {
        self.work += steps;
        if self.work % 1024 < steps { in_time(deadline) } else { Ok(()) }
    }

    fn change(&mut self, var: Var, value: i64) {
        if self.values[var] == value {
            return;
        }
        self.trail.push((var, self.values[var]));
        self.set(var, value);
        for &Use { rule, .. } in &self.network.uses[var.index()] {
            self.touched.insert(rule);
            let follower = self.network.defined[rule as usize].filter(|defined| defined.1 != var);
            self.stale.extend(follower.map(Reverse));
        }
    }

    fn set(&mut self, var: Var, value: i64) {
        let old = std::mem::replace(&mut self.values[var.index()], value);
        let uses = &self.network.uses[var.index()];
        self.work += 1 + uses.len() as u64;
        for &Use { rule, position } in uses {
            let (rule, place) = (rule as usize, position as usize);
            self.totals[rule] += match (&self.network.rules[rule], &mut self.occupancies[rule]) {
                (Rule::Sum(sum), _) => sum
                    .terms
                    .get(place)
                    .map_or(0, |term| i128::from(term.0) * (i128::from(value) - i128::from(old))),
                (Rule::Clause(literals), _) => {
                    i128::from(literals[place].holds(value))
                        - i128::from(literals[place].holds(old))
                }
                (Rule::Distinct(group), Some(occupancy)) => {
                    let offset = group.offsets()[place];
                    -i128::from(occupancy.leave(old + offset, position))
                        + i128::from(occupancy.enter(value + offset, position))
                }
                _ => 0,
            };
        }
    }
}
