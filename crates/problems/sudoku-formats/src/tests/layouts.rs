//! Any puzzles in every layout, whole and with one row damaged: never shifted and never spliced.

use super::*;
use arcwise_sudoku::Shape;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng as Random;

/// How rows are written. Each text stands on a line of its own, unless it is empty.
#[derive(Clone, Copy, Debug)]
struct Style {
    blank: &'static str,
    between_cells: &'static str,
    between_boxes: &'static str,
    around_row: [&'static str; 2],
    between_bands: &'static str,
    header: Header,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Header {
    None,
    /// Columns and rows are numbered from 0.
    Numbers,
    /// The first row has a rule under it.
    Markdown,
}

const fn style(
    blank: &'static str,
    cells: &'static str,
    boxes: &'static str,
    bands: &'static str,
) -> Style {
    Style {
        blank,
        between_cells: cells,
        between_boxes: boxes,
        around_row: ["", ""],
        between_bands: bands,
        header: Header::None,
    }
}

const STYLES: [Style; 14] = [
    style(".", "", "", ""),
    style("0", "", "", ""),
    style("_", "", "", ""),
    style(".", "", "|", "-------------------------"),
    style(".", " ", " | ", "------+-------+------"),
    style("0", " ", "  ", " "),
    style("-", " ", " ", ""),
    style("-1", " ", " ", ""),
    style("", ",", ",", ""),
    style("0", ";", ";", ""),
    Style { around_row: ["[", "]"], ..style("nan", " ", " ", "") },
    Style {
        around_row: ["│ ", " │"], ..style("·", " ", " │ ", "├───┼───┤")
    },
    Style { header: Header::Numbers, ..style("0", ",", ",", "") },
    Style { header: Header::Markdown, around_row: ["| ", " |"], ..style(" ", " | ", " | ", "") },
];

const BETWEEN_GRIDS: [&str; 6] = ["", " ", "Next one", "# next", "=========", "No. 17"];
const BOXES: [(usize, usize); 10] =
    [(3, 3), (3, 3), (3, 3), (3, 3), (2, 2), (2, 3), (3, 2), (1, 5), (4, 2), (3, 4)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    Lost,
    Doubled,
    CellShort,
    CellExtra,
    StrayCharacter,
    WrongDigit,
}

const DAMAGES: [Damage; 6] = [
    Damage::Lost,
    Damage::Doubled,
    Damage::CellShort,
    Damage::CellExtra,
    Damage::StrayCharacter,
    Damage::WrongDigit,
];

/// Part of a solved grid, or givens that pay no heed to each other.
fn puzzle(shape: Shape, random: &mut Random) -> Vec<u8> {
    let (size, high, wide) = (shape.size(), shape.box_rows(), shape.box_columns());
    let mut labels: Vec<_> = (1..=size as u8).collect();
    labels.shuffle(random);
    let (share, clashes) =
        (*[0.04, 0.2, 0.4, 0.9].choose(random).unwrap(), random.random_bool(0.3));
    let mut value = |row: usize, column: usize| {
        let index = if clashes {
            random.random_range(0..size)
        } else {
            (row % high * wide + row / high + column) % size
        };
        if random.random_bool(share) { labels[index] } else { 0 }
    };
    let mut cells: Vec<_> = shape.cells().map(|cell| value(cell.row, cell.column)).collect();
    // Without a given in its last row and column, a sheet is also a smaller one with margins.
    cells[size * size - 1] = labels[0];
    cells[0] = cells[0].max(u8::from(size > 9));
    cells
}

fn symbol(value: u8) -> char {
    char::from_digit(value.into(), 36)
        .filter(|_| value > 0)
        .map_or('.', |digit| digit.to_ascii_uppercase())
}

impl Style {
    /// Whether a row of blanks looks like a rule or a margin.
    fn has_hollow_rows(&self) -> bool {
        ["", " ", "-", "_"].contains(&self.blank)
    }

    fn row(&self, shape: Shape, index: usize, values: &[u8], has_stray: bool) -> String {
        let cell = |&value: &u8| {
            if value == 0 { self.blank.to_owned() } else { symbol(value).to_string() }
        };
        let mut cells: Vec<_> = values.iter().map(cell).collect();
        if has_stray {
            cells[1] = "?".into();
        }
        let boxes: Vec<_> =
            cells.chunks(shape.box_columns()).map(|cells| cells.join(self.between_cells)).collect();
        let label =
            if self.header == Header::Numbers { format!("{index},") } else { String::new() };
        format!(
            "{label}{}{}{}\n",
            self.around_row[0],
            boxes.join(self.between_boxes),
            self.around_row[1]
        )
    }

    fn grid(&self, shape: Shape, cells: &[u8], damage: Option<(usize, Damage)>) -> String {
        let (size, mut text) = (shape.size(), String::new());
        if self.header == Header::Numbers {
            text.extend((0..size).map(|column| format!(",{column}")).chain(["\n".into()]));
        }
        for (index, values) in cells.chunks(size).enumerate() {
            if index > 0 && index % shape.box_rows() == 0 && !self.between_bands.is_empty() {
                text.extend([self.between_bands, "\n"]);
            }
            let row = |values: &[u8]| self.row(shape, index, values, false);
            text += &match damage.filter(|damage| damage.0 == index).map(|damage| damage.1) {
                None | Some(Damage::WrongDigit) => row(values),
                Some(Damage::Lost) => String::new(),
                Some(Damage::Doubled) => row(values).repeat(2),
                Some(Damage::CellShort) => row(&values[1..]),
                Some(Damage::CellExtra) => row(&[values, &[1]].concat()),
                Some(Damage::StrayCharacter) => self.row(shape, index, values, true),
            };
            if index == 0 && self.header == Header::Markdown {
                text += &("|:-:".repeat(size) + "|\n");
            }
        }
        text
    }
}

/// A file, and the puzzles that were written into it.
struct Sample {
    text: String,
    options: ReadOptions,
    puzzles: Vec<String>,
    /// Which puzzle is damaged, and how.
    damage: Option<(usize, Damage)>,
    are_grids_apart: bool,
    /// No row of blanks can be taken for what stands between grids.
    is_clear: bool,
}

impl Sample {
    fn new(seed: u64, is_damaged: bool) -> Self {
        let random = &mut Random::seed_from_u64(seed);
        let &(high, wide) = BOXES.choose(random).unwrap();
        let (shape, style) =
            (Shape::with_boxes(high, wide).unwrap(), STYLES.choose(random).unwrap());
        let between = BETWEEN_GRIDS.choose(random).unwrap();
        let count = *[1, 2, 3, 4, 10].choose(random).unwrap();
        let damage =
            is_damaged.then(|| (random.random_range(0..count), *DAMAGES.choose(random).unwrap()));
        let (mut text, mut puzzles) = (String::new(), Vec::new());
        for index in 0..count {
            let (mut cells, row) = (puzzle(shape, random), random.random_range(0..shape.size()));
            let damage = damage.filter(|damage| damage.0 == index).map(|damage| (row, damage.1));
            if let Some((_, Damage::WrongDigit)) = damage {
                cells[row * shape.size() + 1] = random.random_range(1..=shape.size() as u8);
            }
            // A blank first row above a damaged grid is as well a margin above a whole one.
            if is_damaged && style.has_hollow_rows() && (index == 0 || !between.is_empty()) {
                cells[2] = cells[2].max(1);
            }
            if index > 0 && !between.is_empty() {
                text.extend([between, "\n"]);
            }
            text += &style.grid(shape, &cells, damage);
            puzzles.push(cells.into_iter().map(symbol).collect());
        }
        let options = ReadOptions::default();
        let is_usual = Shape::new(shape.size()) == Ok(shape) && shape.size() != 5;
        let options =
            if is_usual && random.random_bool(0.8) { options } else { options.with_boxes(shape) };
        let is_numbered = between.ends_with(char::is_numeric);
        let is_clear = !style.has_hollow_rows() || !between.is_empty() && !is_numbered;
        let are_grids_apart = *between == "Next one"
            || is_clear && !is_numbered && !between.is_empty() && style.between_bands.is_empty();
        Self { text, options, puzzles, damage, are_grids_apart, is_clear }
    }

    /// What is wrong with its reading, if anything is.
    fn fault(&self) -> Option<String> {
        let found = read_cut(self.text.as_bytes(), &self.options, usize::MAX, 4096);
        let records: Vec<_> = found
            .iter()
            .map(|entry| &entry.1)
            .filter(|entry| !entry.starts_with("warning"))
            .collect();
        let damaged =
            self.damage.filter(|damage| damage.1 != Damage::WrongDigit).map(|damage| damage.0);
        let may_be_invalid = |index: usize, record: &str| {
            damaged.is_some_and(|at| at == index || !self.are_grids_apart)
                || !self.is_clear && record.contains("unclear")
        };
        let is_right = |(index, record): (usize, &&String)| {
            self.puzzles.get(index) == Some(record)
                || record.starts_with("invalid") && may_be_invalid(index, record)
        };
        // Where no grid can be told from the next, neither can their number.
        let is_lost =
            !self.are_grids_apart && records.iter().all(|record| record.starts_with("invalid"));
        let is_in_step = records.len() == self.puzzles.len() || is_lost && !records.is_empty();
        let is_sound = is_in_step && records.iter().enumerate().all(is_right);
        (!is_sound).then(|| format!("{:?}\n{}read as {found:?}", self.damage, self.text))
    }
}

fn check_samples(seeds: std::ops::Range<u64>, is_damaged: bool) {
    let faults: Vec<_> = seeds
        .filter_map(|seed| Some(format!("seed {seed}: {}", Sample::new(seed, is_damaged).fault()?)))
        .collect();
    assert!(faults.is_empty(), "{} faults, the first in {}", faults.len(), faults[0]);
}

#[test]
fn any_puzzles_read_back_from_every_layout() {
    check_samples(0..700, false);
}

#[test]
fn with_one_row_damaged_each_record_is_right_or_invalid() {
    check_samples(1000..2000, true);
}

#[test]
fn a_run_too_long_for_memory_reads_as_a_short_one() {
    let (shape, random) = (Shape::CLASSIC, &mut Random::seed_from_u64(1));
    let puzzles: Vec<_> = (0..3200).map(|_| puzzle(shape, random)).collect();
    let wanted: Vec<String> =
        puzzles.iter().map(|cells| cells.iter().copied().map(symbol).collect()).collect();
    let damage = |index: usize| (index == 10).then_some((4, Damage::Lost));
    let text: String = puzzles
        .iter()
        .enumerate()
        .map(|(index, cells)| STYLES[3].grid(shape, cells, damage(index)))
        .collect();
    let found = read_cut(text.as_bytes(), &ReadOptions::default(), usize::MAX, 4096);
    assert!(found.len() == wanted.len() && found[10].1.starts_with("invalid"));
    assert!((0..wanted.len()).all(|index| index == 10 || found[index].1 == wanted[index]));
    assert_eq!(found[3199].0, 3199 * 11);
}
