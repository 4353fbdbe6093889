//! Regions that are not given, as in chaos construction, and the clues to them.

use super::connected::sides;
use super::same_region::SameRegion;
use crate::constraints::{FoundRegions, Rewritten};
use crate::drawing::{DARK_GREY, Figure, Mark, WHITE};
use crate::rules::{Encoder, Layer};
use crate::{Cell, Field, Rule, RuleKind, Rules, Shape};
use arcwise_constraints::ValuePrecedence;
use arcwise_core::{Rewriter, Table, Var};

const SIZE: Field = Field::number("size").at_least(2).or(|it| it.rows().max(it.columns()) as i64);
const COUNTER: Field = Field::cell("counter");
const OFFSET: Field = Field::number("offset").optional();

pub(super) static FIND_REGIONS: RuleKind = RuleKind::new(
    "find-regions",
    "The grid falls into regions of `size` cells (the longer side), each in one piece and with no \
     value twice.",
)
.with_fields(&[SIZE])
.with_variables(layer)
.with_constraints(regions);

pub(super) static REGION_ARROW: RuleKind = RuleKind::new(
    "region-arrow",
    "The `counter`, plus any `offset`, is how many cells the arms reach before they leave the \
     region of their start, which counts once.",
)
.with_fields(&[COUNTER, Field::SETS.optional(), OFFSET])
.with_check(|rule, rules| {
    check(rule, rules)?;
    match rule.sets().iter().all(|arm| arm.first().is_some_and(|&it| it == rule.sets()[0][0])) {
        true => Ok(()),
        false => Err("`sets` must all start at the same cell".to_owned()),
    }
})
.with_constraints(clue)
.with_marks(|rule, rules| {
    let arms = arms(rule, rules.shape()).into_iter().filter(|arm| arm.len() > 1);
    let pointer = |arm: Vec<Cell>| Mark::Line {
        cells: arm[..2].to_vec(),
        colour: 0xD0_70_30,
        width: 0.04,
        has_head: true,
    };
    arms.map(pointer)
        .chain([Mark::bulb(counter(rule), Figure::Circle, WHITE, 0xD0_70_30)])
        .collect()
});

pub(super) static REGION_COUNT: RuleKind = RuleKind::new(
    "region-count",
    "The `counter`, plus any `offset`, is how many of the cells are in the region of the first. \
     By default they are itself and those around it.",
)
.with_fields(&[COUNTER, Field::CELLS.optional(), OFFSET])
.with_check(check)
.with_constraints(clue)
.with_marks(|rule, _| vec![Mark::bulb(counter(rule), Figure::Diamond, WHITE, DARK_GREY)]);

fn region_size(rule: &Rule, shape: Shape) -> usize {
    SIZE.number_in(rule, shape) as usize
}

fn layer(rule: &Rule, rules: &Rules) -> Result<Layer, String> {
    let (shape, first) = (rules.shape(), Cell::new(0, 0).region());
    let (count, size) = (shape.cell_count(), region_size(rule, shape));
    if rules.find_var(first).is_some() {
        return Err("a grid has one set of regions to find".to_owned());
    }
    if count % size != 0 || count / size > Shape::MAX_SIZE {
        let most = Shape::MAX_SIZE;
        return Err(format!("`size` must cut {count} cells into at most {most} equal regions"));
    }
    Ok(Layer { first, count, columns: shape.columns(), size: count / size })
}

fn regions(rule: &Rule, encoder: &mut Encoder<'_>) {
    let (shape, values) = (encoder.shape(), encoder.shape().size() as i64);
    let (cells, size): (Vec<_>, _) = (shape.cells().collect(), region_size(rule, shape));
    let labels = encoder.vars(&cells.iter().map(|cell| cell.region()).collect::<Vec<_>>());
    let (count, sides) = ((cells.len() / size) as i64, sides(&cells, encoder.rules()));
    let held = encoder.vars(&cells);
    encoder.add(FoundRegions::new([&held, &labels], sides.clone(), size, values));

    // One numbering for each way to cut the grid. Cells too far apart to share a region go first.
    let mut anchors: Vec<Cell> = Vec::new();
    for &cell in &cells {
        let steps =
            |other: &Cell| other.row.abs_diff(cell.row) + other.column.abs_diff(cell.column);
        anchors.extend(anchors.iter().all(|other| steps(other) >= size).then_some(cell));
    }
    for (label, anchor) in (1..).zip(&anchors) {
        encoder.add(Table::new([encoder.var(anchor.region())], [[label]]));
    }
    encoder.add(ValuePrecedence::new(labels.clone(), anchors.len() as i64 + 1..=count));

    let (rules, scope) = (encoder.rules().clone(), labels.clone());
    let unnumbered = move |labels: &[Var], rewriter: &mut Rewriter| {
        let mut same_region = SameRegion::new(&rules);
        for &(a, b) in &sides {
            same_region.adopt([cells[a], cells[b]], rewriter.equality_flag(labels[a], labels[b]));
        }
        rewriter.add(same_region.implied());
    };
    encoder.add_implied(Rewritten::new(scope, |_: &[i64]| true, unnumbered));
}

fn check(rule: &mut Rule, rules: &Rules) -> Result<(), String> {
    if !rules.has(FIND_REGIONS.name()) {
        return Err("it needs a `find-regions` before it".to_owned());
    }
    let listed = [rule.cells(), &rule.sets().concat()].concat();
    let cells = if listed.is_empty() { vec![counter(rule)] } else { listed };
    match cells.iter().find(|&&cell| !rules.shape().contains(cell)) {
        Some(cell) => Err(format!("{cell} is in no region")),
        None => Ok(()),
    }
}

pub(super) fn counter(rule: &Rule) -> Cell {
    rule.cell_list(COUNTER.name())[0]
}

pub(super) fn arms(rule: &Rule, shape: Shape) -> Vec<Vec<Cell>> {
    let ray =
        |step| std::iter::successors(Some(counter(rule)), |&it| shape.step(it, step)).collect();
    match rule.sets() {
        [] => [(0, -1), (0, 1), (-1, 0), (1, 0)].map(ray).into(),
        sets => sets.to_vec(),
    }
}

pub(super) fn counted(rule: &Rule, shape: Shape) -> Vec<Cell> {
    let steps = [0, -1, 1].into_iter().flat_map(|down| [0, -1, 1].map(|right| (down, right)));
    match rule.cells() {
        [] => steps.filter_map(|step| shape.step(counter(rule), step)).collect(),
        cells => cells.to_vec(),
    }
}

fn clue(rule: &Rule, encoder: &mut Encoder<'_>) {
    let holds = SameRegion::new(encoder.rules()).clue(rule);
    encoder.add(holds);
}
