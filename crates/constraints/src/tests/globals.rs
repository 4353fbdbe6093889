//! Each global against a plain statement of its meaning, and then under the test kit.

use super::{EXTREMES, STRATEGIES, assignments};
use crate::*;
use arcwise_core::{
    AllDifferent, CompileError, Constraint, Deadline, Domain, Givens, Limits, Model, Strategy, Var,
};
use arcwise_propagate::Propagate;
use arcwise_testkit::{Checker, variables};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

const NONE: [Var; 0] = [];

/// `constraint` is on the first `count` variables, each over `values`.
pub(super) fn check(
    constraint: impl Constraint,
    count: usize,
    values: impl Into<Domain>,
    meaning: impl Fn(&[i128]) -> bool,
) {
    let mut model = Model::new();
    model.variables(count, values);
    model.add(constraint);
    for all in assignments(model.domains()) {
        let wide: Vec<_> = all.iter().map(|&value| value.into()).collect();
        assert_eq!(model.check(Givens::NONE, &all).is_ok(), meaning(&wide), "{all:?} in\n{model}");
    }
    Checker::new().with_rounds(12).check_model(&model, STRATEGIES).unwrap();
}

fn count(values: &[i128], wanted: i128) -> i128 {
    values.iter().filter(|&&value| value == wanted).count() as i128
}

fn overlap([a, a_size]: [i128; 2], [b, b_size]: [i128; 2]) -> bool {
    a.max(b) < (a + a_size).min(b + b_size)
}

/// The solutions under `propagate`.
fn solution_count(model: &Model) -> u64 {
    let plan = Propagate::new().compile(model, Deadline::NEVER).unwrap();
    let mut sink = |solution: &[i64]| {
        model.check(Givens::NONE, solution).unwrap();
        ControlFlow::Continue(())
    };
    plan.searcher().search(Givens::NONE, &Limits::NONE, &mut sink).solutions
}

/// Whether the nodes that are 1 are some, and all reach each other.
fn is_one_piece(nodes: &[i128], edges: &[(usize, usize)]) -> bool {
    let mut reached: BTreeSet<_> = nodes.iter().position(|&it| it == 1).into_iter().collect();
    for &(a, b) in edges.iter().cycle().take(edges.len() * nodes.len()) {
        if nodes[a] == 1 && nodes[b] == 1 && (reached.contains(&a) || reached.contains(&b)) {
            reached.extend([a, b]);
        }
    }
    !reached.is_empty() && reached.len() as i128 == nodes.iter().sum()
}

#[test]
fn chosen_nodes_are_connected() {
    let nodes: [Var; 6] = variables();
    let edges = [(0, 3), (3, 1), (1, 4), (4, 3), (4, 2), (2, 2), (5, 0)];
    check(Connected::new(nodes, edges), 6, 0..=1, |v| is_one_piece(v, &edges));
    for size in [0, 1, 3, 7] {
        check(Connected::new(nodes, edges).of_size(size), 6, 0..=1, |v| {
            is_one_piece(v, &edges) && count(v, 1) == size as i128
        });
    }
    let [a, b, c, d, e, f] = nodes;
    let triangle = [(0, 1), (1, 2), (2, 0)];
    let chosen = [(0, 1, d), (1, 2, e), (2, 0, f)];
    check(Connected::with_chosen_edges([a, b, c], chosen), 6, 0..=1, |v| {
        let used: Vec<_> = (0..3).filter(|at| v[3 + at] == 1).map(|at| triangle[at]).collect();
        used.iter().all(|&(a, b)| v[a] + v[b] == 2) && is_one_piece(&v[..3], &used)
    });
    check(Connected::new([a, b], []), 2, -1..=2, |v| v == [0, 1] || v == [1, 0]);
    check(Connected::new(NONE, []), 0, [0], |_| false);
    assert!(Connected::new([a], [(0, 1)]).mistake(&[(0..=1).into()]).is_some());
}

/// The value that comes `after` places before the end is 1.
fn one_before_the_end(after: usize) -> Nfa {
    let moves = (1..=after).map(|state| (state, state + 1)).chain([(0, 0)]);
    let any = moves.flat_map(|(from, to)| (0..=2).map(move |value| (from, value, to)));
    Nfa::new([0], any.chain([(0, 1, 1)]), [after + 1])
}

