//! Collects the constraints of a grid's rules into a model.

use super::Rules;
use crate::constraints::{Chain, PairRelation};
use crate::{Cell, Shape};
use arcwise_core::{AllDifferent, Constraint, Model, Var};
use std::sync::Arc;

/// What the definition of a rule writes its constraints to.
pub(crate) struct Encoder<'a> {
    rules: &'a Rules,
    model: Model,
    /// The name of the rule that is being encoded.
    name: Arc<str>,
}

impl<'a> Encoder<'a> {
    pub(super) fn encode(rules: &'a Rules) -> Model {
        let mut encoder = Self { rules, model: Model::new(), name: "".into() };
        encoder.model.variables(rules.shape.cell_count(), 1..=encoder.largest());
        for (name, cells) in rules.named_groups() {
            encoder.model.add_named(name, AllDifferent::new(encoder.vars(&cells)));
        }
        for (name, rule) in rules.named_rules() {
            if let Some(constraints) = rule.kind().constraints {
                encoder.name = name;
                constraints(rule, &mut encoder);
            }
        }
        encoder.model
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
}
