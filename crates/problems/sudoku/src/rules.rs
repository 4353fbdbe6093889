//! The rules of a grid, and their model.

use crate::{Cell, Shape};
use arcwise_core::{AllDifferent, Model};

/// A rule that is unknown, or does not fit the grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rule {0:?}")]
pub struct RuleError(String);

/// A shape and the rules that hold on it. Rows and columns always hold each value once.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    shape: Shape,
    diagonal: bool,
}

impl Rules {
    /// Rows, columns and boxes.
    pub fn new(shape: Shape) -> Self {
        Self { shape, diagonal: false }
    }

    /// Adds a whole-grid rule by name, such as `diagonal`.
    pub fn add_named(&mut self, name: &str) -> Result<(), RuleError> {
        if name != "diagonal" {
            return Err(RuleError(name.to_owned()));
        }
        self.diagonal = true;
        Ok(())
    }

    /// The shape of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The model: a variable for each cell, row by row, and a named constraint for each rule.
    pub fn model(&self) -> Model {
        let (shape, size) = (self.shape, self.shape.size());
        let mut model = Model::new();
        model.variables(shape.cell_count(), 1..=size as i64);
        let mut group = |name: String, member: &dyn Fn(&Cell) -> bool| {
            let cells = shape.cells().filter(member).map(|cell| shape.var(cell));
            model.add_named(name, AllDifferent::new(cells));
        };
        for index in 0..size {
            group(format!("row {}", index + 1), &|cell| cell.row == index);
            group(format!("column {}", index + 1), &|cell| cell.column == index);
            group(format!("box {}", index + 1), &|&cell| shape.box_of(cell) == index);
        }
        if self.diagonal {
            group("diagonal".into(), &|cell| cell.row == cell.column);
            group("diagonal".into(), &|cell| cell.row + cell.column == size - 1);
        }
        model
    }
}