#[test]
fn a_word_counts_once_however_many_runs_accept_it() {
    let [a, b, c, d] = variables();
    let has_one = Nfa::new([7], [(7, 0, 7), (7, 1, 7), (7, 1, 9), (9, 0, 9), (9, 1, 9)], [9]);
    check(Regular::new([a, b, c, d], &has_one), 4, 0..=2, |v| v.contains(&1) && !v.contains(&2));
    let entries = [a.into(), b - 1, 2.into(), a.into()];
    check(Regular::new(entries, &one_before_the_end(2)), 2, 0..=3, |v| v[0] < 3 && v[1] == 2);
    check(Regular::new(NONE, &has_one), 0, [0], |_| false);
}

#[test]
fn an_automaton_with_too_many_sets_of_states_is_still_exact() {
    let vars: [Var; 4] = variables();
    let entries = vars.into_iter().cycle().take(60);
    check(Regular::new(entries, &one_before_the_end(21)), 4, 0..=2, |v| v[2] == 1);
}

#[test]
fn tasks_do_not_overlap() {
    let [a, b, c, d] = variables();
    check(NoOverlap::new([(a, 2), (b, 1), (c, 3)]), 3, 0..=5, |v| {
        !overlap([v[0], 2], [v[1], 1])
            && !overlap([v[0], 2], [v[2], 3])
            && !overlap([v[1], 1], [v[2], 3])
    });
    for values in [Domain::from(-1..=3), EXTREMES.into()] {
        check(NoOverlap::new([(a, c), (b, d)]), 4, values, |v| {
            v[2] >= 0 && v[3] >= 0 && !overlap([v[0], v[2]], [v[1], v[3]])
        });
    }
    let optional =
        [Task::new(a, 2).only_if(c.equals(1)), Task::new(b + 1, 3).only_if(d.at_least(2))];
    check(NoOverlap::new(optional), 4, 0..=3, |v| {
        v[2] != 1 || v[3] < 2 || !overlap([v[0], 2], [v[1] + 1, 3])
    });
    check(NoOverlap::new(Vec::<Task>::new()), 0, [0], |_| true);
}

#[test]
fn an_optional_task_that_cannot_fit_is_dropped_without_search() {
    let mut model = Model::new();
    let (starts, is_present) = (model.variables(3, 0..=4), model.variable(0..=1));
    let extra = Task::new(starts[2], 2).only_if(is_present.equals(1));
    model.add(NoOverlap::new([Task::new(starts[0], 3), Task::new(starts[1], 3), extra]));
    model.add(is_present.equals(1).or(starts[0].greater_than(9)).or(is_present.at_least(2)));
    let plan = Propagate::new().compile(&model, Deadline::NEVER).unwrap();
    let limits = Limits::NONE.with_nodes(0);
    let outcome = plan.searcher().search(Givens::NONE, &limits, &mut |_| ControlFlow::Break(()));
    assert_eq!((outcome.status.gave_up(), outcome.solutions), (false, 0));
}

#[test]
fn demand_stays_within_capacity() {
    let [a, b, c, d, e] = variables();
    let optional = Task::new(b, 2).only_if(c.differs_from(1));
    check(
        Cumulative::new([(Task::new(a, c), d.into()), (optional, arcwise_core::Expr::from(2))], e),
        5,
        -1..=3,
        |v| {
            let (first, second) = (if v[2] > 0 { v[3] } else { 0 }, if v[2] == 1 { 0 } else { 2 });
            let peak =
                if overlap([v[0], v[2]], [v[1], 2]) { first + second } else { first.max(second) };
            v[2] >= 0 && v[3] >= 0 && peak <= v[4]
        },
    );
    check(Cumulative::new(Vec::<(Task, i64)>::new(), a), 1, -1..=1, |v| v[0] >= 0);
}

#[test]
fn rectangles_do_not_overlap() {
    let [a, b, c, d, e] = variables();
    let rectangles = [(Task::new(a, e), (b, 2)), (Task::new(c, 2), (d, 1))];
    check(NoOverlap2d::new(rectangles), 5, -1..=2, |v| {
        v[4] >= 0 && !(overlap([v[0], v[4]], [v[2], 2]) && overlap([v[1], 2], [v[3], 1]))
    });
    check(NoOverlap2d::new([((a, b), (c, 1)), ((c, a), (b, 2))]), 3, EXTREMES, |v| {
        v[0] >= 0
            && v[1] >= 0
            && !(overlap([v[0], v[1]], [v[2], v[0]]) && overlap([v[2], 1], [v[1], 2]))
    });
}

