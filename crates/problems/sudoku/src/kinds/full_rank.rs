//! The rows and columns, read from both ends as numbers, in order of size.

use super::outside;
use crate::drawing::Mark;
use crate::rules::Encoder;
use crate::{Cell, Field, Rule, RuleKind, Rules, Shape};
use arcwise_constraints::{Condition, Operand, all_of, any_of, element, sum};
use arcwise_core::{Expr, Var};

/// Each value starts one line on each side of the grid.
const SIDES: i64 = 4;

pub(super) static FULL_RANK: RuleKind = RuleKind::new(
    "full-rank",
    "Of all rows and columns, read from either end as numbers, this one is number `rank` from the \
     smallest.",
)
.with_fields(&[Field::CELLS, Field::number("rank").at_least(1)])
.with_check(|rule, rules| check(rule, rules).and(outside::check_row_or_column(rule, rules)))
.with_constraints(full_rank)
.with_marks(|rule, _| vec![Mark::clue(rule.cells(), format!("#{}", rule.number("rank")))]);

pub(super) static RANK_TIES: RuleKind = RuleKind::new(
    "rank-ties",
    "A line with a rank may read the same as another. Its rank counts only the smaller ones.",
)
.with_check(check)
.into_setting();

pub(super) static NO_RANK_TIES: RuleKind =
    RuleKind::new("no-rank-ties", "No two rows or columns read the same, from either end.")
        .with_check(check)
        .with_constraints(|_, encoder| {
            let lines = lines(encoder.shape());
            // Lines from one side start differently, and the last two sides reverse the first two.
            let count = encoder.shape().rows();
            for (at, line) in lines.iter().enumerate().take(2 * count) {
                for other in &lines[(at / count + 1) * count..] {
                    encoder.add(differs(&encoder.vars(line), &encoder.vars(other)));
                }
            }
        });

fn check(_: &mut Rule, rules: &Rules) -> Result<(), String> {
    match rules.shape().is_latin() {
        true => Ok(()),
        false => Err("it needs rows and columns that hold every value".to_owned()),
    }
}

/// From the left, the top, the right and the bottom.
fn lines(shape: Shape) -> Vec<Vec<Cell>> {
    let forwards = [shape.partition(|it| it.row), shape.partition(|it| it.column)].concat();
    let backwards = forwards.iter().map(|line| line.iter().rev().copied().collect());
    forwards.iter().cloned().chain(backwards).collect()
}

fn differs(a: &[Var], b: &[Var]) -> Condition {
    any_of(a.iter().zip(b).map(|(a, b)| a.differs_from(b)))
}

fn full_rank(rule: &Rule, encoder: &mut Encoder<'_>) {
    let (smaller, line) = (rule.number("rank") - 1, encoder.vars(rule.cells()));
    let (first, may_tie) = (smaller / SIDES + 1, encoder.rules().has(RANK_TIES.name()));
    let (mut parts, mut lesser) = (vec![line[0].equals(first)], Vec::new());
    let all = lines(encoder.shape());
    for side in all.chunks(line.len()).filter(|side| !side.iter().any(|it| it == rule.cells())) {
        // Only the line of this side that starts alike needs comparing.
        let side: Vec<_> = side.iter().map(|other| encoder.vars(other)).collect();
        let starts_alike: Vec<_> = side.iter().map(|other| other[0].equals(first)).collect();
        let place = sum((0..).zip(&starts_alike).map(|(at, it)| Expr::from(it.clone()) * at));
        parts.extend((0..).zip(starts_alike).map(|(at, it)| place.equals(at).equals(it)));
        let (mut is_less, mut is_tied) = (any_of([]), all_of([]));
        for at in (1..line.len()).rev() {
            let other = element(side.iter().map(|other| other[at]), &place);
            let is_same = other.equals(line[at]);
            is_less = other.less_than(line[at]).or(is_same.clone().and(is_less));
            is_tied = is_same.and(is_tied);
        }
        lesser.push(is_less);
        parts.extend((!may_tie).then_some(!is_tied));
    }
    parts.push(sum(lesser).equals(smaller % SIDES));
    encoder.add(all_of(parts));
}
