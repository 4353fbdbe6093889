//! What the readers of variants share: a puzzle in the making, and its pieces.

use arcwise_sudoku::{About, Argument, Cell, Puzzle, Rule, Rules, Shape};

const MOST_WARNINGS: usize = 10;

/// A puzzle with any doubts about it, or why it cannot be read.
pub(crate) type Reading = Result<(Puzzle, Vec<String>), String>;

/// A puzzle that a reader is putting together. Errors are messages for the user.
pub(super) struct Draft {
    pub(super) rules: Rules,
    /// A cell and the only values that it may hold.
    pub(super) clues: Vec<(Cell, Vec<i64>)>,
    pub(super) about: About,
    pub(super) warnings: Vec<String>,
    /// Where rules go while they are the parts of another.
    parts: Option<Vec<Rule>>,
}

impl Draft {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            rules: Rules::new(shape),
            clues: Vec::new(),
            about: About::default(),
            warnings: Vec::new(),
            parts: None,
        }
    }

    pub(super) fn shape(&self) -> Shape {
        self.rules.shape()
    }

    pub(super) fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) && self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        }
    }

    /// Adds the rule `name`, leaving out the fields that have no argument.
    pub(super) fn add<const N: usize>(
        &mut self,
        name: &str,
        arguments: [(&str, Option<Argument>); N],
    ) -> Result<(), String> {
        let mut rule = Rule::new(name).map_err(|error| error.to_string())?;
        for (field, argument) in arguments {
            if let Some(argument) = argument {
                rule = rule.with(field, argument);
            }
        }
        match &mut self.parts {
            Some(parts) => parts.push(rule),
            None => self.rules.add(rule).map_err(|error| error.to_string())?,
        }
        Ok(())
    }

    /// The rules that `add` adds, kept apart to be the parts of another.
    pub(super) fn collect(
        &mut self,
        add: impl FnOnce(&mut Self) -> Result<(), String>,
    ) -> Result<Vec<Rule>, String> {
        let outer = self.parts.replace(Vec::new());
        let outcome = add(self);
        outcome.map(|()| std::mem::replace(&mut self.parts, outer).unwrap_or_default())
    }

    /// Makes the rules that `add` adds a single one, if they are to be a part of another.
    pub(super) fn join(
        &mut self,
        add: impl FnOnce(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        if self.parts.is_none() {
            return add(self);
        }
        match self.collect(add)? {
            parts if parts.len() == 1 => self.parts.get_or_insert_default().extend(parts),
            parts => self.add("all", [("rules", Some(Argument::Rules(parts)))])?,
        }
        Ok(())
    }

    /// Allows only `values` in a cell, or in a variable beside the grid.
    pub(super) fn add_clue(&mut self, cell: Cell, values: Vec<i64>) -> Result<(), String> {
        if self.parts.is_none() && self.shape().contains(cell) {
            self.clues.push((cell, values));
            return Ok(());
        }
        match values[..] {
            [] => self.add("any", [("rules", Some(Argument::Rules(Vec::new())))]),
            _ => {
                let values = ("values", Some(Argument::Numbers(values)));
                self.add("allowed", [cells_argument("cells", &[cell]), values])
            }
        }
    }

    pub(super) fn add_on(&mut self, name: &str, cells: &[Cell]) -> Result<(), String> {
        self.add(name, [cells_argument("cells", cells)])
    }

    /// Adds a rule that takes cells and a number.
    pub(super) fn add_numbered(
        &mut self,
        name: &str,
        cells: &[Cell],
        field: &str,
        number: Option<i64>,
    ) -> Result<(), String> {
        self.add(name, [cells_argument("cells", cells), (field, number.map(Argument::Number))])
    }

    pub(super) fn add_arrow(&mut self, circle: &[Cell], line: &[Cell]) -> Result<(), String> {
        // The digits are read from the top left, whatever order they were drawn in.
        let mut circle = circle.to_vec();
        circle.sort_unstable();
        self.add("arrow", [cells_argument("circle", &circle), cells_argument("cells", line)])
    }

    /// Replaces the boxes. Cells that are in none of `regions` have no region.
    pub(super) fn add_layout(&mut self, regions: &[Vec<Cell>]) -> Result<(), String> {
        let shape = self.shape();
        let mut layout = vec!['.'; shape.cell_count()];
        let labels = ('A'..='Z').chain('a'..='z').chain('\u{100}'..);
        for (region, label) in regions.iter().zip(labels) {
            region.iter().for_each(|&cell| layout[shape.var(cell).index()] = label);
        }
        let rows: Vec<String> = layout.chunks(shape.columns()).map(String::from_iter).collect();
        match regions {
            [] => self.add("no-boxes", []),
            _ => self.add("jigsaw", [("layout", Some(Argument::Text(rows.join(" "))))]),
        }
    }

    /// Makes `regions` the only ones, unless they are the boxes that the grid has.
    pub(super) fn set_regions(&mut self, mut regions: Vec<Vec<Cell>>) -> Result<(), String> {
        regions.iter_mut().for_each(|cells| cells.sort_unstable());
        regions.sort_unstable();
        if regions == self.rules.regions() { Ok(()) } else { self.add_layout(&regions) }
    }

    /// Says that these kinds of drawing, if there are any, were not read.
    pub(super) fn warn_of_drawings(&mut self, kinds: &[&str]) {
        if !kinds.is_empty() {
            let kinds = kinds.join(", ");
            self.warnings
                .push(format!("drawings ({kinds}) were left out, and may stand for a rule"));
        }
    }

    pub(super) fn finish(self) -> Reading {
        let shape = self.shape();
        let mut cells = vec![0; shape.cell_count()];
        let mut pencilmarks = Vec::new();
        for (cell, values) in self.clues {
            let values: Vec<_> = values.into_iter().map(|value| shape.held(value)).collect();
            let given = &mut cells[shape.var(cell).index()];
            match values[..] {
                [value @ 1..=255] if *given == 0 => *given = value as u8,
                _ => pencilmarks.push((cell, values)),
            }
        }
        let mut puzzle = Puzzle::new(self.rules, cells).map_err(|error| error.to_string())?;
        for (cell, values) in pencilmarks {
            let values = arcwise_core::Domain::from_iter(values);
            puzzle.restrict(cell, values).map_err(|error| error.to_string())?;
        }
        Ok((puzzle.with_about(self.about), self.warnings))
    }
}

