//! A series reads what the forms would, whatever the layout, the digits and the damage.

use super::*;
use crate::found::Found;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::io::{Seek, Write};

type Random = ChaCha8Rng;
type Cells = [u8; 81];

/// In a layout, `c` is the next cell, `s` that of the solution, `N` the record's number, and `W` a
/// word or a number.
const PACKED: &str = "ccccccccc\n";
const SPACED: &str = "c c c c c c c c c\n";
const BARRED: &str = "c c c | c c c | c c c\n";
const BOXED: &str = "| c c c | c c c | c c c |\n";
const ROWS: [&str; 12] = [
    PACKED,
    SPACED,
    BARRED,
    BOXED,
    "ccc|ccc|ccc\n",
    "ccc ccc ccc\n",
    "c,c,c,c,c,c,c,c,c\n",
    "c;c;c;c;c;c;c;c;c\n",
    "c\tc\tc\tc\tc\tc\tc\tc\tc\n",
    "[ c c c c c c c c c ]\n",
    "│ c c c │ c c c │ c c c │\n",
    "| c | c | c | c | c | c | c | c | c |\n",
];
const RULES: [&str; 7] =
    ["", "", "", "------+-------+------\n", "-----------\n", "---------\n", "\n"];
const BETWEEN: [&str; 16] = [
    "",
    "\n",
    "\n",
    "\n\n",
    "Grid N\n",
    "\nGrid N\n",
    "\nPuzzle N (W)\n\n",
    "\n# N W\n",
    "\nN\n",
    "N\n",
    "\nN\n\n",
    "=========\n",
    "-----------\n",
    ",,,,,,,,\n",
    "\nEx. N\nRating: W\n",
    "-----\nGame N\n-----\n",
];
const BLANKS: [&str; 12] = [".", ".", "0", "0", "", "", "_", "-", "*", "x", " ", "·"];
const WORDS: [&str; 8] = ["easy", "hard", "1.5", "12.0", "0", "-1", "49", "10000"];
const SCALARS: [&str; 20] = [
    "1",
    "25",
    "0.5",
    "null",
    "true",
    "1e-3",
    "1e+80",
    "01",
    "1.",
    "0.123456789012345678",
    "1234123412341234",
    "\"easy\"",
    "\"killer\"",
    "\"1..4.3..2...4..1\"",
    "\"a \\\"long\\\" title \\u00e4\"",
    "\"\\x\"",
    "\"ipuz.org\"",
    "\"it's\"",
    "[1]",
    "\"0123456789abcdef0123456789abcdef\"",
];
const KEYS: [&str; 12] = [
    "id",
    "rating",
    "clues",
    "solutions",
    "puzzle2",
    "type",
    "variant",
    "version",
    "data",
    "7",
    "size",
    "grid",
];

fn pick<'a>(random: &mut Random, list: &[&'a str]) -> &'a str {
    list.choose(random).unwrap()
}

/// A puzzle and its solution, now and then with the digits that a heuristic looks for.
fn puzzle(random: &mut Random, oddity: f64) -> (Cells, Cells) {
    let mut labels: Vec<u8> = (1..=9).collect();
    labels.shuffle(random);
    let solved = solved_grid(9);
    let mut solution: Cells = std::array::from_fn(|at| labels[usize::from(solved[at]) - 1]);
    let mut cells = solution.map(|value| if random.random_bool(0.45) { value } else { 0 });
    while random.random_bool(oddity) {
        let row = [0, 0, 8, random.random_range(0..8)].choose(random).unwrap() * 9;
        match random.random_range(0..11) {
            0 => cells[row..row + 9].fill(0),
            1 => cells[row..row + 9].copy_from_slice(&[1, 2, 3, 4, 5, 6, 7, 8, 9]),
            2 => cells[row..row + 9].copy_from_slice(&[0, 1, 2, 3, 4, 5, 6, 7, 8]),
            3 => cells[row..row + 9].copy_from_slice(&[0, 1, 0, 2, 3, 0, 0, 0, 0]),
            4 => cells[row + 1..row + 9].fill(0),
            5 => (0..9).for_each(|row| cells[row * 9] = row as u8 + 1),
            6 => cells.copy_within(9..18, 0),
            7 => cells = solution,
            8 => cells = std::array::from_fn(|at| (at / 27 * 3 + at % 9 / 3 + 1) as u8),
            9 => cells = cells.map(|value| if random.random_bool(0.15) { value } else { 0 }),
            _ => solution[row] = random.random_range(0..10),
        }
    }
    (cells, solution)
}

