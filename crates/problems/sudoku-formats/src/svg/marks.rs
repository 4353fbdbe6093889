//! Draws the marks of rules.

use super::canvas::{Canvas, INK, PAPER, Point, centre, heading, moved};
use arcwise_sudoku::drawing::{Colour, Figure, Mark};
use arcwise_sudoku::{Cell, Shape};
use std::collections::{BTreeMap, BTreeSet};

/// Marks are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Shades,
    ThickLines,
    ThinLines,
    /// What nearly fills a cell, and so hides the ends of lines.
    Bulbs,
    /// What sits on the grid's own lines, and so comes after them.
    Top,
}

pub(super) fn layer(mark: &Mark) -> Layer {
    match mark {
        Mark::Shade { .. } => Layer::Shades,
        Mark::Line { width: ..0.15, .. } => Layer::ThinLines,
        Mark::Line { width: ..0.5, .. } => Layer::ThickLines,
        Mark::Line { .. } => Layer::Bulbs,
        Mark::Badge { cells, .. } if cells.len() == 1 => Layer::Bulbs,
        _ => Layer::Top,
    }
}

/// Draws marks, and keeps the labels that fall on one place apart.
pub(super) struct Painter {
    shape: Shape,
    /// How many clues each place outside the grid has so far.
    clues: BTreeMap<[i64; 2], usize>,
    /// How many cages each cell is in so far.
    cages: BTreeMap<Cell, usize>,
}

impl Painter {
    pub(super) fn new(shape: Shape) -> Self {
        Self { shape, clues: BTreeMap::new(), cages: BTreeMap::new() }
    }

    pub(super) fn draw(&mut self, mark: &Mark, canvas: &mut Canvas) {
        match mark {
            Mark::Shade { cells, colour, .. } => {
                for &cell in cells {
                    canvas.rectangle(moved(centre(cell), [-0.5; 2], 1.0), [1.0; 2], *colour, 0.75);
                }
            }
            Mark::Line { cells, colour, width, has_head, .. } => {
                let points: Vec<Point> = cells.iter().copied().map(centre).collect();
                canvas.lines([&points], *colour, *width, false);
                if let [.., from, tip] = points[..]
                    && *has_head
                {
                    canvas.chevron(tip, heading(from, tip), 0.18, *colour);
                }
            }
            Mark::Cage { cells, label, colour, .. } => self.cage(cells, label, *colour, canvas),
            Mark::Badge { cells, figure, width, fill, edge, label, .. } => {
                let share = 1.0 / cells.len() as f64;
                let middle =
                    cells.iter().fold([0.0; 2], |sum, &cell| moved(sum, centre(cell), share));
                draw_figure(middle, *figure, width / 2.0, [*fill, *edge], canvas);
                draw_label(
                    middle,
                    label,
                    if *fill == *edge && *fill != PAPER { PAPER } else { INK },
                    canvas,
                );
            }
            Mark::Inequality { greater, smaller, .. } => {
                let (from, to) = (centre(*greater), centre(*smaller));
                let (towards, middle) =
                    (heading(from, to), moved(from, moved(to, from, -1.0), 0.5));
                canvas.circle(middle, 0.1, PAPER, PAPER);
                canvas.chevron(moved(middle, towards, 0.07), towards, 0.14, INK);
            }
            Mark::Clue { cells, label, .. } => self.clue(cells, label, canvas),
            _ => {}
        }
    }

    fn cage(&mut self, cells: &[Cell], label: &str, colour: Colour, canvas: &mut Canvas) {
        let cells: BTreeSet<Cell> = cells.iter().copied().collect();
        let counts =
            cells.iter().map(|&cell| *self.cages.entry(cell).and_modify(|n| *n += 1).or_default());
        let depth = counts.max().unwrap_or_default().min(2) as f64;
        canvas.lines(outline(&cells, self.shape, 0.08 + 0.06 * depth), colour, 0.02, true);
        if let Some(&first) = cells.first().filter(|_| !label.is_empty()) {
            let width = 0.14 * label.len() as f64 + 0.04;
            let corner = moved(centre(first), [0.3 * depth - 0.46, -0.46], 1.0);
            canvas.rectangle(corner, [width, 0.24], PAPER, 0.9);
            canvas.text(moved(corner, [width, 0.24], 0.5), label, 0.22, colour);
        }
    }

    fn clue(&mut self, cells: &[Cell], label: &str, canvas: &mut Canvas) {
        let Some(first) = cells.first().copied().map(centre) else { return };
        let step = match cells.get(1) {
            Some(&second) => moved(centre(second), first, -1.0),
            // The diagonal of one cell cuts across a corner.
            None => {
                [if first[0] < 1.0 { 1.0 } else { -1.0 }, if first[1] < 1.0 { -1.0 } else { 1.0 }]
            }
        };
        let place = moved(first, step, -1.0);
        if step[0] != 0.0 && step[1] != 0.0 {
            let tip = moved(place, step, 0.42);
            canvas.lines([[moved(place, step, 0.26), tip]], INK, 0.03, false);
            canvas.chevron(tip, heading(place, tip), 0.09, INK);
        }
        let earlier = self
            .clues
            .entry(place.map(|at| at.floor() as i64))
            .and_modify(|n| *n += 1)
            .or_default();
        let shift = [0.0, -0.34, 0.34][*earlier % 3];
        canvas.text(moved(place, [0.0, shift], 1.0), label, 0.32, INK);
    }
}

fn draw_figure(
    middle: Point,
    figure: Figure,
    radius: f64,
    [fill, edge]: [Colour; 2],
    canvas: &mut Canvas,
) {
    let corners = match figure {
        Figure::Square => [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]],
        Figure::Diamond => [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]],
        _ => return canvas.circle(middle, radius, fill, edge),
    };
    canvas.polygon(&corners.map(|corner| moved(middle, corner, radius)), fill, edge);
}

/// More than two words take two rows.
fn draw_label(middle: Point, label: &str, colour: Colour, canvas: &mut Canvas) {
    let words: Vec<&str> = label.split_whitespace().collect();
    match words.len() {
        0 => {}
        1 => canvas.text(middle, label, 0.27, colour),
        2 => canvas.text(middle, label, 0.2, colour),
        count => {
            for (row, shift) in words.chunks(count.div_ceil(2)).zip([-0.095, 0.095]) {
                canvas.text(moved(middle, [0.0, shift], 1.0), &row.join(" "), 0.19, colour);
            }
        }
    }
}

/// The edges around `cells`, each `inset` inside them.
pub(super) fn outline(cells: &BTreeSet<Cell>, shape: Shape, inset: f64) -> Vec<[Point; 2]> {
    let mut edges = Vec::new();
    for &cell in cells {
        let has = |step| shape.step(cell, step).is_some_and(|next| cells.contains(&next));
        for (down, right) in
            [(-1, 0), (0, 1), (1, 0), (0, -1)].into_iter().filter(|&side| !has(side))
        {
            let middle = moved(centre(cell), [right as f64, down as f64], 0.5 - inset);
            edges.push([(right, -down), (-right, down)].map(|along| {
                // The edge turns outwards, runs straight on, or turns inwards.
                let reach = match (has(along), has((along.0 + down, along.1 + right))) {
                    (false, _) => 0.5 - inset,
                    (true, false) => 0.5,
                    (true, true) => 0.5 + inset,
                };
                moved(middle, [along.1 as f64, along.0 as f64], reach)
            }));
        }
    }
    edges
}
