//! Users' constraints that have no rewrite and are too large to list.

use super::{counter, run, sorted};
use crate::{Learn, audit};
use arcwise_core::{
    AllDifferent, Conflict, Constraint, Domain, Limits, Linear, Model, Predicate, Propagator,
    Relation, SearchHint, Status, Store, ValueOrder, Var, VariableOrder,
};
use arcwise_propagate::Propagate;

/// A rule and a propagator. Its scope is padded, so that it is never listed.
#[derive(Clone)]
struct Custom {
    scope: Vec<Var>,
    count: usize,
    holds: fn(&[i64]) -> bool,
    narrow: fn(&[Var], &mut Store) -> Result<(), Conflict>,
    reads_only_bounds: bool,
}

impl Custom {
    fn new(
        variables: &[Var],
        holds: fn(&[i64]) -> bool,
        narrow: fn(&[Var], &mut Store) -> Result<(), Conflict>,
    ) -> Self {
        Self {
            scope: padded(variables),
            count: variables.len(),
            holds,
            narrow,
            reads_only_bounds: false,
        }
    }
}

fn padded(variables: &[Var]) -> Vec<Var> {
    variables.iter().copied().cycle().take(130).collect()
}

impl Constraint for Custom {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        (self.holds)(&values[..self.count])
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        Some(Box::new(self.clone()))
    }
}

impl Propagator for Custom {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        (self.narrow)(&self.scope[..self.count], store)
    }

    fn reads_only_bounds(&self) -> bool {
        self.reads_only_bounds
    }
}

/// Twelve choices that do not matter are made first, and then three pigeons go into two holes.
/// `add` is given those choices, and two pigeons to keep apart.
fn assert_learns(add: impl Fn(&mut Model, &[Var], [Var; 2])) {
    let mut model = Model::new();
    let (idle, pigeons) = (model.variables(12, 0..=1), model.variables(3, 0..=1));
    for (a, b) in [(0, 1), (0, 2), (1, 2)] {
        add(&mut model, &idle, [pigeons[a], pigeons[b]]);
    }
    model.add_hint(SearchHint::new(
        [idle, pigeons].concat(),
        VariableOrder::Listed,
        ValueOrder::Min,
    ));
    let learning = run(&Learn::new(), &model, Limits::NONE).1;
    assert_eq!((learning.status, learning.solutions), (Status::Exhausted, 0));
    let limits = Limits::NONE.with_nodes(50 * counter(learning, "nodes"));
    assert_eq!(run(&Propagate::new(), &model, limits).1.status, Status::OutOfNodes);
}

#[test]
fn a_rule_with_only_is_satisfied_learns() {
    assert_learns(|model, _, pair| {
        model.add(Predicate::new(padded(&pair), |values| values[0] != values[1]));
    });
}

#[test]
fn a_plain_propagator_learns_without_the_variables_that_it_did_not_need() {
    assert_learns(|model, idle, pair| {
        let narrow = |scope: &[Var], store: &mut Store| {
            let apart = |(a, b): (usize, usize)| match store.value(scope[a]) {
                Some(value) => store.remove(scope[b], value),
                None => Ok(()),
            };
            [(0, 1), (1, 0)].into_iter().try_for_each(apart)
        };
        model.add(Custom::new(&[&pair, idle].concat(), |values| values[0] != values[1], narrow));
    });
}

fn assert_exact(model: &Model) {
    let expected = sorted(run(&Propagate::new(), model, Limits::NONE).0);
    assert!(expected.len() > 10);
    assert_eq!(sorted(run(&Learn::new(), model, Limits::NONE).0), expected);
    audit(model, &expected, 20, 0).unwrap();
}

#[test]
fn a_propagator_may_require_values_beside_an_all_different() {
    let mut model = Model::new();
    let cells = model.variables(6, 1..=5);
    model.add(AllDifferent::new(cells[..4].to_vec()));
    model.add(AllDifferent::new(cells[2..].to_vec()));
    for scope in [[cells[0], cells[1], cells[2]], [cells[1], cells[3], cells[5]]] {
        let holds = |values: &[i64]| values.contains(&1) && values.contains(&2);
        model.add(Custom::new(&scope, holds, |scope, store| store.require(scope, 0b110)));
    }
    assert_exact(&model);
}

#[test]
fn a_propagator_that_wakes_only_for_bounds_may_still_read_holes() {
    let mut model = Model::new();
    let cells = model.variables(5, 1..=5);
    model.add(AllDifferent::new(cells[..3].to_vec()));
    model.add(Linear::new([(1, cells[2]), (-1, cells[4])], Relation::NotEqual, 1));
    for pair in [[cells[0], cells[3]], [cells[4], cells[1]]] {
        let narrow = |scope: &[Var], store: &mut Store| {
            store.retain_mask(scope[0], store.mask(scope[1]))?;
            store.retain_mask(scope[1], store.mask(scope[0]))
        };
        let equal = Custom::new(&pair, |values| values[0] == values[1], narrow);
        model.add(Custom { reads_only_bounds: true, ..equal });
    }
    assert_exact(&model);
}

#[test]
fn a_propagator_is_never_asked_about_values_that_the_root_has_lost() {
    let mut model = Model::new();
    let cells = model.variables(4, 0..=1 << 40);
    model.add(Linear::new(cells.iter().map(|&cell| (1, cell)), Relation::Equal, 9));
    model.add(AllDifferent::new(cells.clone()));
    let narrow = |scope: &[Var], store: &mut Store| {
        assert!(scope.iter().all(|&var| store.max(var) <= 9));
        let total = store.min(scope[0]) + store.min(scope[1]);
        store.retain(scope[2], |value| value >= total)
    };
    model.add(Custom::new(&cells[..3], |values| values[0] + values[1] <= values[2], narrow));
    let outcome = run(&Learn::new(), &model, Limits::NONE).1;
    assert_eq!((outcome.solutions, counter(outcome, "failures") > 0), (22, true));
}
