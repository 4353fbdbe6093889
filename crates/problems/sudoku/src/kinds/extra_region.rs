//! Any set of cells that differ.

use crate::drawing::Mark;
use crate::{Field, RuleKind};

pub(super) static EXTRA_REGION: RuleKind = RuleKind::new("extra-region", "The cells differ.")
    .with_fields(&[Field::CELLS])
    .with_groups(|rule, _| vec![rule.cells().to_vec()])
    .with_marks(|rule, _| vec![Mark::shade(rule.cells(), 0xE2_E2_E2)]);
