//! The regions of a jigsaw, written as a label for each cell.

use crate::ReadOptions;
use crate::grid::{Grid, Mark};
use arcwise_sudoku::{Argument, Rule, Rules, Shape};
use std::sync::Arc;

pub(super) const APART: &str = "these are the regions of a jigsaw, and any givens before them were read without them: write its givens and then its regions on one line";

/// Whether a square of marks is patches of labels, perhaps with a slip in them.
///
/// In a solution no two neighbours are alike, and in a layout at least half are. Many blanks are
/// alike too, but no label is that common.
pub(super) fn is_layout(marks: &[Mark]) -> bool {
    let size = marks.len().isqrt();
    let is_label = |mark: &Mark| match mark {
        Mark::Single(label) => label.is_alphanumeric(),
        _ => mark.number().is_some_and(|number| number as usize <= size),
    };
    if !(Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&size)
        || size * size != marks.len()
        || !marks.iter().all(is_label)
    {
        return false;
    }
    let beside = marks.chunks(size).flat_map(|row| row.iter().zip(&row[1..]));
    let alike = beside.chain(marks.iter().zip(&marks[size..])).filter(|(a, b)| a == b).count();
    let count = |label: &Mark| marks.iter().filter(|mark| *mark == label).count();
    alike + size / 2 >= size * (size - 1)
        && count(&marks[0]).max(count(&Mark::Single('0'))) <= size + 1
        && marks.iter().filter(|mark| count(mark) == size).count() + 2 * size >= marks.len()
        && marks.iter().all(|mark| count(mark) <= size + 1)
}

/// The grid with `layout` in the place of its boxes.
pub(super) fn with_layout(grid: Grid, layout: &str, options: &ReadOptions) -> Result<Grid, String> {
    let count = |label: char| layout.chars().filter(|&each| each == label).count();
    if let Some(label) = layout.chars().find(|&label| count(label) != grid.size) {
        let (count, size) = (count(label), grid.size);
        return Err(format!("region {label:?} of this jigsaw has {count} cells, not {size}"));
    }
    let mut rules = Rules::new(options.shape(grid.size)?);
    Rule::new("jigsaw")
        .and_then(|rule| rules.add(rule.with("layout", Argument::Text(layout.into()))))
        .map_err(|error| error.to_string())?;
    options.add_rules(&mut rules)?;
    Ok(Grid { rules: Some(Arc::new(rules)), ..grid })
}
