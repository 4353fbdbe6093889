//! A picture of a puzzle, with its rules and any solution.

mod canvas;
mod marks;

use crate::Record;
use crate::record::Board;
use arcwise_sudoku::drawing::Mark;
use arcwise_sudoku::{Rules, Shape};
use canvas::{Canvas, FAINT_INK, INK, PAPER, PEN, centre, moved};
use marks::{Layer, Painter, layer, outline};

/// Appends a whole SVG document, without a final newline.
pub(crate) fn write(out: &mut Vec<u8>, record: &Record<'_>) {
    let marks = record.puzzle.map(|board| board.rules.marks()).unwrap_or_default();
    let shape = record.puzzle.map_or(Shape::CLASSIC, |board| board.rules.shape());
    // Rules that have no look of their own are named under the grid, with the verdict.
    let names = record.puzzle.map(|board| board.rules.whole_grid_names()).unwrap_or_default();
    let caption = record.verdict.into_iter().chain(names).collect::<Vec<_>>().join(", ");
    let has_clues = marks.iter().any(|mark| matches!(mark, Mark::Clue { .. }));
    let margin = if has_clues { 1.1 } else { 0.15 } + if caption.is_empty() { 0.0 } else { 0.4 };

    let mut canvas = Canvas::new(shape.size(), margin, PAPER);
    if let Some(board) = record.puzzle {
        draw_rules(board.rules, marks, &mut canvas);
        draw_values(&board, record.solution, &mut canvas);
    }
    if !caption.is_empty() {
        let side = shape.size() as f64;
        let height = f64::min(0.28, 1.7 * side / caption.len() as f64);
        canvas.text([side / 2.0, side + margin - 0.27], &caption, height, INK);
    }
    out.extend_from_slice(canvas.finish().as_bytes());
}

fn draw_rules(rules: &Rules, mut marks: Vec<Mark>, canvas: &mut Canvas) {
    let shape = rules.shape();
    let mut painter = Painter::new(shape);
    marks.sort_by_key(layer);
    let (below, above) = marks.split_at(marks.partition_point(|mark| layer(mark) < Layer::Top));
    below.iter().for_each(|mark| painter.draw(mark, canvas));

    let side = shape.size() as f64;
    let offsets = (1..shape.size()).map(|offset| offset as f64);
    let lines = offsets.flat_map(|at| [[[0.0, at], [side, at]], [[at, 0.0], [at, side]]]);
    canvas.lines(lines, FAINT_INK, 0.017, false);
    let regions = rules.regions().into_iter().chain([shape.cells().collect()]);
    let borders = regions.flat_map(|cells| outline(&cells.into_iter().collect(), shape, 0.0));
    canvas.lines(borders, INK, 0.05, false);

    above.iter().for_each(|mark| painter.draw(mark, canvas));
}

fn draw_values(board: &Board<'_>, solution: Option<&[u8]>, canvas: &mut Canvas) {
    let size = board.size();
    let height = if board.symbols.are_numbers(size) { 0.45 } else { 0.58 };
    for (index, cell) in board.rules.shape().cells().enumerate() {
        let mut draw = |place, value, height, colour| {
            canvas.text(place, &board.symbols.text(value, size), height, colour);
        };
        match (board.givens.bytes()[index], solution.and_then(|cells| cells.get(index))) {
            (given @ 1.., _) => draw(centre(cell), given, height, INK),
            (0, Some(&value)) => draw(centre(cell), value, height, PEN),
            (0, None) => {
                // Each pencilmark has its own slot in a small square.
                let slots = (size - 1).isqrt() + 1;
                let pitch = 0.8 / slots as f64;
                for value in board.candidates(index).unwrap_or_default() {
                    let slot = usize::from(value) - 1;
                    let slot =
                        [slot % slots, slot / slots].map(|at| at as f64 - (slots - 1) as f64 / 2.0);
                    draw(moved(centre(cell), slot, pitch), value, pitch * 0.85, INK);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse_puzzle;
    use arcwise_sudoku::Cell;

    #[test]
    fn a_picture_is_well_formed_and_tells_givens_from_the_solution() {
        let puzzle = parse_puzzle(".Shape~4x4.~R1C1_1.Cage~7~R1C3~R1C4.Sandwich~5~R1").unwrap();
        let solution = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
        let mut out = Vec::new();
        write(&mut out, &Record::of(&puzzle).solved(&solution));
        let picture = String::from_utf8(out).unwrap();
        let mut reader = quick_xml::Reader::from_str(&picture);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
        assert_eq!(picture.matches(&format!("fill=\"#{PEN:06x}\"")).count(), 15);
        assert!(
            [">7</text>", ">5</text>", "stroke-dasharray"]
                .iter()
                .all(|part| picture.contains(part))
        );
    }

    #[test]
    fn the_outline_of_a_bent_cage_is_closed() {
        let cells = [Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 1)].into();
        let ends = outline(&cells, Shape::CLASSIC, 0.125).concat();
        assert_eq!(ends.len(), 16);
        assert!(ends.iter().all(|end| ends.iter().filter(|&other| other == end).count() == 2));
    }
}
