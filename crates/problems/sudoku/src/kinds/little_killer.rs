//! The sum of a diagonal.

use super::outside;
use crate::drawing::Mark;
use crate::{Field, RuleKind};

pub(super) static LITTLE_KILLER: RuleKind =
    RuleKind::new("little-killer", "A diagonal adds up to `sum`. Values may repeat.")
        .with_fields(&[Field::CELLS, Field::SUM])
        .with_check(outside::check_diagonal)
        .with_constraints(|rule, encoder| encoder.sum(rule.cells(), rule.number("sum")))
        .with_marks(|rule, _| vec![Mark::clue(rule.cells(), rule.number("sum"))]);
