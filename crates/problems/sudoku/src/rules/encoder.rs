//! Collects the constraints of a grid's rules into a model.

use super::Rules;
use super::differences::Differences;
use super::implied::{self, Equation};
use crate::constraints::{CageSum, Chain, PairRelation, SameValues};
use crate::{Cell, Shape};
use arcwise_core::{AllDifferent, Constraint, Model, Table, Var};
use std::sync::Arc;

/// Up to this many equal sums are compared each with each, which propagates best.
const MOST_SUMS_TO_PAIR: usize = 8;

/// What the definition of a rule writes its constraints to.
pub(crate) struct Encoder<'a> {
    rules: &'a Rules,
    model: Model,
    differences: Differences,
    /// The sums so far, from which others follow.
    equations: Vec<Equation>,
    /// The name of the rule that is being encoded.
    name: Arc<str>,
}

impl<'a> Encoder<'a> {
    /// Continues `model`, in which each of `groups` is already all different.
    pub(crate) fn new(rules: &'a Rules, model: Model, groups: Vec<Vec<Var>>) -> Self {
        let differences = Differences::new(rules.shape, groups);
        Self { rules, model, differences, equations: Vec::new(), name: "".into() }
    }

    /// Gives `name` to the constraints that follow.
    pub(crate) fn start_rule(&mut self, name: Arc<str>) {
        self.name = name;
    }

    /// The model, with what the rules imply together.
    pub(crate) fn finish(mut self) -> Model {
        for house in implied::hidden_houses(self.rules, &self.differences) {
            self.model.add_implied(AllDifferent::new(house.clone()));
            self.differences.add(house);
        }
        for [inside, outside] in implied::leftovers(self.rules) {
            self.model.add_implied(SameValues::new(&inside, &outside));
        }
        for equation in implied::sums(self.rules, &self.differences, &self.equations) {
            self.model.add_implied(self.sum_of(&equation));
        }
        self.model
    }

    pub(crate) fn rules(&self) -> &'a Rules {
        self.rules
    }

    pub(crate) fn shape(&self) -> Shape {
        self.rules.shape
    }

    /// The largest value of a cell.
    pub(crate) fn largest(&self) -> i64 {
        self.shape().size() as i64
    }

    pub(crate) fn vars(&self, cells: &[Cell]) -> Vec<Var> {
        cells.iter().map(|&cell| self.shape().var(cell)).collect()
    }

    pub(crate) fn add(&mut self, constraint: impl Constraint) {
        self.model.add_named(self.name.clone(), constraint);
    }

    /// `holds` is true of each of `cells`.
    pub(crate) fn each_cell(&mut self, cells: &[Cell], holds: impl Fn(i64) -> bool) {
        let rows: Vec<[i64; 1]> = (1..=self.largest()).filter(|&v| holds(v)).map(|v| [v]).collect();
        for var in self.vars(cells) {
            self.add(Table::new([var], &rows));
        }
    }

    /// `holds` is true of each two consecutive cells of each of `lines`.
    pub(crate) fn each_pair<Line: AsRef<[Cell]>>(
        &mut self,
        lines: impl IntoIterator<Item = Line>,
        holds: impl Fn(i64, i64) -> bool,
    ) {
        let relation = PairRelation::new(self.largest(), holds);
        for line in lines {
            self.add(Chain::new(self.vars(line.as_ref()), relation.clone()));
        }
    }

    /// The cells, each times its weight, add up to `total`. A cell may come more than once.
    pub(crate) fn weighted_sum(
        &mut self,
        terms: impl IntoIterator<Item = (Cell, i64)>,
        total: i64,
    ) {
        let terms = terms.into_iter().map(|(cell, weight)| (self.shape().var(cell), weight));
        let equation = Equation::new(terms, total);
        self.add(self.sum_of(&equation));
        self.equations.push(equation);
    }

    /// The cells add up to `total`.
    pub(crate) fn sum(&mut self, cells: &[Cell], total: i64) {
        self.weighted_sum(cells.iter().map(|&cell| (cell, 1)), total);
    }

    /// All of `parts` have the same sum.
    pub(crate) fn equal_sums<Part: AsRef<[Cell]>>(
        &mut self,
        parts: impl IntoIterator<Item = Part>,
    ) {
        let mut parts: Vec<Part> = parts.into_iter().collect();
        parts.sort_by_key(|part| part.as_ref().len());
        // A single cell carries all that is known of the sum to every other part.
        let is_star = parts.len() > MOST_SUMS_TO_PAIR
            || parts.first().is_some_and(|part| part.as_ref().len() == 1);
        for (index, part) in parts.iter().enumerate().take(if is_star { 1 } else { parts.len() }) {
            for other in &parts[index + 1..] {
                let added = other.as_ref().iter().map(|&cell| (cell, 1));
                self.weighted_sum(added.chain(part.as_ref().iter().map(|&cell| (cell, -1))), 0);
            }
        }
    }

    fn sum_of(&self, equation: &Equation) -> CageSum {
        CageSum::new(self.differences.split(&equation.terms), equation.total, self.largest())
    }
}
