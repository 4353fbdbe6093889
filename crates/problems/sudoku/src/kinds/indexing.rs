//! Cells that tell where in their house a value is.

use crate::drawing::Mark;
use crate::rules::Encoder;
use crate::{Cell, Field, Rule, RuleKind};
use arcwise_core::{Clause, Literal};

pub(super) static COLUMN_INDEX: RuleKind = RuleKind::new(
    "column-index",
    "Each cell, in column C, holds the number of the column where its row has the value C.",
)
.with_fields(&[Field::CELLS])
.with_constraints(|rule, encoder| index(rule, encoder.shape().partition(|cell| cell.row), encoder))
.with_marks(|rule, _| vec![Mark::shade(rule.cells(), 0xF8_D0_D0)]);

pub(super) static ROW_INDEX: RuleKind = RuleKind::new(
    "row-index",
    "Each cell, in row R, holds the number of the row where its column has the value R.",
)
.with_fields(&[Field::CELLS])
.with_constraints(|rule, encoder| {
    index(rule, encoder.shape().partition(|cell| cell.column), encoder)
})
.with_marks(|rule, _| vec![Mark::shade(rule.cells(), 0xC8_E4_F8)]);

pub(super) static BOX_INDEX: RuleKind = RuleKind::new(
    "box-index",
    "Each cell, in place P of its box or region, holds the place where that has the value P.",
)
.with_fields(&[Field::CELLS])
.with_constraints(|rule, encoder| index(rule, encoder.rules().regions(), encoder))
.with_marks(|rule, _| vec![Mark::shade(rule.cells(), 0xD0_F0_C8)]);

/// A cell in place P of its house holds V exactly if the cell in place V holds P.
fn index(rule: &Rule, houses: Vec<Vec<Cell>>, encoder: &mut Encoder<'_>) {
    for house in houses {
        let vars = encoder.vars(&house);
        let indexers = (1..).zip(&house).filter(|(_, cell)| rule.cells().contains(cell));
        for (place, &cell) in indexers {
            encoder.each_cell(&[cell], |value| value <= house.len() as i64);
            for (value, &target) in (1..).zip(&vars).filter(|&(value, _)| value != place) {
                let points = Literal::equals(encoder.shape().var(cell), value);
                let is_there = Literal::equals(target, place);
                encoder.add(Clause::new([!points, is_there]));
                encoder.add(Clause::new([points, !is_there]));
            }
        }
    }
}
