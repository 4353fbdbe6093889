//! What some ISS text holds, at a glance.

use super::item::{Item, position};
use super::nesting::OPENERS;

/// Enough of some text to tell a puzzle from a part of one. The text need not be sound.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outline {
    pub constraints: usize,
    /// How many of them are neither a type that others nest in, nor inside one.
    pub loose: usize,
    pub has_givens: bool,
    /// How many more types it opens than it closes with an `End`.
    pub open: isize,
    /// The rows that its `Shape` gives, if it has one.
    pub size: Option<usize>,
    /// About how many cells its constraints are on.
    pub cells: usize,
    /// The size of the smallest grid that has all those cells.
    pub reach: usize,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        for item in text.split('.').skip(1).map(|item| Item::new(item.trim())) {
            outline.constraints += 1;
            outline.loose += usize::from(outline.open <= 0 && !OPENERS.contains(&item.name));
            match item.name {
                "" | "Given" => {
                    let is_on_grid = |text: &&str| text.starts_with(['R', 'r']);
                    outline.has_givens |=
                        outline.open <= 0 && item.arguments.iter().any(is_on_grid);
                }
                "End" => outline.open -= 1,
                name if OPENERS.contains(&name) => outline.open += 1,
                "Shape" => {
                    let rows = item.argument(0).split('x').next().unwrap_or_default();
                    outline.size = Some(rows.parse().unwrap_or_default());
                }
                "Jigsaw" => outline.cells += item.arguments.last().map_or(0, |layout| layout.len()),
                "LittleKiller" | "Quad" | "Sandwich" | "Skyscraper" | "XSum" => outline.cells += 4,
                _ => {}
            }
            for cell in item.arguments.iter().filter_map(|text| position(text.split('_').next()?)) {
                outline.cells += 1;
                outline.reach = outline.reach.max(cell.row.max(cell.column) + 1);
            }
        }
        outline
    }

    pub fn is_bare_shape(self) -> bool {
        self.constraints == 1 && self.size.is_some()
    }

    pub fn merge(&mut self, other: Self) {
        self.constraints += other.constraints;
        self.loose += if self.open <= 0 { other.loose } else { 0 };
        self.has_givens |= other.has_givens && self.open <= 0;
        self.open += other.open;
        self.size = self.size.or(other.size);
        self.cells += other.cells;
        self.reach = self.reach.max(other.reach);
    }
}