/// A layout, the words for its `W`, and how it writes a blank and what comes after a digit.
struct Layout(String, &'static [&'static str], &'static str, &'static str);

impl Layout {
    fn of_grids(random: &mut Random) -> Self {
        let (row, rule) = (pick(random, &ROWS), pick(random, &RULES));
        let border = if random.random_bool(0.3) { rule } else { "" };
        let grid = format!("{border}{}{border}", vec![row.repeat(3); 3].join(rule));
        let between = pick(random, &BETWEEN);
        let unit = if random.random() { grid + between } else { between.to_owned() + &grid };
        Self(unit, &WORDS, pick(random, &BLANKS), "")
    }

    fn of_fields(random: &mut Random) -> Self {
        let separator = pick(random, &[",", ",", ";", "\t", " ", ", ", "\",\""]);
        let mut fields = vec!["c"; 81];
        let packed = "s".repeat(81);
        fields.extend(match random.random_range(0..4) {
            0 => vec!["s"; 81],
            1 => vec![&packed[..]],
            _ => Vec::new(),
        });
        fields.splice(..0, random.random_bool(0.5).then_some("N"));
        let (start, end) =
            *[("", ""), ("", ""), ("", ""), ("[", "]"), ("", separator)].choose(random).unwrap();
        let line = format!("{start}{}{end}\n", fields.join(separator));
        match random.random_range(0..8) {
            0 => Self(line, &[], pick(random, &["0.0", ""]), ".0"),
            _ => Self(line, &[], pick(random, &BLANKS), ""),
        }
    }

    fn of_json(random: &mut Random) -> Self {
        let (space, kind) = (pick(random, &["", " ", "\n  "]), random.random_range(0..4));
        let list =
            |item: &str, count| format!("[{}]", vec![item; count].join(&format!(",{space}")));
        let grid = |cell: &str| match kind {
            0 => list(cell, 81),
            1 => list(&list(cell, 9), 9),
            _ => format!("\"{}\"", cell.repeat(81)),
        };
        // The key's own `c` and `s` are written as capitals, which are then made small.
        let member = |key: &str, value: &str| {
            format!("\"{}\":{space}{value}", key.replace('c', "C").replace('s', "S"))
        };
        let mut members =
            vec![member(pick(random, &["puzzle", "puzzle", "board", "p"]), &grid("c"))];
        if random.random_bool(0.1) {
            members = (0..81).map(|cell| member(&cell.to_string(), "c")).collect();
        } else if random.random() {
            members.push(member(pick(random, &["solution", "solution", "q"]), &grid("s")));
        }
        for _ in 0..random.random_range(0..3) {
            let scalar = member(pick(random, &KEYS), pick(random, &["N", "W", "W"]));
            let extra = if random.random_bool(0.2) {
                member("meta", &format!("{{{scalar}}}"))
            } else {
                scalar
            };
            members.insert(*[0, members.len()].choose(random).unwrap(), extra);
        }
        members[..].rotate_left(usize::from(random.random_bool(0.2)));
        let value =
            if random.random_bool(0.1) { grid("c") } else { format!("{{{}}}", members.join(",")) };
        let blank = pick(random, if kind < 2 { &["0", "null"] } else { &["0", "."] });
        Self(value + pick(random, &["\n", "\n", ",\n", ", ", "\n\n"]), &SCALARS, blank, "")
    }

    fn write(&self, number: u64, random: &mut Random, oddity: f64) -> String {
        let Self(layout, words, blank, suffix) = self;
        let (cells, solution) = puzzle(random, oddity);
        let (mut cells, mut solution) = (cells.into_iter(), solution.into_iter());
        let cell = |value: Option<u8>| match value.unwrap() {
            0 => (*blank).to_owned(),
            value => format!("{value}{suffix}"),
        };
        let part = |symbol: char| match symbol {
            'c' => cell(cells.next()),
            's' => cell(solution.next()),
            'N' => number.to_string(),
            'W' if random.random_bool(oddity) => pick(random, words).to_owned(),
            'W' => words[number as usize % 2].to_owned(),
            'C' | 'S' => symbol.to_lowercase().to_string(),
            _ => symbol.to_string(),
        };
        layout.chars().map(part).collect()
    }

