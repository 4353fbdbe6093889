//! Lines and squares that mix groups of values, as entropic ones mix low, middle and high.

use crate::drawing::Mark;
use crate::rules::Encoder;
use crate::{Field, FieldType, Rule, RuleKind, Rules};

const GROUPS: Field = Field::new("groups", FieldType::Numbers).at_least(0);

pub(super) static GROUP_LINE: RuleKind = RuleKind::new(
    "group-line",
    "Any run of as many cells as there are groups has a value of each. `groups` is each value's \
     group, or 0.",
)
.with_fields(&[Field::CELLS, GROUPS])
.with_check(check)
.with_constraints(|rule, encoder| {
    let (line, group) = (rule.cells(), group_of(rule, encoder));
    encoder.each_cell(line, |value| group(value) > 0);
    super::cycling::cycle(line, count(rule), group, encoder);
})
.with_marks(|rule, _| vec![Mark::thick_line(rule.cells(), 0xF2_9E_9E)]);

pub(super) static GROUP_SQUARES: RuleKind = RuleKind::new(
    "group-squares",
    "Every 2x2 square has values of all groups, or of four. `groups` is each value's group, or 0.",
)
.with_fields(&[GROUPS])
.with_check(check)
.with_constraints(|rule, encoder| {
    let needed = count(rule).min(4) as u32;
    for square in encoder.shape().squares() {
        let group = group_of(rule, encoder);
        let step = move |&seen: &u64, _, value| Some(seen | 1 << group(value) & !1);
        encoder.machine(&square, 0, step, move |seen| seen.count_ones() >= needed);
    }
});

fn check(rule: &mut Rule, rules: &Rules) -> Result<(), String> {
    let (groups, size) = (rule.numbers("groups"), rules.shape().size());
    if groups.len() != size {
        return Err(format!("`groups` has {} entries for {size} values", groups.len()));
    }
    match (1..=count(rule).max(1) as i64).find(|group| !groups.contains(group)) {
        Some(group) => Err(format!("`groups` has no value in group {group}")),
        None => Ok(()),
    }
}

fn count(rule: &Rule) -> usize {
    rule.numbers("groups").iter().copied().max().unwrap_or_default() as usize
}

fn group_of(rule: &Rule, encoder: &Encoder<'_>) -> impl Fn(i64) -> i64 + Send + Sync + use<> {
    let (groups, shape) = (rule.numbers("groups").to_vec(), encoder.shape());
    move |value| groups.get(shape.held(value) as usize - 1).copied().unwrap_or_default()
}