#[test]
fn tours_make_one_cycle() {
    // The nodes that are reached from the first one that moves, if it is a permutation from `first`.
    let cycle_length = |v: &[i128], first: i128| {
        let is_permutation = (first..first + v.len() as i128).all(|node| v.contains(&node));
        let start = (0..v.len()).find(|&node| v[node] != first + node as i128);
        let walk = std::iter::successors(start, |&node| Some((v[node] - first) as usize));
        is_permutation.then(|| walk.take(v.len()).collect::<BTreeSet<_>>().len())
    };
    let moving = |v: &[i128]| (0..v.len()).filter(|&node| v[node] != node as i128).count();
    check(Circuit::new(variables::<4>()).starting_at(1), 4, 0..=5, |v| {
        cycle_length(v, 1) == Some(4)
    });
    check(Circuit::new(variables::<1>()), 1, 0..=1, |_| false);
    check(Circuit::new(NONE), 0, [0], |_| true);
    check(Subcircuit::new(variables::<5>()), 5, 0..=4, |v| cycle_length(v, 0) == Some(moving(v)));
    check(Subcircuit::new(variables::<2>()), 2, EXTREMES, |v| matches!(v, [0, 1] | [1, 0]));
    check(Subcircuit::new(NONE), 0, [0], |_| true);
}

#[test]
fn one_choice_is_made() {
    let [a, b, c] = variables();
    check(ExactlyOne::new([a, b, c]), 3, 0..=1, |v| count(v, 1) == 1);
    check(ExactlyOne::new([a, b, a]), 2, -1..=2, |v| v[0] == 0 && v[1] != 0);
    check(ExactlyOne::new(NONE), 0, [0], |_| false);
    check(AtMostOne::new([a.equals(2), b.less_than(c)]), 3, 0..=3, |v| v[0] != 2 || v[1] >= v[2]);
}

#[test]
fn values_are_counted() {
    let [a, b, c, d, e] = variables();
    check(Count::new([a, b, c], 1, d), 4, -1..=3, |v| count(&v[..3], 1) == v[3]);
    check(Count::new([a, b, c], d, a), 4, 0..=3, |v| count(&v[..3], v[3]) == v[0]);
    check(GlobalCardinality::new([a, b, c], [(1, d), (0, e), (1, a)]), 5, 0..=2, |v| {
        count(&v[..3], 1) == v[3] && count(&v[..3], 0) == v[4] && v[0] == v[3]
    });
    check(
        GlobalCardinality::within([a, b, c, d], [(0, 1..=2), (1, -5..=9), (2, 2..=2)]),
        4,
        0..=3,
        |v| (1..=2).contains(&count(v, 0)) && count(v, 2) == 2,
    );
    for values in [Domain::from(0..=3), EXTREMES.into()] {
        check(NValue::new([a, b, c], d), 4, values, |v| {
            v[..3].iter().collect::<BTreeSet<_>>().len() as i128 == v[3]
        });
    }
    check(NValue::new(NONE, a), 1, 0..=1, |v| v[0] == 0);
}

#[test]
fn arrays_are_inverse() {
    let [a, b, c, d] = variables();
    check(Inverse::new([a, b], [c, d]).starting_at(1, -1), 4, -1..=2, |v| {
        matches!(v, [-1, 0, 1, 2] | [0, -1, 2, 1])
    });
    check(Inverse::new([a, b, c], [a, b, c]), 3, 0..=2, |v| {
        (0..3).all(|i| v[v[i] as usize] == i as i128)
    });
    check(Inverse::new([a], [b, c]), 3, 0..=1, |_| false);
}

