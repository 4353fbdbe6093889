//! The few shapes that every rule is drawn with, for writers of pictures.

use crate::Cell;

/// Red, green and blue, as in `0xRRGGBB`.
pub type Colour = u32;

pub(crate) const INK: Colour = 0x22_22_22;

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
    },
}

impl Mark {
    pub(crate) fn shade(cells: &[Cell], colour: Colour) -> Self {
        Self::Shade { cells: cells.to_vec(), colour }
    }

    pub(crate) fn thin_line(cells: &[Cell], colour: Colour) -> Self {
        Self::Line { cells: cells.to_vec(), colour, width: 0.05 }
    }

    /// The line of a rule that has no customary look.
    pub(crate) fn custom_line(cells: &[Cell]) -> Self {
        Self::thin_line(cells, INK)
    }
}
