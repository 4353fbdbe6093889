//! The cells that have the same place in their boxes.

use crate::RuleKind;

pub(super) static DISJOINT_GROUPS: RuleKind =
    RuleKind::new("disjoint-groups", "Cells in the same place of different boxes differ.")
        .with_groups(|_, rules| {
            let (height, width) = (rules.shape().box_rows(), rules.shape().box_columns());
            rules.shape().partition(|cell| cell.row % height * width + cell.column % width)
        });
