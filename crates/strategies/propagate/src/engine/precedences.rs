//! Finds a cycle such as `x < y`, `y < x`, which the propagators would refute only one step at a
//! time.

use arcwise_core::engine::Atom;
use arcwise_core::{Store, Var};

/// `earlier <= later + slack`, whenever the condition is true.
pub(crate) struct Precedence {
    pub earlier: Var,
    pub later: Var,
    pub slack: i128,
    pub condition: Option<Atom>,
}

/// Whether `rounds` of Bellman-Ford show that the precedences now in force contradict each other.
pub(super) fn have_cycle(
    precedences: &[Precedence],
    store: &Store,
    variable_count: usize,
    rounds: u64,
) -> bool {
    let is_in_force =
        |each: &&Precedence| each.condition.is_none_or(|atom| atom.truth(store) == Some(true));
    let in_force: Vec<_> = precedences.iter().filter(is_in_force).collect();
    let mut latest = vec![0_i128; variable_count];
    let mut causes = vec![None; variable_count];
    for _ in 0..rounds {
        let mut has_changed = false;
        for each in &in_force {
            let (earlier, later) = (each.earlier.index(), each.later.index());
            if latest[later] + each.slack < latest[earlier] {
                latest[earlier] = latest[later] + each.slack;
                causes[earlier] = Some(later);
                has_changed = true;
            }
        }
        if !has_changed || store.deadline().has_passed() {
            return false;
        }
    }
    // The causes can only go round in a circle whose slack is negative.
    let mut visited_from = vec![None; variable_count];
    (0..variable_count).any(|start| {
        let mut chain = std::iter::successors(Some(start), |&var| causes[var]);
        let met = chain.find_map(|var| visited_from[var].replace(start));
        met == Some(start)
    })
}
