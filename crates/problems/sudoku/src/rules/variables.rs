//! The variables beside the grid, and where any cell is in the model.

use crate::{Cell, Rules};
use arcwise_core::{Domain, Var};

/// Variables that one rule declares. They lie in rows, as the cells of the grid do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layer {
    pub(crate) first: Cell,
    pub(crate) count: usize,
    pub(crate) columns: usize,
    /// How many values each has.
    pub(crate) size: usize,
}

impl Layer {
    fn place(self, cell: Cell) -> Option<usize> {
        let place = match (self.first.is_extra(), cell.region_owner()) {
            (true, _) => Some(cell.column).filter(|_| cell.row == self.first.row),
            (false, owner) => {
                let inside = owner.filter(|_| self.first.region_owner().is_some());
                let inside = inside.or((self.first == Cell::new(0, 0)).then_some(cell));
                let inside = inside.filter(|it| it.column < self.columns && it.row < self.count);
                inside.map(|it| it.row * self.columns + it.column)
            }
        };
        place.filter(|&place| place < self.count)
    }

    fn cell(self, place: usize) -> Cell {
        let inside = Cell::new(place / self.columns, place % self.columns);
        match self.first {
            first if first.is_extra() => Cell { column: place, ..first },
            first if first.region_owner().is_some() => inside.region(),
            _ => inside,
        }
    }
}

impl Rules {
    /// The number of cells and of extra variables, which follow the cells in the model.
    pub fn variable_count(&self) -> usize {
        self.layers().map(|(_, layer)| layer.count).sum()
    }

    /// The variable of a cell, or of an [extra variable](Cell::extra), if there is such a one.
    pub fn find_var(&self, cell: Cell) -> Option<Var> {
        self.layers().find_map(|(start, layer)| Some(Var::new(start + layer.place(cell)?)))
    }

    /// The variable of a cell that is known to have one, as those of an added rule are.
    #[doc(hidden)]
    pub fn var(&self, cell: Cell) -> Var {
        self.find_var(cell).unwrap_or(Var::new(self.variable_count()))
    }

    /// The cell, or the extra variable, that a variable of the model stands for.
    pub fn cell(&self, var: Var) -> Cell {
        let within = |(start, layer): (usize, Layer)| {
            let place = var.index().checked_sub(start).filter(|&place| place < layer.count)?;
            Some(layer.cell(place))
        };
        self.layers().find_map(within).unwrap_or_else(|| self.shape.cell(var))
    }

    /// As [`Shape::step`](crate::Shape::step), but also among extra variables.
    #[doc(hidden)]
    pub fn step(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (layer, row, column) = self.position(cell)?;
        let column = column.checked_add_signed(right).filter(|&it| it < layer.columns)?;
        let place = row.checked_add_signed(down)? * layer.columns + column;
        (place < layer.count).then(|| layer.cell(place))
    }

    /// As [`Shape::neighbours`](crate::Shape::neighbours), but also among extra variables.
    #[doc(hidden)]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// The cells of the grid if `cell` is one, or else the variables that were declared with it.
    #[doc(hidden)]
    pub fn cells_beside(&self, cell: Cell) -> Vec<Cell> {
        let layer = self.position(cell).map(|position| position.0);
        layer.iter().flat_map(|layer| (0..layer.count).map(|place| layer.cell(place))).collect()
    }

    /// The step between two cells that were declared together.
    pub(crate) fn step_between(&self, from: Cell, to: Cell) -> Option<(isize, isize)> {
        let (from, to) = self.position(from).zip(self.position(to))?;
        let gap = |from: usize, to: usize| to as isize - from as isize;
        (from.0 == to.0).then(|| (gap(from.1, to.1), gap(from.2, to.2)))
    }

    /// How many values the widest of `cells` has, and no fewer than a cell of the grid.
    pub(crate) fn size_among(&self, cells: impl IntoIterator<Item = Cell>) -> usize {
        cells.into_iter().map(|cell| self.size_of(cell)).fold(self.shape.size(), usize::max)
    }

    /// How many values `cell` has.
    pub(crate) fn size_of(&self, cell: Cell) -> usize {
        self.position(cell).map_or(0, |position| position.0.size)
    }

    /// The domain of each variable of the model.
    pub(crate) fn domains(&self) -> impl Iterator<Item = Domain> {
        let each = |layer: Layer| std::iter::repeat_n((1..=layer.size as i64).into(), layer.count);
        self.layers().flat_map(move |(_, layer)| each(layer))
    }

    fn position(&self, cell: Cell) -> Option<(Layer, usize, usize)> {
        self.layers().find_map(|(_, layer)| {
            let place = layer.place(cell)?;
            Some((layer, place / layer.columns, place % layer.columns))
        })
    }

    /// The grid and then the others, each with the number of its first variable.
    fn layers(&self) -> impl Iterator<Item = (usize, Layer)> {
        let (count, columns, size) =
            (self.shape.cell_count(), self.shape.columns(), self.shape.size());
        let grid = Layer { first: Cell::new(0, 0), count, columns, size };
        let all = std::iter::once(grid).chain(self.extras.iter().copied());
        all.scan(0, |start, layer| Some((std::mem::replace(start, *start + layer.count), layer)))
    }
}
