//! Whole inputs and what they read as. Each is read in several cuts, which must agree.

mod binary;
mod documents;
mod kept;
mod layouts;
mod lines;
mod notations;
mod properties;
mod rows;
mod series;
mod streams;
mod tables;

use crate::input::Source;
use crate::{Entry, Format, ReadOptions, Reader, Record};
use std::io::{self, Cursor, Read};

const PUZZLE: &str =
    "...26.7.168..7..9.19...45..82.1...4...46.29...5...3.28..93...74.4..5..367.3.18...";
const SOLUTION: &str =
    "435269781682571493197834562826195347374682915951743628519326874248957136763418259";
/// Its first row is blank, and its last column.
const SPARSE: &str =
    ".........68..7..9.19...45..82.1...4...46.29...5...3.2...93...7..4..5..3.7.3.18...";
const SMALL: &str = ".321..3..4..21..";

/// A stream that gives at most so many bytes a read.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let most = bytes.len().min(self.1);
        self.0.read(&mut bytes[..most])
    }
}

fn line_of(record: &Record<'_>) -> String {
    let mut out = Vec::new();
    Format::Line.write(&mut out, record).unwrap();
    String::from_utf8(out).unwrap().trim_end().to_owned()
}

/// Each entry with its line: a puzzle and any solution, or a message.
fn read_cut(bytes: &[u8], options: &ReadOptions, read: usize, chunk: usize) -> Vec<(u64, String)> {
    let source = Source::new(Trickle(Cursor::new(bytes.to_vec()), read), true);
    read_all(Reader::on(source, options.clone()), chunk)
}

fn read_all(mut reader: Reader, chunk: usize) -> Vec<(u64, String)> {
    let chunks = std::iter::from_fn(|| reader.next_chunk(chunk).transpose());
    let failure = |error| vec![(0, format!("error: {error}"))];
    chunks.flat_map(|chunk| chunk.map_or_else(failure, |chunk| described(chunk.parse()))).collect()
}

fn described(entries: Vec<Entry>) -> Vec<(u64, String)> {
    let mut found = Vec::new();
    for entry in entries {
        match entry {
            Entry::Puzzles(block) => found.extend((0..block.len()).map(|index| {
                let record = Record::new(&block, index);
                let solution = block
                    .solution(index)
                    .map(|cells| format!("={}", line_of(&record.solved(cells))));
                (block.line(index), line_of(&record) + &solution.unwrap_or_default())
            })),
            Entry::Invalid(problem) => found.push((problem.line(), format!("invalid: {problem}"))),
            Entry::Warning(problem) => found.push((problem.line(), format!("warning: {problem}"))),
        }
    }
    found
}

#[track_caller]
fn read_numbered(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<(u64, String)> {
    let bytes = bytes.as_ref();
    let whole = read_cut(bytes, options, usize::MAX, 4096);
    let cuts: &[_] = if bytes.len() < 2000 { &[(1, 1), (83, 3)] } else { &[(5003, 7)] };
    for &(read, chunk) in cuts {
        assert_eq!(read_cut(bytes, options, read, chunk), whole, "in reads of {read} bytes");
    }
    whole
}

#[track_caller]
fn read_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<String> {
    read_numbered(bytes, options).into_iter().map(|entry| entry.1).collect()
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    read_with(bytes, &ReadOptions::default())
}

/// Checks each case, where `!words` stands for a message that has those words.
#[track_caller]
fn check<const N: usize>(cases: [(String, &[&str]); N]) {
    let agrees = |(found, wanted): (&String, &&str)| match wanted.strip_prefix('!') {
        Some(words) => found.contains(": ") && found.contains(words),
        None => found == wanted,
    };
    let mut faults = String::new();
    for (text, wanted) in cases {
        let found = read(&text);
        if found.len() != wanted.len() || !found.iter().zip(wanted).all(agrees) {
            let start: String = text.chars().take(500).collect();
            faults += &format!("\n{start}\nread as {found:#?}\n");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

/// The rows of `cells`, each laid out as `pattern` with a cell in place of each `c`.
fn rows_of(cells: &str, pattern: &str, blank: &str) -> Vec<String> {
    let row = |row: &[u8]| {
        let mut cells = row.iter().map(|&cell| {
            if cell == b'.' { blank.to_owned() } else { char::from(cell).to_string() }
        });
        pattern
            .chars()
            .map(|part| if part == 'c' { cells.next().unwrap() } else { part.to_string() })
            .collect::<String>()
            + "\n"
    };
    cells.as_bytes().chunks(pattern.matches('c').count()).map(row).collect()
}

fn laid_out(cells: &str, pattern: &str, blank: &str) -> String {
    rows_of(cells, pattern, blank).concat()
}

/// The values of a solved grid of `size` rows.
fn solved_grid(size: usize) -> Vec<u8> {
    let shape = arcwise_sudoku::Shape::new(size).unwrap();
    let (high, wide) = (shape.box_rows(), shape.box_columns());
    shape
        .cells()
        .map(|cell| ((cell.row % high * wide + cell.row / high + cell.column) % size + 1) as u8)
        .collect()
}

/// A large puzzle in `symbols`, with every third cell blank.
fn large(symbols: &str) -> String {
    let cell = |(index, value): (usize, u8)| {
        if index % 3 == 1 { '.' } else { char::from(symbols.as_bytes()[usize::from(value) - 1]) }
    };
    solved_grid(symbols.len()).into_iter().enumerate().map(cell).collect()
}
