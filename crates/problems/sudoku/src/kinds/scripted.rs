//! Rules whose meaning is an expression in a rule file.

use crate::drawing::Mark;
use crate::rules::Encoder;
use crate::script;
use crate::{Field, FieldType, Rule, RuleKind, Rules};

pub(super) static HOLDS: RuleKind =
    RuleKind::new("holds", "The expression `holds` is true of `x`, the values of the cells.")
        .with_fields(&[Field::CELLS, Field::new("holds", FieldType::Text)])
        .with_check(|rule, rules| {
            script::compile_holds(rule, rules).map(|compiled| rule.compiled = Some(compiled))
        })
        .with_constraints(constraints)
        .with_marks(marks);

pub(super) static EACH_PAIR: RuleKind = RuleKind::new(
    "each-pair",
    "The expression `each_pair` is true of each two consecutive values `a` and `b`.",
)
.with_fields(&[Field::CELLS.at_least(2), Field::new("each_pair", FieldType::Text)])
.with_check(|rule, rules| {
    script::compile_each_pair(rule, rules).map(|compiled| rule.compiled = Some(compiled))
})
.with_constraints(constraints)
.with_marks(marks);

pub(super) static STATE_MACHINE: RuleKind = RuleKind::new(
    "state-machine",
    "From `start`, `step` reads each `value` into the next `state`, and `accept` is true of the last.",
)
.with_fields(&[
    Field::CELLS,
    Field::new("start", FieldType::Text),
    Field::new("step", FieldType::Text),
    Field::new("accept", FieldType::Text),
])
.with_check(|rule, rules| script::compile_state_machine(rule, rules).map(|compiled| rule.compiled = Some(compiled)))
.with_constraints(constraints)
.with_marks(marks);

fn constraints(rule: &Rule, encoder: &mut Encoder<'_>) {
    if let Some(compiled) = &rule.compiled {
        compiled.encode(rule.cells(), encoder);
    }
}

fn marks(rule: &Rule, _: &Rules) -> Vec<Mark> {
    vec![Mark::custom_line(rule.cells())]
}
