//! Each global constraint against its meaning.

use super::oracle::{HUGE, SMALL, check};
use super::{PROPAGATE, all, run, solutions};
use crate::Problem;

const TIMES: &[i64] = &[-1, 0, 1, 2, 3, 4];

/// The highest total demand of tasks, each a start, a duration and a demand.
fn peak(tasks: &[[i128; 3]]) -> i128 {
    let demand_at = |time| {
        tasks
            .iter()
            .filter(move |task| (task[0]..task[0] + task[1]).contains(&time))
            .map(|it| it[2])
    };
    tasks.iter().map(|task| demand_at(task[0]).sum()).fold(0, i128::max)
}

#[test]
fn all_different_and_table_are_taken_whole() {
    check("fzn_all_different_int([A, B, C])", SMALL, |v| {
        v[0] != v[1] && v[1] != v[2] && v[0] != v[2]
    });
    check("fzn_all_different_int([])", SMALL, |_| true);
    let is_row = |v: &[i128]| matches!(v, [1, 2] | [2, 2] | [-1, 0]);
    check("arcwise_table([A, B], [1, 2, 2, 2, -1, 0, 1, 2])", TIMES, is_row);
    check("arcwise_table([A, B], [])", TIMES, |_| false);
}

#[test]
fn regular_accepts_the_words_of_its_automaton() {
    // Ones and twos, with no two twos in a row, ending in a one.
    check("arcwise_regular([A, B, C], 2, [1, 2, 1, 0], 1, {1})", &[0, 1, 2, 3], |v| {
        matches!(v, [1, 1, 1] | [1, 2, 1] | [2, 1, 1])
    });
    check("arcwise_regular([], 1, [1], 1, {1})", &[], |_| true);
    check("arcwise_regular([], 1, [1], 1, {})", &[], |_| false);
}

#[test]
fn an_automaton_too_large_for_a_diagram_is_still_exact() {
    // The state is one more than the sum so far, modulo the number of states.
    const STATES: usize = 2100;
    let next = (0..STATES).flat_map(|sum| [1, 2].map(|symbol| (sum + symbol) % STATES + 1));
    let text = format!(
        "var 0..2: a :: output_var; var 0..2: b :: output_var; var 0..2: c :: output_var;
         constraint arcwise_regular([{}a, b, c], 2, {:?}, 1, {{4, 6}}); solve satisfy;",
        "1, ".repeat(STATES),
        next.collect::<Vec<_>>(),
    );
    assert!(Problem::parse(&text).unwrap().model().constraints().len() > STATES);
    let mut words = solutions(&run(&text, PROPAGATE, all()).1);
    words.sort();
    assert_eq!(words, [[1, 1, 1], [1, 2, 2], [2, 1, 2], [2, 2, 1]]);
}

#[test]
fn count_counts_even_itself() {
    let ones = |values: &[i128]| values.iter().filter(|&&value| value == 1).count() as i128;
    check("arcwise_count([A, B, C], 1, D)", TIMES, |v| ones(&v[..3]) == v[3]);
    check("arcwise_count([A, B, C], 1, A)", TIMES, |v| ones(v) == v[0]);
    check("arcwise_count([], 1, A)", TIMES, |v| v[0] == 0);
}

#[test]
fn a_circuit_visits_every_node() {
    check("arcwise_circuit([A, B, C, D], -1)", &TIMES[..5], |v| {
        let step = |node: i128| v[(node + 1) as usize];
        v.iter().all(|&node| node <= 2) && {
            let mut visited = [step(0), step(step(0)), step(step(step(0))), 0];
            let returns = step(visited[2]) == 0;
            visited.sort_unstable();
            returns && visited == [-1, 0, 1, 2]
        }
    });
    check("arcwise_circuit([A], 1)", TIMES, |_| false);
    check("arcwise_circuit([], 1)", TIMES, |_| true);
}

