//! A constraint as the walk sees it: how far it is from holding, and what it computes.

use super::values::{bounds, is_open};
use arcwise_constraints::filters::{Arithmetic, Extreme, Extremum, Lookup};
use arcwise_core::lowering::Primitive;
use arcwise_core::{
    AllDifferent, Constraint, Domain, Element, Linear, Literal, Mdd, Relation, Table, Var,
};
use smallvec::SmallVec;
use std::any::Any;

/// A table or diagram up to this size is searched for the fewest changes that would satisfy it.
const LARGEST_SEARCHED: usize = 4096;

pub(super) enum Rule<'a> {
    Sum(Sum),
    /// The literals that are open.
    Clause(Vec<Literal>),
    Distinct(&'a AllDifferent),
    Element(&'a Element),
    Arithmetic(&'a Arithmetic),
    Extremum(&'a Extremum),
    Lookup(&'a Lookup),
    Table(&'a Table),
    Diagram(&'a Mdd),
    Check(&'a dyn Constraint),
}

/// The open terms, plus `offset`, compared with 0.
pub(super) struct Sum {
    pub terms: Vec<(i64, Var)>,
    pub offset: i128,
    pub relation: Relation,
    /// It is open, if there is one.
    pub condition: Option<Literal>,
    /// One over the mean size of a coefficient.
    scale: f64,
}

impl Sum {
    fn new(linear: &Linear, condition: Option<Literal>, domains: &[Domain]) -> Self {
        let (mut terms, mut offset) = (Vec::new(), -i128::from(linear.constant()));
        for (coefficient, var) in linear.terms() {
            match bounds(&domains[var.index()]) {
                (low, high) if low == high => offset += i128::from(coefficient) * i128::from(low),
                _ => terms.push((coefficient, var)),
            }
        }
        let sizes: f64 = terms.iter().map(|term| term.0.unsigned_abs() as f64).sum();
        let scale = if terms.is_empty() { 1.0 } else { terms.len() as f64 / sizes };
        Self { terms, offset, relation: linear.relation(), condition, scale }
    }

    /// Whether the comparison holds at `total`, whatever the condition.
    #[inline]
    pub fn holds(&self, total: i128) -> bool {
        self.relation.holds(total.cmp(&0))
    }

    #[inline]
    pub fn violation(&self, total: i128, values: &[i64]) -> f64 {
        let is_off = |literal: Literal| !literal.holds(values[literal.var().index()]);
        if self.holds(total) || self.condition.is_some_and(is_off) {
            return 0.0;
        }
        graded(u64::try_from(total.unsigned_abs()).unwrap_or(u64::MAX).max(1) as f64 * self.scale)
    }
}

/// The violation for a positive `distance`. It grows slowly, so that a constraint on wide domains
/// does not drown the clauses beside it.
#[inline]
fn graded(distance: f64) -> f64 {
    0.5 + 0.5 * distance.sqrt()
}

impl<'a> Rule<'a> {
    /// `None` if it is plain that `primitive` holds throughout `domains`.
    pub fn new(primitive: &'a Primitive, domains: &[Domain]) -> Option<Self> {
        let truth = |literal: Literal| {
            let domain = &domains[literal.var().index()];
            (!is_open(domain, literal)).then(|| literal.holds(bounds(domain).0))
        };
        Some(match primitive {
            Primitive::Linear(linear) => match linear.condition().and_then(truth) {
                Some(false) => return None,
                Some(true) => Self::Sum(Sum::new(linear, None, domains)),
                None => Self::Sum(Sum::new(linear, linear.condition(), domains)),
            },
            Primitive::Clause(clause) => {
                let literals = clause.literals().iter().copied();
                if literals.clone().any(|literal| truth(literal) == Some(true)) {
                    return None;
                }
                Self::Clause(literals.filter(|&literal| truth(literal).is_none()).collect())
            }
            Primitive::AllDifferent(group) => Self::Distinct(group),
            Primitive::Element(element) => Self::Element(element),
            Primitive::Table(table) => Self::Table(table),
            Primitive::Mdd(diagram) => Self::Diagram(diagram),
            Primitive::Check(check) => {
                let any: &dyn Any = &**check;
                (any.downcast_ref().map(Self::Arithmetic))
                    .or(any.downcast_ref().map(Self::Extremum))
                    .or(any.downcast_ref().map(Self::Lookup))
                    .unwrap_or(Self::Check(&**check))
            }
        })
    }

    /// The variables, by position. The condition of a sum comes after its terms.
    pub fn scope(&self) -> Vec<Var> {
        match self {
            Self::Sum(Sum { terms, condition, .. }) => {
                terms.iter().map(|term| term.1).chain(condition.map(Literal::var)).collect()
            }
            Self::Clause(literals) => literals.iter().map(|literal| literal.var()).collect(),
            Self::Distinct(group) => group.scope().to_vec(),
            Self::Element(element) => element.scope().to_vec(),
            Self::Arithmetic(function) => function.scope().to_vec(),
            Self::Extremum(function) => function.scope().to_vec(),
            Self::Lookup(function) => function.scope().to_vec(),
            Self::Table(table) => table.scope().to_vec(),
            Self::Diagram(diagram) => diagram.scope().to_vec(),
            Self::Check(check) => check.scope().to_vec(),
        }
    }

    /// The variable that a function computes.
    pub fn result(&self) -> Option<Var> {
        match self {
            Self::Element(element) => Some(element.result()),
            Self::Arithmetic(function) => Some(function.scope()[2]),
            Self::Extremum(function) => function.scope().first().copied(),
            Self::Lookup(function) => Some(function.scope()[1]),
            _ => None,
        }
    }

    /// The value of a function, or the last column of the first row that agrees on the others.
    pub fn compute(&self, values: &[i64]) -> Option<i64> {
        let value = |var: &Var| values[var.index()];
        match self {
            Self::Element(element) => {
                Some(value(&element.array()[element.position(value(&element.index()))?]))
            }
            Self::Arithmetic(function) => {
                function.operation().apply(value(&function.scope()[0]), value(&function.scope()[1]))
            }
            Self::Extremum(function) => {
                let entries = function.scope().iter().skip(1).map(value);
                if function.extreme() == Extreme::Largest { entries.max() } else { entries.min() }
            }
            Self::Lookup(function) => function.get(value(&function.scope()[0])),
            Self::Table(table) => {
                let inputs = read(table.scope().split_last()?.1, values);
                table.first_row_from(&inputs)?.last().copied()
            }
            _ => None,
        }
    }

    /// How far it is from holding, which is 0 exactly if it does. `total` is the value of a sum,
    /// the true literals of a clause, or the repeats in a group.
    #[inline]
    pub fn violation(&self, total: i128, values: &[i64]) -> f64 {
        match self {
            Self::Sum(sum) => sum.violation(total, values),
            Self::Clause(_) => f64::from(total == 0),
            Self::Distinct(_) => f64::from(total as u32),
            _ => self.violation_from_scratch(values),
        }
    }

    fn violation_from_scratch(&self, values: &[i64]) -> f64 {
        let checked = |it: &dyn Constraint| f64::from(!it.is_satisfied(&read(it.scope(), values)));
        match *self {
            Self::Table(table) if self.cost() > table.scope().len() => {
                let tuple = read(table.scope(), values);
                let changes = |row: &[i64]| row.iter().zip(&tuple).filter(|(a, b)| a != b).count();
                match table.is_satisfied(&tuple) {
                    true => 0.0,
                    false => table.rows().map(changes).min().unwrap_or(1) as f64,
                }
            }
            Self::Diagram(diagram) if self.cost() > diagram.scope().len() => {
                f64::from(fewest_changes(diagram, values))
            }
            Self::Table(table) => checked(table),
            Self::Diagram(diagram) => checked(diagram),
            Self::Check(check) => checked(check),
            _ => match self.compute(values).zip(self.result()) {
                Some((due, result)) if due == values[result.index()] => 0.0,
                Some((due, result)) => graded(due.abs_diff(values[result.index()]) as f64),
                None => 1.0,
            },
        }
    }

    /// The steps that its violation takes to compute.
    pub fn cost(&self) -> usize {
        let searched = |size, arity| if size <= LARGEST_SEARCHED { size + arity } else { arity };
        match self {
            Self::Extremum(function) => function.scope().len(),
            Self::Check(check) => check.scope().len(),
            Self::Table(table) => {
                searched(table.rows().len() * table.scope().len(), table.scope().len())
            }
            Self::Diagram(diagram) => {
                let edges = diagram.layers().iter().map(|layer| layer.edges().len());
                searched(edges.sum(), diagram.scope().len())
            }
            _ => 1,
        }
    }
}

fn read(scope: &[Var], values: &[i64]) -> SmallVec<[i64; 16]> {
    scope.iter().map(|var| values[var.index()]).collect()
}

/// The Hamming distance from `values` to the nearest path of `diagram`.
fn fewest_changes(diagram: &Mdd, values: &[i64]) -> u32 {
    let mut distances: SmallVec<[u32; 32]> = SmallVec::from_elem(0, 1);
    for (layer, var) in diagram.layers().iter().zip(diagram.scope()).rev() {
        let mut above = SmallVec::from_elem(u32::MAX, layer.node_count());
        for edge in layer.edges() {
            let change = u32::from(edge.value != values[var.index()]);
            let distance: &mut u32 = &mut above[edge.from as usize];
            *distance = distances[edge.to as usize].saturating_add(change).min(*distance);
        }
        distances = above;
    }
    distances[0]
}
