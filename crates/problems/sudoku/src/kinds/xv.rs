//! Roman numerals between cells, and what the lack of one may say.

use super::negative::unmarked_pairs;
use crate::drawing::{Mark, WHITE};
use crate::{Field, RuleKind};

pub(super) static X: RuleKind = RuleKind::new("x", "The two cells add up to 10.")
    .with_fields(&[Field::PAIR])
    .with_constraints(|rule, encoder| encoder.sum(rule.cells(), 10))
    .with_marks(|rule, _| vec![Mark::dot(rule.cells(), 0.34, [WHITE; 2], "X".into())]);

pub(super) static V: RuleKind = RuleKind::new("v", "The two cells add up to 5.")
    .with_fields(&[Field::PAIR])
    .with_constraints(|rule, encoder| encoder.sum(rule.cells(), 5))
    .with_marks(|rule, _| vec![Mark::dot(rule.cells(), 0.34, [WHITE; 2], "V".into())]);

pub(super) static NEGATIVE_XV: RuleKind = RuleKind::new(
    "negative-xv",
    "Neighbours with no X or V between them add up to neither 10 nor 5.",
)
.with_constraints(|_, encoder| {
    let pairs = unmarked_pairs(encoder.rules(), [&X, &V]);
    encoder.each_pair(pairs, |a, b| a + b != 10 && a + b != 5);
});
