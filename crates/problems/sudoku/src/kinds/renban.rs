//! Lines of consecutive values.

use crate::constraints::{Cases, Combinations, Distinct, Filtered, mask};
use crate::drawing::Mark;
use crate::rules::Encoder;
use crate::{Field, Rule, RuleKind};
use arcwise_core::{Automaton, Store, Var};

pub(super) static RENBAN: RuleKind =
    RuleKind::new("renban", "The cells hold a run of consecutive values, in any order.")
        .with_fields(&[Field::CELLS])
        .with_groups(|rule, _| vec![rule.cells().to_vec()])
        .with_constraints(constraints)
        .with_marks(|rule, _| vec![Mark::thick_line(rule.cells(), 0xF0_A8_F0)]);

fn constraints(rule: &Rule, encoder: &mut Encoder<'_>) {
    let mut line = encoder.vars(rule.cells());
    line.sort_unstable();
    line.dedup();
    let length = line.len() as i64;
    // The state is the values that the run could still start at.
    let starts = mask::range(1, encoder.largest() - length + 1);
    let step = move |starts: &u64, _, value: i64| {
        Some(starts & mask::range(value - length + 1, value)).filter(|&starts| starts != 0)
    };
    let filter = move |line: &[Var], store: &mut Store| {
        let mut cases = Cases::new(line, store);
        // A run must touch every cell, and have a cell for each of its values.
        let (mut starts, all) = (starts, cases.union(0..line.len()));
        for position in 0..line.len() {
            let candidates = cases.candidates(position);
            starts &= all >> position & (0..length).fold(0, |near, by| near | candidates >> by);
        }
        for run in mask::values(starts).map(|start| ((1 << length) - 1) << start) {
            cases.admit(run, |_| run);
        }
        cases.apply_with_required(store)
    };
    let filter = (line.len() <= Combinations::LARGEST).then_some(filter);
    encoder.add(Filtered::new(Distinct::new(Automaton::new(line, starts, step, |_| true)), filter));
}