    /// A file of `count` records, which may be damaged or have other things round them.
    fn file(&self, count: u64, random: &mut Random) -> Vec<u8> {
        let first = *[0, 0, 1, 45, 995, 99_995, 1_234_560].choose(random).unwrap();
        let oddity = *[0.0, 0.05, 0.3].choose(random).unwrap();
        let records: String =
            (first..first + count).map(|at| self.write(at, random, oddity)).collect();
        let line = format!("{PUZZLE}\n");
        let before = pick(
            random,
            &["", "", "", "", "My puzzles\n", "id,puzzle\n", "[\n", "{\"puzzles\": [", &line],
        );
        let after = pick(
            random,
            &["", "", "", "\n", "The end\n", "]\n", "[9 rows x 9 columns]\n", &line, SMALL],
        );
        let records = if random.random_bool(0.2) { records.trim_end() } else { &records };
        let text = [before, records, after].concat();
        let mut bytes = text
            .replace('\n', pick(random, &["\n", "\n", "\n", "\r\n", "\r\n", "\r"]))
            .into_bytes();
        while random.random_bool(0.3) {
            let at = random.random_range(0..bytes.len() - 20);
            let removed = *[0, 1, 1, 10, 18].choose(random).unwrap();
            bytes.splice(
                at..at + removed,
                pick(random, &["", "", "\n", "5", "a", ",", " ", "\r", "\"", "#"]).bytes(),
            );
        }
        bytes
    }
}

/// What the forms alone make of `bytes`.
fn read_without_stencils(bytes: &[u8]) -> Vec<(u64, String)> {
    let source = Source::new(Cursor::new(bytes.to_vec()), true);
    read_all(Reader::on(source, ReadOptions::default()).without_stencils(), 4096)
}

fn file_of(bytes: &[u8]) -> Source {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).and_then(|()| file.rewind()).unwrap();
    Source::of_file(file)
}

/// How many puzzles of `bytes` a series reads.
fn count_in_series(bytes: &[u8]) -> usize {
    let mut reader = Reader::on(file_of(bytes), ReadOptions::default());
    let chunks = std::iter::from_fn(|| reader.next_chunk(32).ok()?);
    let count = |found: &Found| if let Found::Puzzles(_, range) = found { range.len() } else { 0 };
    chunks.map(|chunk| chunk.findings().iter().map(count).sum::<usize>()).sum()
}

/// Checks files in the layouts that `choose` gives. A share of them has to be read in a series.
fn check_layouts(choose: fn(&mut Random) -> Layout, files: u64) {
    let files = std::env::var("SERIES_FILES").map_or(files, |it| it.parse().unwrap());
    let mut in_series = 0;
    for seed in 0..files {
        let random = &mut Random::seed_from_u64(seed);
        let count = if seed % 16 == 0 { 100 } else { 16 };
        let bytes = choose(random).file(count, random);
        let wanted = read_without_stencils(&bytes);
        let stream = Source::new(Trickle(Cursor::new(bytes.clone()), 3001), true);
        for (source, chunk) in [(file_of(&bytes), 7), (stream, random.random_range(1..20))] {
            let found = read_all(Reader::on(source, ReadOptions::default()), chunk);
            let fault = found.iter().zip(&wanted).find(|pair| pair.0 != pair.1);
            assert!(found == wanted, "seed {seed}: {fault:?}\n{}", String::from_utf8_lossy(&bytes));
        }
        in_series += u64::from(count_in_series(&bytes) > 0);
    }
    assert!(in_series * 4 > files, "only {in_series} of {files} files were read in a series");
}

#[test]
fn grids_in_a_series_read_as_they_do_alone() {
    check_layouts(Layout::of_grids, 64);
}

#[test]
fn fields_in_a_series_read_as_they_do_alone() {
    check_layouts(Layout::of_fields, 16);
}

#[test]
fn json_in_a_series_reads_as_it_does_alone() {
    check_layouts(Layout::of_json, 32);
}

