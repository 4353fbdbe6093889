//! The text of Interactive Sudoku Solver: `.Type~argument~cell…`, over and over.

mod item;
mod link;
mod outline;
mod types;

use super::draft::{Draft, Reading, excerpt, sets_by_label};
use arcwise_sudoku::Shape;
use item::Item;
pub(crate) use link::is_link;
pub(crate) use outline::Outline;

/// Whether `line` starts a puzzle of this form. A line of a grid may start with a dot too.
pub(crate) fn looks_like(line: &str) -> bool {
    let Some(rest) = line.trim().strip_prefix('.') else { return false };
    let is_type = |name: &str| {
        let mut letters = name.trim().chars();
        letters.next().is_some_and(|first| first.is_ascii_uppercase())
            && letters.by_ref().take(1).any(|second| second.is_ascii_lowercase())
            && letters.all(|letter| letter.is_ascii_alphabetic())
    };
    rest.contains('~') || rest.split('.').all(is_type)
}

/// Whether `line` is the rest of a constraint that was begun on the line before.
pub(crate) fn is_tail(line: &str) -> bool {
    let is_part = |symbol: char| symbol.is_ascii_alphanumeric() || "~._-=%".contains(symbol);
    let is_cell = || item::position(line.split('_').next().unwrap_or_default()).is_some();
    line.chars().all(is_part)
        && line.contains(char::is_alphanumeric)
        && (line.contains('~') || is_cell())
}

/// Reads the puzzle in a link.
pub(crate) fn read_link(link: &str) -> Reading {
    read(&link::open(link)?)
}

/// Reads one puzzle.
pub(crate) fn read(text: &str) -> Reading {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let text: String = lines.flat_map(str::split_whitespace).collect();
    let text = text.strip_prefix('.').ok_or("a constraint starts with a dot")?;
    let items: Vec<Item<'_>> = text.split('.').map(Item::new).collect();
    let named = |name: &'static str| items.iter().filter(move |item| item.name == name);

    let mut shapes = named("Shape").map(|item| shape(item).map_err(|cause| item.error(&cause)));
    let shape = shapes.next().unwrap_or(Ok(Shape::CLASSIC))?;
    for other in shapes {
        if other? != shape {
            return Err("two different Shapes".to_owned());
        }
    }
    let mut draft = Draft::new(shape);
    let mut has_regions = named("NoBoxes").next().is_none() && shape.box_rows() > 1;
    for item in named("Jigsaw") {
        jigsaw(item, has_regions, &mut draft).map_err(|cause| item.error(&cause))?;
        has_regions = true;
    }
    if !has_regions && shape.box_rows() > 1 {
        draft.add_layout(&[])?;
    }
    for item in &items {
        types::add(item, &mut draft).map_err(|cause| item.error(&cause))?;
    }
    if named("RegionSumLine").next().is_some() && draft.rules.regions().is_empty() {
        draft.warn("a RegionSumLine says nothing in a grid with no boxes or regions".to_owned());
    }
    draft.finish()
}

/// `Shape~9x9`, with perhaps the values (`9` or `1-9`) and the type of grid after it.
fn shape(item: &Item<'_>) -> Result<Shape, String> {
    let sides = item.argument(0).split_once('x').filter(|(rows, columns)| rows == columns);
    let size = sides.and_then(|(rows, _)| rows.parse::<usize>().ok());
    let size = size.ok_or("only square grids, such as 9x9, are supported")?;
    let values = item.argument(1);
    if !values.is_empty() && values.strip_prefix("1-").unwrap_or(values) != size.to_string() {
        return Err(format!("only the values 1 to {size} are supported, not {}", excerpt(values)));
    }
    if !matches!(item.argument(2), "" | "Sudoku") {
        return Err(format!("the type of grid {} is not supported", excerpt(item.argument(2))));
    }
    Shape::new(size).map_err(|error| error.to_string())
}

/// The regions come on top of any that the grid has. The cells of one label may be the rest of
/// the grid, and no region.
fn jigsaw(item: &Item<'_>, has_regions: bool, draft: &mut Draft) -> Result<(), String> {
    let (shape, layout) = (draft.shape(), item.arguments.last().copied().unwrap_or_default());
    let count = layout.chars().count();
    if count != shape.cell_count() {
        return Err(format!("the layout has {count} cells, and the grid {}", shape.cell_count()));
    }
    let sets = sets_by_label(layout.chars().zip(shape.cells()));
    let (regions, others): (Vec<_>, Vec<_>) =
        sets.into_iter().partition(|cells| cells.len() == shape.size());
    if let [_, second, ..] = &others[..] {
        return Err(format!("the region at {} has {} cells", second[0], second.len()));
    }
    if has_regions {
        return regions.iter().try_for_each(|cells| draft.add_on("extra-region", cells));
    }
    draft.add_layout(&regions)
}