#[test]
fn orders_hold() {
    let [a, b, c, d, e] = variables();
    for values in [Domain::from(0..=2), EXTREMES.into()] {
        check(Increasing::new([a, b, c]), 3, values.clone(), |v| v.is_sorted());
        check(Increasing::strictly([a, b, c]), 3, values.clone(), |v| v[0] < v[1] && v[1] < v[2]);
        check(LexOrder::new([a, b], [c, d]), 4, values.clone(), |v| v[..2] <= v[2..]);
        check(LexOrder::strictly([a, b], [c, d]), 4, values, |v| v[..2] < v[2..]);
    }
    check(LexOrder::strictly([a, b], [c, d, e]), 5, 0..=1, |v| v[..2] < v[2..]);
    check(LexOrder::new([a, b, c], [d, e]), 5, 0..=1, |v| v[..3] <= v[3..]);
    check(ValuePrecedence::new([a, b, c, d], [2, 0, 1]), 4, 0..=3, |v| {
        let follows =
            |earlier, later| (0..4).all(|at| v[at] != later || v[..at].contains(&earlier));
        follows(2, 0) && follows(0, 1)
    });
    check(ValuePrecedence::new([a, b], [1, 1]), 2, 0..=1, |v| !v.contains(&1));
}

#[test]
fn only_excepted_values_repeat() {
    for values in [Domain::from(-1..=3), EXTREMES.into()] {
        check(AllDifferentExcept::new(variables::<3>(), [0, 2]), 3, values, |v| {
            v.iter().all(|&value| matches!(value, 0 | 2) || count(v, value) == 1)
        });
    }
}

#[test]
fn bins_hold_their_items() {
    let [a, b, c, d, e] = variables();
    let load =
        |v: &[i128], bin| (0..3).map(|at| [2, -1, 3][at] * i128::from(v[at] == bin)).sum::<i128>();
    let items = [(a, 2), (b, -1), (c, 3)];
    check(BinPacking::new(items, [d, e]), 5, -1..=3, |v| {
        count(&v[..3], 0) + count(&v[..3], 1) == 3 && load(v, 0) <= v[3] && load(v, 1) <= v[4]
    });
    check(BinPacking::with_loads(items, [d, e]).starting_at(1), 5, -1..=3, |v| {
        count(&v[..3], 1) + count(&v[..3], 2) == 3 && load(v, 1) == v[3] && load(v, 2) == v[4]
    });
    check(BinPacking::new([(a, 1)], NONE), 1, 0..=1, |_| false);
}

#[test]
fn the_forms_for_long_arrays_and_wide_domains_are_exact() {
    let mut model = Model::new();
    let (left, right) = (model.variables(101, 0..=100), model.variables(101, 0..=100));
    model.add(Inverse::new(&left, &right));
    (4..).zip(&left[4..]).for_each(|(place, var)| model.add(var.equals(place)));
    assert_eq!(solution_count(&model), 24);

    let mut model = Model::new();
    let (wide, distinct) = (model.variables(3, 0..=1_000_000), model.variable(0..=9));
    model.add(AllDifferentExcept::new(&wide, [0]));
    model.add(NValue::new(&wide, distinct));
    model.add(sum(&wide).at_most(3));
    // Three zeros; two zeros with 1, 2 or 3; and 0, 1 and 2.
    assert_eq!(solution_count(&model), 1 + 9 + 6);
}

#[test]
fn an_argument_with_no_value_violates_a_global() {
    let [a, b] = variables();
    check(Increasing::new([6 / a, b.into()]), 2, -2..=3, |v| v[0] != 0 && 6 / v[0] <= v[1]);
}

#[test]
fn globals_print_their_arguments_and_report_their_mistakes() {
    let mut model = Model::new();
    let x = model.named_variables("x", 2, 0..=5);
    model.add(AllDifferent::new(x.clone()));
    model.add(NoOverlap::new([Task::new(x[0], 2), Task::new(x[1] + 1, 3).only_if(x[0].equals(1))]));
    model.add(GlobalCardinality::within(&x, [(1, 0..=2)]));
    model.add(Circuit::new(&x).starting_at(i64::MAX));
    let text = model.to_string();
    assert_eq!(
        text.lines().skip(3).collect::<Vec<_>>(),
        [
            "NoOverlap((x[0], 2), (x[1] + 1, if x[0] == 1 then 3 else 0))",
            "GlobalCardinality([x[0], x[1]] has 1: 0..=2)",
            "Circuit(x[0], x[1] from 9223372036854775807)",
        ]
    );
    assert!(
        matches!(model.validate(), Err(CompileError::Malformed(text)) if text.contains("Circuit"))
    );
}
