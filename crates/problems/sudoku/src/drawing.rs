//! The few shapes that every rule is drawn with, and their legend, for writers of pictures.

use crate::Cell;

/// Red, green and blue, as in `0xRRGGBB`.
pub type Colour = u32;

pub(crate) const INK: Colour = 0x22_22_22;
pub(crate) const GREY: Colour = 0xCC_CC_CC;
pub(crate) const DARK_GREY: Colour = 0x88_88_88;
pub(crate) const WHITE: Colour = 0xFF_FF_FF;

/// One thing to draw. Lengths are fractions of the side of a cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mark {
    /// A tint over some cells.
    #[non_exhaustive]
    Shade {
        /// The cells.
        cells: Vec<Cell>,
        /// The tint.
        colour: Colour,
    },
    /// A line through the centres of some cells.
    #[non_exhaustive]
    Line {
        /// The cells, in order.
        cells: Vec<Cell>,
        /// Its colour.
        colour: Colour,
        /// Its width.
        width: f64,
        /// Whether it ends in an arrowhead.
        has_head: bool,
    },
    /// A dashed outline, with a label in its first corner.
    #[non_exhaustive]
    Cage {
        /// The cells inside it.
        cells: Vec<Cell>,
        /// The label.
        label: String,
        /// The colour of both.
        colour: Colour,
    },
    /// A figure in a cell, or on the point where several cells meet.
    #[non_exhaustive]
    Badge {
        /// The cells whose middle it marks.
        cells: Vec<Cell>,
        /// Its outline.
        figure: Figure,
        /// Its width.
        width: f64,
        /// The colour of its inside.
        fill: Colour,
        /// The colour of its edge.
        edge: Colour,
        /// The text in it.
        label: String,
    },
    /// A sign between two cells that points at the smaller.
    #[non_exhaustive]
    Inequality {
        /// The cell with the greater value.
        greater: Cell,
        /// The cell with the smaller value.
        smaller: Cell,
    },
    /// Text outside the grid, in front of a row, a column or a diagonal.
    #[non_exhaustive]
    Clue {
        /// The cells that it speaks of, from the edge inwards.
        cells: Vec<Cell>,
        /// The text.
        label: String,
    },
}

/// The outline of a [`Mark::Badge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// A circle.
    Circle,
    /// A square.
    Square,
    /// A square on its corner.
    Diamond,
}

/// What a reader needs, besides the marks, to tell every rule from a picture.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Legend {
    /// One for all the rules that say the same, in the order of the rules.
    pub entries: Vec<LegendEntry>,
    /// The letters to draw in the grid. Each stands in the first cell of a rule, or of its sets.
    pub tags: Vec<(Cell, String)>,
}

/// The meaning of one look.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LegendEntry {
    /// The rule in words, with its arguments. A capital letter stands for a number in its mark.
    pub text: String,
    /// Its letter, if the look alone would be ambiguous.
    pub tag: Option<String>,
    /// Its look, on the cells r1c1 and r1c2.
    pub sample: Vec<Mark>,
}

impl Mark {
    /// Its text, if it is of a kind that has any.
    pub(crate) fn label(&self) -> Option<&str> {
        match self {
            Self::Cage { label, .. } | Self::Badge { label, .. } | Self::Clue { label, .. } => {
                Some(label)
            }
            _ => None,
        }
    }

    pub(crate) fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Shade { cells, .. }
            | Self::Line { cells, .. }
            | Self::Cage { cells, .. }
            | Self::Badge { cells, .. }
            | Self::Clue { cells, .. } => cells.clone(),
            Self::Inequality { greater, smaller } => vec![*greater, *smaller],
        }
    }

    pub(crate) fn shade(cells: &[Cell], colour: Colour) -> Self {
        Self::Shade { cells: cells.to_vec(), colour }
    }

    pub(crate) fn line(cells: &[Cell], colour: Colour, width: f64) -> Self {
        Self::Line { cells: cells.to_vec(), colour, width, has_head: false }
    }

    pub(crate) fn thin_line(cells: &[Cell], colour: Colour) -> Self {
        Self::line(cells, colour, 0.05)
    }

    pub(crate) fn thick_line(cells: &[Cell], colour: Colour) -> Self {
        Self::line(cells, colour, 0.24)
    }

    /// The line of a rule that has no customary look.
    pub(crate) fn custom_line(cells: &[Cell]) -> Self {
        Self::line(cells, 0xB0_9A_7A, 0.1)
    }

    pub(crate) fn cage(cells: &[Cell], label: impl ToString, colour: Colour) -> Self {
        Self::Cage { cells: cells.to_vec(), label: label.to_string(), colour }
    }

    /// A figure that nearly fills `cell`, behind its value.
    pub(crate) fn bulb(cell: Cell, figure: Figure, fill: Colour, edge: Colour) -> Self {
        let width = if figure == Figure::Diamond { 0.9 } else { 0.74 };
        Self::Badge { cells: vec![cell], figure, width, fill, edge, label: String::new() }
    }

    /// A small circle where `cells` meet.
    pub(crate) fn dot(
        cells: &[Cell],
        width: f64,
        [fill, edge]: [Colour; 2],
        label: String,
    ) -> Self {
        Self::Badge { cells: cells.to_vec(), figure: Figure::Circle, width, fill, edge, label }
    }

    /// A thin line with a hollow figure at each end.
    pub(crate) fn dumbbell(cells: &[Cell], figure: Figure, colour: Colour) -> Vec<Self> {
        let ends = cells.first().into_iter().chain(cells.last());
        let ends = ends.map(|&end| Self::bulb(end, figure, WHITE, colour));
        std::iter::once(Self::thin_line(cells, colour)).chain(ends).collect()
    }

    pub(crate) fn clue(cells: &[Cell], label: impl ToString) -> Self {
        Self::Clue { cells: cells.to_vec(), label: label.to_string() }
    }
}
