//! Values that must appear among some cells, usually the four around a corner.

use crate::constraints::{Decomposed, flags};
use crate::drawing::{INK, Mark, WHITE};
use crate::rules::Encoder;
use crate::{Field, FieldType, Rule, RuleKind};
use arcwise_core::{Automaton, Linear, Relation, Rewriter, Var};

/// The diagram has a state for each subset of the values.
const MOST_VALUES: usize = 9;

pub(super) static QUADRUPLE: RuleKind = RuleKind::new(
    "quadruple",
    "The cells hold each of `values`, at least as often as it is listed.",
)
.with_fields(&[Field::CELLS, Field::new("values", FieldType::Numbers).at_least(1)])
.with_check(|rule, _| match rule.numbers("values").len() {
    ..=MOST_VALUES => Ok(()),
    count => Err(format!("`values` has {count} entries, and {MOST_VALUES} is the most")),
})
.with_constraints(constraints)
.with_marks(|rule, _| {
    let label = rule.numbers("values").iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
    vec![Mark::dot(rule.cells(), 0.52, [WHITE, INK], label)]
});

fn constraints(rule: &Rule, encoder: &mut Encoder<'_>) {
    let (values, length) = (rule.numbers("values").to_vec(), rule.cells().len());
    // The state has a bit for each entry of `values` that is still to be found.
    let all = (1 << values.len()) - 1;
    let step = move |&missing: &u16, position: usize, value: i64| {
        let found = (0..values.len()).find(|&at| missing >> at & 1 == 1 && values[at] == value);
        let missing = found.map_or(missing, |at| missing ^ 1 << at);
        ((missing.count_ones() as usize) < length - position).then_some(missing)
    };
    let machine = Automaton::new(encoder.vars(rule.cells()), all, step, |_| true);
    let mut sorted = rule.numbers("values").to_vec();
    sorted.sort_unstable();
    encoder.add(Decomposed::new(machine, length, move |cells, to| as_sums(cells, &sorted, to)));
}

/// A count for each of `values`, which ascend.
fn as_sums(cells: &[Var], values: &[i64], rewriter: &mut Rewriter) {
    for same in values.chunk_by(i64::eq) {
        let holders = flags(cells, same[0], rewriter);
        rewriter.add(Linear::sum(holders, Relation::AtLeast, same.len() as i64));
    }
}
