//! A node of the search tree, and its cut in two at its tightest choice.

use super::{Cube, Cutter};
use crate::engine::{Engine, Halt};
use arcwise_core::engine::{choose_value, choose_variable};
use arcwise_core::{Domain, Status, Store, ValueOrder, Var, VariableOrder};

/// A node that has lost this many halves in a row is left to the strategy.
const MOST_DEAD_HALVES: usize = 4096;

/// One side of a cut.
pub(super) struct Half {
    pub cuts: Cube,
    /// The part of the alternatives that it keeps.
    pub share: f64,
}

impl Half {
    pub fn holds(&self, solution: &[i64]) -> bool {
        self.cuts.iter().all(|(var, allowed)| allowed.contains(solution[var.index()]))
    }
}

pub(super) enum Cut {
    Halves([Half; 2]),
    Solved,
    /// It has no solution, or too few to look for.
    Dead,
}

/// The node that its engine is at.
pub(super) struct Node<'a> {
    pub engine: Engine<'a>,
    cutter: &'a Cutter,
    is_in_order: bool,
    /// How many times it has looked for the tightest choice.
    scans: u64,
}

impl<'a> Node<'a> {
    pub fn new(cutter: &'a Cutter, engine: Engine<'a>, is_in_order: bool) -> Self {
        Self { engine, cutter, is_in_order, scans: 0 }
    }

    /// The steps of work so far, here and at every earlier node.
    pub fn work(&self) -> u64 {
        self.engine.runs() * self.engine.run_cost()
            + self.scans * self.cutter.domains.len() as u64 / 4
    }

    /// The values of the model's variables, once it is [solved](Cut::Solved).
    pub fn solution(&self) -> Vec<i64> {
        (0..self.cutter.domains.len()).map(|var| self.engine.store.min(Var::new(var))).collect()
    }

    /// Narrows the present level to `half`, and gives whether propagation leaves anything of it.
    pub fn enter(&mut self, half: &Half) -> Result<bool, Status> {
        let restrict = |store: &mut Store| {
            half.cuts.iter().try_for_each(|(var, allowed)| match allowed.min() {
                Some(only) if allowed.max() == Some(only) => store.assign(*var, only),
                _ => store.restrict(*var, allowed),
            })
        };
        Halt::survived(self.engine.step(restrict))
    }

    /// Narrows the node to the half that survives propagation, until it has two that both do.
    pub fn cut(&mut self) -> Result<Cut, Status> {
        for _ in 0..MOST_DEAD_HALVES {
            self.scans += 1;
            let Some(halves) = self.tightest() else { return Ok(Cut::Solved) };
            let survivor = match self.survives(&halves[0])? {
                true if self.survives(&halves[1])? => return Ok(Cut::Halves(halves)),
                true => &halves[0],
                false => &halves[1],
            };
            if !self.enter(survivor)? {
                break;
            }
        }
        Ok(Cut::Dead)
    }

    fn survives(&mut self, half: &Half) -> Result<bool, Status> {
        self.engine.push_level();
        let survives = self.enter(half);
        self.engine.pop_level();
        survives
    }

    /// The halves of the choice with the fewest alternatives, unless every variable is fixed.
    fn tightest(&self) -> Option<[Half; 2]> {
        let (store, plan) = (&self.engine.store, &self.cutter.plan);
        let is_open = |var: &Var| store.value(*var).is_none();
        let first = || (0..plan.model_variables).map(Var::new).find(is_open);
        if self.is_in_order {
            return first().map(|var| self.halve_values(var));
        }
        let degree = |var: Var| self.engine.degree(var);
        let choose = |order, variables: &[Var]| {
            let open = &variables[variables.iter().position(is_open)?..];
            Some(choose_variable(order, open, store, degree, |var| degree(var) as f32))
        };
        let hinted = plan.hints.iter().find_map(|it| choose(it.variable_order(), it.variables()));
        if let Some(var) = hinted.or_else(|| choose(VariableOrder::MostConstrained, &plan.primary))
        {
            return Some(self.halve_values(var));
        }
        // Colours and flags follow from the options, so those come first.
        let groups = self.cutter.groups.iter();
        let sizes = groups.map(|group| (group.iter().filter(|var| is_open(var)).count(), group));
        match sizes.filter(|each| each.0 > 1).min_by_key(|each| each.0) {
            Some((size, group)) => Some(self.halve_options(group, size)),
            None => choose(VariableOrder::MostConstrained, &self.cutter.ungrouped)
                .or_else(first)
                .map(|var| self.halve_values(var)),
        }
    }

    fn halve_values(&self, var: Var) -> [Half; 2] {
        let store = &self.engine.store;
        let (median, size) =
            (choose_value(ValueOrder::Median, var, store, |_| 0).low, store.size(var));
        let low = self.cutter.domains[var.index()].intersection(&(i64::MIN..=median).into());
        let high = self.cutter.domains[var.index()].difference(&low);
        let share = size.div_ceil(2) as f64 / size as f64;
        [
            Half { cuts: vec![(var, low)], share },
            Half { cuts: vec![(var, high)], share: 1.0 - share },
        ]
    }

    /// Each half rules out the other's options. `size` of those in `group` are open.
    fn halve_options(&self, group: &[Var], size: usize) -> [Half; 2] {
        let is_open = |&at: &usize| self.engine.store.value(group[at]).is_none();
        let middle = (0..group.len()).filter(is_open).nth(size / 2).unwrap_or(0);
        let zero = Domain::from(0..=0);
        let without = |options: &[Var]| options.iter().map(|&it| (it, zero.clone())).collect();
        let share = (size / 2) as f64 / size as f64;
        [
            Half { cuts: without(&group[middle..]), share },
            Half { cuts: without(&group[..middle]), share: 1.0 - share },
        ]
    }
}
