//! Variables beside the grid, and the values that they may take.

use crate::drawing::{DARK_GREY, Mark};
use crate::rules::Layer;
use crate::{Cell, Field, FieldType, Rule, RuleKind, Rules, Shape};

/// As many again as the largest grid has cells.
const MOST_VARIABLES: usize = 2 * Shape::MAX_SIZE * Shape::MAX_SIZE;

pub(super) static VARIABLES: RuleKind = RuleKind::new(
    "variables",
    "There are `count` (1) variables beside the grid, called `name` and a number. They take the \
     values of a cell, or those up to `largest`.",
)
.with_fields(&[
    Field::new("name", FieldType::Text),
    Field::number("count").at_least(1).or(|_| 1),
    Field::number("columns").at_least(1).optional(),
    Field::number("largest").at_least(0).optional(),
])
.with_variables(layer);

pub(super) static ALLOWED: RuleKind = RuleKind::new("allowed", "Each cell holds one of `values`.")
    .with_fields(&[Field::CELLS, Field::VALUES])
    .with_constraints(|rule, encoder| {
        encoder.each_cell(rule.cells(), |value| rule.numbers("values").contains(&value));
    })
    .with_marks(|rule, _| {
        let label = rule.spelled("values");
        rule.cells().iter().map(|&cell| Mark::cage(&[cell], &label, DARK_GREY)).collect()
    });

fn layer(rule: &Rule, rules: &Rules) -> Result<Layer, String> {
    let (shape, name) = (rules.shape(), rule.text("name"));
    let first = Cell::extra(name, 0).ok_or_else(|| {
        format!("`name` must be 1 to {} letters, not {name:?}", Cell::LONGEST_NAME)
    })?;
    if rules.find_var(first).is_some() {
        return Err(format!("`name` is {name:?}, as that of earlier variables"));
    }
    let count = rule.optional_number("count").unwrap_or(1) as usize;
    if rules.variable_count() + count > MOST_VARIABLES {
        return Err(format!("`count` is too large: cells and variables may be {MOST_VARIABLES}"));
    }
    let columns = rule.optional_number("columns").map_or(shape.columns(), |it| it as usize);
    let size = rule.optional_number("largest").map_or(shape.size(), |it| shape.held(it) as usize);
    if !(1..=Shape::MAX_SIZE).contains(&size) {
        let [least, most] = [1, Shape::MAX_SIZE as i64].map(|held| shape.number(held));
        return Err(format!("`largest` must be from {least} to {most}"));
    }
    Ok(Layer { first, count, columns, size })
}
