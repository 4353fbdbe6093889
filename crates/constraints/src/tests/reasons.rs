//! Every reason that a filter gives is true, and implies what it is given for.

use super::{EXTREMES, assignments};
use crate::filters::*;
use crate::narrowing::{Filter, Narrowing, Reason, Why};
use crate::operation::Operation;
use arcwise_core::engine::{Atom, Domains};
use arcwise_core::{Conflict, Constraint, Deadline, Domain, Literal, Store, Var};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A store that checks each reason against all the solutions of the constraint.
struct Audit<'a> {
    store: Store,
    solutions: &'a [Vec<i64>],
    reasons: usize,
}

impl Audit<'_> {
    fn check(&mut self, conclusion: Option<Atom>, why: impl Why<Self>) {
        let mut atoms = Vec::new();
        why(&mut Reason { store: self, atoms: &mut atoms });
        for atom in &atoms {
            let is_true = self.store.values(atom.var).all(|value| holds(atom, value));
            assert!(is_true, "{atom:?} is not true, in the reason for {conclusion:?}");
        }
        for solution in self.solutions {
            let is_true = |atom: &Atom| holds(atom, solution[atom.var]);
            let is_implied = !atoms.iter().all(is_true) || conclusion.as_ref().is_some_and(is_true);
            assert!(is_implied, "{solution:?} refutes {conclusion:?} from {atoms:?}");
        }
        self.reasons += 1;
    }
}

fn holds(atom: &Atom, value: i64) -> bool {
    (atom.low..=atom.high).contains(&value) == atom.is_inside
}

impl Domains for Audit<'_> {
    fn min(&self, var: Var) -> i64 {
        self.store.min(var)
    }

    fn max(&self, var: Var) -> i64 {
        self.store.max(var)
    }

    fn contains(&self, var: Var, value: i64) -> bool {
        self.store.contains(var, value)
    }
}

impl Narrowing for Audit<'_> {
    fn size(&self, var: Var) -> u64 {
        self.store.size(var)
    }

    fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        self.store.values(var)
    }

    fn deadline(&self) -> Deadline {
        Deadline::NEVER
    }

    fn enforce(&mut self, atom: Atom, why: impl Why<Self>) -> Result<(), Conflict> {
        if atom.truth(&self.store) != Some(true) {
            self.check(Some(atom), why);
        }
        atom.enforce(&mut self.store)
    }

    fn fail(&mut self, why: impl Why<Self>) -> Conflict {
        self.check(None, why);
        Conflict
    }
}

/// Variable `i` ranges over `domains[i]`. The filter starts from random parts of them.
fn audit(filter: impl Filter, domains: &[Domain]) {
    let mut solutions = assignments(domains);
    solutions.retain(|all| {
        filter.is_satisfied(&filter.scope().iter().map(|&var| all[var]).collect::<Vec<_>>())
    });
    let (mut random, mut reasons) = (ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..300 {
        let part = |domain: &Domain| {
            let values: Vec<_> = domain.iter().collect();
            let count = random.random_range(1..=values.len());
            let count = random.random_range(1..=count);
            match random.random() {
                true => values.sample(&mut random, count).copied().collect(),
                false => values[random.random_range(0..=values.len() - count)..][..count]
                    .iter()
                    .copied()
                    .collect(),
            }
        };
        let store = Store::new(&domains.iter().map(part).collect::<Vec<Domain>>()).unwrap();
        let mut audit = Audit { store, solutions: &solutions, reasons: 0 };
        let _ = (0..3).try_for_each(|_| filter.filter(&mut audit));
        reasons += audit.reasons;
    }
    assert!(reasons > 20, "{} gave only {reasons} reasons", filter.name());
}

fn vars<const N: usize>(indices: [usize; N]) -> [Var; N] {
    indices.map(Var::new)
}

fn same(count: usize, domain: impl Into<Domain>) -> Vec<Domain> {
    vec![domain.into(); count]
}

#[test]
fn arithmetic_explains_itself() {
    use Operation::*;
    for operation in [Product, Quotient, Remainder, Power, Magnitude] {
        for domains in [same(3, -5..=9), same(3, EXTREMES)] {
            audit(Arithmetic::new(operation, vars([0, 1, 2])), &domains);
            audit(Arithmetic::new(operation, vars([0, 0, 1])), &domains[..2]);
        }
    }
}

#[test]
fn the_small_filters_explain_themselves() {
    for extreme in [Extreme::Largest, Extreme::Smallest] {
        audit(Extremum::new(extreme, vars([0, 1, 2, 3]).into()), &same(4, -1..=3));
        audit(Extremum::new(extreme, vars([0, 1, 0, 2, 1]).into()), &same(3, EXTREMES));
    }
    let [a, b, c, d] = vars([0, 1, 2, 3]);
    audit(Lookup::new(a, [4, 1, 4, 0, 6, 2].into(), 1, b), &same(2, -1..=8));
    audit(Lookup::new(a, [3, 1, 0, 3].into(), 0, a), &same(1, -1..=5));
    audit(
        Membership::new(a, [1, 2, 5].into(), Literal::equals(b, 1)),
        &[(0..=7).into(), (0..=1).into()],
    );
    audit(Parity(vec![a, b, c, d]), &same(4, 0..=1));
    audit(Occurrences::new(&[a, b, c], 1, d), &same(4, 0..=3));
    audit(Occurrences::new(&[a, b, c, b], 2, a), &same(3, 0..=3));
    let domains = same(3, -2..=7);
    audit(SupportedSum::new([(3, a), (1, b), (-2, c)], 1, &domains).unwrap(), &domains);
}

#[test]
fn connectivity_explains_itself() {
    let grid = (0..9).flat_map(|at| [(at, at + 3), (at, if at % 3 < 2 { at + 1 } else { 9 })]);
    let grid = std::sync::Arc::new(Graph::new(9, grid.filter(|edge| edge.1 < 9)).unwrap());
    let kite =
        std::sync::Arc::new(Graph::new(4, [(0, 1), (1, 2), (2, 0), (2, 3), (3, 2)]).unwrap());
    let chosen: Vec<_> = (0..9).map(|at| Literal::equals(Var::new(at), 1)).collect();
    for (graph, size) in [(&grid, None), (&grid, Some(4)), (&kite, None), (&kite, Some(3))] {
        audit(Connectivity::new(graph.clone(), chosen.clone(), size), &same(9, 0..=1));
    }
}

#[test]
fn districts_explain_themselves() {
    let ladder = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)];
    let square = [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)];
    for (nodes, edges, size, largest) in
        [(6, &ladder[..], 3, 3), (6, &ladder, 2, 2), (4, &square, 4, 4), (4, &square, 2, 3)]
    {
        let graph = std::sync::Arc::new(Graph::new(nodes, edges.iter().copied()).unwrap());
        let all: Vec<_> = (0..nodes + edges.len()).map(Var::new).collect();
        let (values, chosen) = all.split_at(nodes);
        let domains = [same(nodes, 1..=largest), same(edges.len(), 0..=1)].concat();
        audit(Districts::new(graph, [values, chosen], size, largest), &domains);
    }
}