pub(super) fn cells_argument<'a>(field: &'a str, cells: &[Cell]) -> (&'a str, Option<Argument>) {
    (field, Some(Argument::Cells(cells.to_vec())))
}

/// The cells from `first` to the edge of the grid, by steps down and to the right.
pub(super) fn ray(shape: Shape, first: Cell, step: (isize, isize)) -> Vec<Cell> {
    std::iter::successors(Some(first), |&cell| shape.step(cell, step)).collect()
}

/// The sets of cells that have the same label, in the order of their first cells.
pub(super) fn sets_by_label<Label: PartialEq>(
    labelled: impl IntoIterator<Item = (Label, Cell)>,
) -> Vec<Vec<Cell>> {
    let mut sets: Vec<(Label, Vec<Cell>)> = Vec::new();
    for (label, cell) in labelled {
        match sets.iter_mut().find(|set| set.0 == label) {
            Some((_, cells)) => cells.push(cell),
            None => sets.push((label, vec![cell])),
        }
    }
    sets.into_iter().map(|(_, cells)| cells).collect()
}

/// The value of a digit of base 64, whose last two digits are `extra`.
pub(super) fn base_64_digit(digit: u8, extra: [u8; 2]) -> Option<u8> {
    let mut digits = (b'A'..=b'Z').chain(b'a'..=b'z').chain(b'0'..=b'9').chain(extra);
    digits.position(|each| each == digit).map(|value| value as u8)
}

/// The start of `text`, for a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