#[test]
fn cumulative_never_exceeds_its_capacity() {
    check("arcwise_cumulative([A, B, C], [2, 3, 1], [1, 2, 2], D)", TIMES, |v| {
        peak(&[[v[0], 2, 1], [v[1], 3, 2], [v[2], 1, 2]]) <= v[3]
    });
    check("arcwise_cumulative([A, B, 2], [C, 2, 2], [D, E, 1], 3)", TIMES, |v| {
        v[2..].iter().all(|&amount| amount >= 0)
            && peak(&[[v[0], v[2], v[3]], [v[1], 2, v[4]], [2, 2, 1]]) <= 3
    });
    check("arcwise_cumulative([A, B], [C, 2], [1, 1], 1)", HUGE, |v| {
        v[2] >= 0 && peak(&[[v[0], v[2], 1], [v[1], 2, 1]]) <= 1
    });
    check("arcwise_cumulative([], [], [], A)", TIMES, |_| true);
}

#[test]
fn disjunctive_tasks_never_overlap() {
    check("arcwise_disjunctive([A, B, C, D], [2, 1, 3, 1])", &[0, 1, 2, 3, 4, 5, 6], |v| {
        peak(&[[v[0], 2, 1], [v[1], 1, 1], [v[2], 3, 1], [v[3], 1, 1]]) <= 1
    });
    for pool in [TIMES, HUGE] {
        check("arcwise_disjunctive([A, B], [C, D])", pool, |v| {
            v[2] >= 0 && v[3] >= 0 && peak(&[[v[0], v[2], 1], [v[1], v[3], 1]]) <= 1
        });
    }
}

#[test]
fn the_counting_globals_get_their_arguments_in_order() {
    let count = |v: &[i128], value| v.iter().filter(|&&it| it == value).count() as i128;
    check("arcwise_count([A, B], C, D)", TIMES, |v| count(&v[..2], v[2]) == v[3]);
    check("arcwise_global_cardinality([A, B], [1, 1, 2], [C, C, D])", TIMES, |v| {
        count(&v[..2], 1) == v[2] && count(&v[..2], 2) == v[3]
    });
    check("arcwise_global_cardinality_low_up([A, B, C], [1, 2], [1, 0], [2, 1])", TIMES, |v| {
        (1..=2).contains(&count(v, 1)) && count(v, 2) <= 1
    });
    check("arcwise_nvalue(A, [B, C])", TIMES, |v| v[0] == 1 + i128::from(v[1] != v[2]));
    check("arcwise_all_different_except([A, B], {0, 3})", TIMES, |v| {
        v[0] != v[1] || matches!(v[0], 0 | 3)
    });
}

#[test]
fn the_ordering_globals_get_their_arguments_in_order() {
    check("arcwise_increasing([A, B, C])", TIMES, |v| v.is_sorted());
    check("arcwise_strictly_increasing([A, B])", HUGE, |v| v[0] < v[1]);
    check("arcwise_lex_less([A, B], [C, D])", TIMES, |v| v[..2] < v[2..]);
    check("arcwise_lex_lesseq([A, B], [C])", HUGE, |v| v[..2] <= v[2..]);
    check("arcwise_value_precede_chain([2, 1], [A, B])", TIMES, |v| {
        v[0] != 1 && (v[1] != 1 || v[0] == 2)
    });
}

#[test]
fn the_routing_and_packing_globals_get_their_arguments_in_order() {
    check("arcwise_subcircuit([A, B], 1)", TIMES, |v| matches!(v, [1, 2] | [2, 1]));
    check("arcwise_inverse([A, B], 0, [C, D], 1)", &[0, 1, 2], |v| {
        matches!(v, [1, 2, 0, 1] | [2, 1, 1, 0])
    });
    check("arcwise_diffn([A, 1], [B, 2], [2, 1], [1, 3])", TIMES, |v| {
        !((0..=1).contains(&v[0]) && (2..=4).contains(&v[1]))
    });
    let load = |v: &[i128], bin| i128::from(v[0] == bin) + 2 * i128::from(v[1] == bin);
    check("arcwise_bin_packing_load([C, D], 1, [A, B], [1, 2])", &[0, 1, 2, 3], |v| {
        load(v, 1) == v[2] && load(v, 2) == v[3] && v[2] + v[3] == 3
    });
    check("arcwise_bin_packing_capa([2, 3], 0, [A, B], [1, 2])", TIMES, |v| {
        load(v, 0) <= 2 && load(v, 0) + load(v, 1) == 3
    });
}