#[test]
fn the_runs_of_an_automaton_explain_themselves() {
    let transitions = [(0, 0, 0), (0, 1, 0), (0, 1, 1), (1, 2, 2), (1, 0, 0), (2, 1, 2), (2, 2, 0)];
    let nfa = crate::Nfa::new([0], transitions, [2]);
    audit(Runs::new(vars([0, 1, 2, 3]).into(), &nfa), &same(4, 0..=3));
    audit(Runs::new(vars([0, 1, 0, 2, 1]).into(), &nfa), &same(3, 0..=3));
}

#[test]
fn a_cycle_explains_itself() {
    for may_skip in [false, true] {
        audit(Cycle::new(vars([0, 1, 2, 3, 4]).into(), 1, may_skip), &same(5, 1..=5));
        audit(Cycle::new(vars([0, 1, 2]).into(), 0, may_skip), &same(3, -1..=3));
    }
}

#[test]
fn a_disjunctive_resource_explains_itself() {
    let with = |durations: &[Domain]| [&same(durations.len(), 0..=7), durations].concat();
    let fixed = with(&[[1].into(), [2].into(), [3].into(), [2].into()]);
    audit(Disjunctive::new(vars([0, 4, 1, 5, 2, 6, 3, 7]).into()), &fixed);
    let open = with(&[[0, 3].into(), [0, 1, 4].into(), [-1, 2, 3].into()]);
    audit(Disjunctive::new(vars([0, 3, 1, 4, 2, 5]).into()), &open);
    audit(Disjunctive::new(vars([0, 2, 1, 3]).into()), &same(4, EXTREMES));
}

#[test]
fn a_cumulative_resource_explains_itself() {
    let amounts: [Domain; 5] =
        [[0, 3].into(), [2, 4].into(), [1].into(), [0, 1, 2].into(), [2].into()];
    let domains = [&same(3, 0..=5), &amounts[..], &[(1..=3).into()]].concat();
    audit(TimeTable::new(vars([0, 3, 7, 1, 4, 6, 2, 7, 5, 8]).into()), &domains);
    audit(TimeTable::new(vars([0, 2, 3, 1, 3, 2, 3]).into()), &same(4, EXTREMES));
}

#[test]
#[should_panic(expected = "refutes")]
fn the_audit_catches_a_reason_that_says_too_little() {
    #[derive(Clone)]
    struct AtMost([Var; 2]);
    impl Constraint for AtMost {
        fn scope(&self) -> &[Var] {
            &self.0
        }
        fn is_satisfied(&self, values: &[i64]) -> bool {
            values[0] <= values[1]
        }
    }
    impl Filter for AtMost {
        fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
            let bound = store.max(self.0[1]);
            store.set_max(self.0[0], bound, |r| r.at_most(self.0[1], bound + 1))
        }
    }
    audit(AtMost(vars([0, 1])), &same(2, 0..=5));
}