#[test]
fn a_series_leaves_the_record_whose_cells_change_its_reading() {
    let grid = |cells: &str| laid_out(cells, "c,c,c,c,c,c,c,c,c", "*") + "\n";
    let array = |cells: &str| {
        format!(
            "{{\"grid\": {}}}\n",
            laid_out(cells, &format!("[c{}]", ",c".repeat(80)), ".").trim()
        )
    };
    for (usual, odd) in [
        (grid(PUZZLE), grid(&format!(".12345678{}", ".".repeat(72)))),
        (array(SOLUTION), array(PUZZLE)),
    ] {
        let text = [usual.repeat(8), odd, usual.repeat(8)].concat();
        assert_eq!(
            read_numbered(&text, &ReadOptions::default()),
            read_without_stencils(text.as_bytes())
        );
    }
}

#[test]
fn the_usual_layouts_are_read_in_a_series() {
    let ruled = |row: &str, rule: &str| vec![row.repeat(3); 3].join(rule);
    let border = "+-------+-------+-------+\n";
    let fields = |cell: &str, separator: &str| vec![cell; 81].join(separator);
    for (layout, blank) in [
        (PACKED.repeat(9), "."),
        (PACKED.repeat(9) + "\r\n", "0"),
        (format!("Grid N\n{}", PACKED.repeat(9)), "0"),
        (format!("N\n{}\n", SPACED.repeat(9)), "0"),
        (ruled(BARRED, "------+-------+------\n") + "\n", "."),
        (ruled("ccc|ccc|ccc\n", "-----------\n") + "\n", "."),
        (format!("{border}{}{border}\n", ruled(BOXED, border)), " "),
        (ROWS[6].repeat(9) + "\n", ""),
        (format!("{}\n", fields("c", ",")), ""),
        (format!("N\t{}\t{}\n", fields("c", "\t"), fields("s", "\t")), "0"),
        (
            format!(
                "{{\"id\": N, \"puzzle\": \"{}\", \"Solution\": \"{}\"}}\n",
                fields("c", ""),
                fields("s", "")
            ),
            ".",
        ),
        (format!("{{\"grid\":[{}],\"rating\":W}}\n", fields("c", ",")), "null"),
    ] {
        let (layout, random) = (Layout(layout, &SCALARS, blank, ""), &mut Random::seed_from_u64(1));
        let text: String = (99_990..100_090).map(|at| layout.write(at, random, 0.0)).collect();
        assert!(count_in_series(text.as_bytes()) >= 90, "{}", layout.0);
    }
}

#[test]
fn chunks_of_a_series_keep_their_size_and_parse_in_any_order() {
    let line = |at: usize| format!("{at},{PUZZLE}{}\n", if at % 97 == 50 { "?" } else { "" });
    let text = "\u{feff}".to_owned() + &(0..1000).map(line).collect::<String>();
    let mut reader = Reader::on(file_of(text.as_bytes()), ReadOptions::default());
    let mut chunks = Vec::new();
    for most in [1, 50, 200, 3].into_iter().cycle() {
        let Some(chunk) = reader.next_chunk(most).unwrap() else { break };
        chunks.push((chunk, most));
    }
    let parsed = chunks.into_iter().rev().map(|(chunk, most)| {
        let records = described(chunk.parse());
        assert!(records.len() <= most);
        records
    });
    let found: Vec<_> = Vec::from_iter(parsed).into_iter().rev().flatten().collect();
    assert_eq!(found, read_without_stencils(text.as_bytes()));
    assert!(found.iter().map(|record| record.0).eq(1..=1000));
}

#[test]
fn a_long_run_on_a_pipe_is_given_at_a_pause() {
    let (pipe, mut writer) = io::pipe().unwrap();
    let mut reader = Reader::new(pipe, ReadOptions::default());
    for _ in 0..2 {
        writer.write_all(laid_out(PUZZLE, "ccccccccc", ".").repeat(200).as_bytes()).unwrap();
        assert!(
            reader
                .by_ref()
                .take(200)
                .all(|puzzle| line_of(&Record::of(&puzzle.unwrap())) == PUZZLE)
        );
    }
    drop(writer);
    assert!(reader.next().is_none());
}
