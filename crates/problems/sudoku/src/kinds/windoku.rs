//! Extra boxes, one cell apart.

use crate::drawing::Mark;
use crate::{Cell, RuleKind, Shape};

pub(super) static WINDOKU: RuleKind = RuleKind::new(
    "windoku",
    "Box-shaped windows, from r2c2 on and one cell apart, hold each value once.",
)
.with_groups(|_, rules| windows(rules.shape()))
.with_marks(|_, rules| vec![Mark::shade(&windows(rules.shape()).concat(), 0xDD_E8_F5)]);

fn windows(shape: Shape) -> Vec<Vec<Cell>> {
    let (height, width) = (shape.box_rows(), shape.box_columns());
    let starts = |length: usize| (1..shape.size() - length).step_by(length + 1);
    let window = |top: usize, left: usize| {
        (0..shape.size()).map(|at| Cell::new(top + at / width, left + at % width)).collect()
    };
    starts(height).flat_map(|top| starts(width).map(move |left| window(top, left))).collect()
}
