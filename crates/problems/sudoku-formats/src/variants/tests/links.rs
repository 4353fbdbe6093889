//! Links as people paste them.

use super::expected;
use crate::variants::Reading;
use crate::variants::link::{self, looks_like};
use crate::{Chunk, Entry, ReadOptions, Reader};
use itertools::Itertools;

/// An empty 4x4 anti-king puzzle.
const COMPRESSED: &str = "N4IgzglgXgpiBcAWANCALhNAbO8SHvSEVAcwCcIATBAbWuAF9kGnGGBdZO17ljrlge07MR3NhxABDAHYYA1hGnEEaUgFcY9IA";

fn read(line: &str) -> Reading {
    assert!(looks_like(line), "{line}");
    link::read(line).into_iter().exactly_one().unwrap()
}

/// The same puzzle from SudokuMaker.
fn sudokumaker() -> String {
    let regions = "[0,0,1,1,0,0,1,1,2,2,3,3,2,2,3,3]";
    lz_str::compress_to_encoded_uri_component(&format!(
        r#"{{"formatVersion":"1.5.0","puzzle":{{"name":"~?~ ÿÿ ✓","size":4,"cells":[],
        "constraints":[{{"type":1,"regions":{regions}}},{{"type":12}}]}}}}"#
    ))
}

#[test]
fn every_kind_of_link_opens() {
    let escaped = COMPRESSED.replace('+', "%2B").replace('/', "%2f");
    let maker = sudokumaker();
    assert!(maker.contains('+') && maker.contains('-'), "{maker}");
    let encoded = maker.replace('+', "%2B");
    for link in [
        format!("https://www.f-puzzles.com/?load={COMPRESSED}=="),
        format!("f-puzzles.com/?load={escaped}&x=1"),
        format!("https://sudokupad.app/fpuzzles{escaped}?setting=1"),
        format!("\"https://F-Puzzles.com/?load={COMPRESSED}\",hard"),
        format!("[today](https://sudokupad.app/fpuzzles{COMPRESSED})"),
        COMPRESSED.to_owned(),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{COMPRESSED}"),
        format!("https://beta.sudokupad.app/scf?setting=1&puzzleid=fpuzzles{escaped}"),
        format!("https://sudokumaker.app/?puzzle={maker}"),
        format!("sudokumaker.app/?from=chat&puzzle={encoded}&utm_source=x#top"),
        format!("Try <https://sudokumaker.app/?puzzle={}>.", maker.replace('+', " ")),
        format!("7,Spring,sudokumaker.app/?puzzle={maker},hard"),
        format!(
            "[https://sudokumaker.app/?puzzle={maker}](https://sudokumaker.app/?puzzle={maker})"
        ),
        format!(
            "https://example.com/out?to=https%3A%2F%2Fsudokumaker.app%2F%3Fpuzzle%3D{}",
            encoded.replace('%', "%25")
        ),
        maker,
    ] {
        assert_eq!(read(&link).unwrap().0, expected(4, "rules = ['anti-king']", &[]), "{link}");
    }
}

/// For each record of `text`, its line, and how many rules it has or else `!`.
fn records(text: &str) -> String {
    let mut reader = Reader::new(std::io::Cursor::new(text.to_owned()), ReadOptions::default());
    let entries = std::iter::from_fn(|| reader.next_chunk(1).unwrap()).flat_map(Chunk::parse);
    let shown = entries.map(|entry| match entry {
        Entry::Puzzles(block) => format!("{}:{}", block.line(0), block.rules().added().len()),
        Entry::Invalid(problem) | Entry::Warning(problem) => format!("{}:!", problem.line()),
    });
    shown.format(" ").to_string()
}

#[test]
fn a_link_may_be_wrapped_over_lines() {
    let thermos = ".Thermo~R1C1~R1C2".repeat(9);
    for (link, rules) in [
        (format!("https://f-puzzles.com/?load={COMPRESSED}"), 1),
        (format!("https://sudokumaker.app/?puzzle={}", sudokumaker().replace('+', "%2B")), 1),
        (format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4{thermos}"), 9),
    ] {
        for width in 60..80 {
            let lines = link.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
            let (next, wrapped) = (lines.len() + 1, lines.format("\r\n").to_string());
            let text = format!("{wrapped}\n{link}\n");
            assert_eq!(records(&text), format!("1:{rules} {next}:{rules}"), "{text}");
        }
    }
}

#[test]
fn a_link_that_is_cut_short_takes_no_other_line() {
    let cut = format!("f-puzzles.com/?load={}", &COMPRESSED[..70]);
    assert_eq!(records(&format!("{cut}\nMonday\nABCDCDABBADCDCBA\n{COMPRESSED}")), "1:! 3:0 4:1");
}

#[test]
fn a_link_under_any_key_is_read_if_the_object_has_no_other_puzzle() {
    let (link, short) =
        (format!("https://sudokupad.app/fpuzzles{COMPRESSED}"), "sudokupad.app/abc");
    let text = format!(
        "{{\"source\": \"{short}\", \"url\": \"{link}\"}}\n{{\"url\": \"{short}\"}}\n\
         {{\"url\": \"{link}\", \"a\": \"1..4.3..2...4..1\"}}"
    );
    assert_eq!(records(&text), "1:1 2:! 3:0");
}

#[test]
fn a_link_with_no_puzzle_says_why() {
    for short in [
        "https://f-puzzles.com/?id=abc",
        "https://tinyurl.com/abc",
        "https://sudokumaker.app/",
        "https://sudokupad.app/psxczr0jpr",
        "https://sudokupad.app/sclerosis",
        "https://sudokupad.app/scfq8a1b2c",
        "https://sudokupad.app/someone/spring-time?setting=1",
    ] {
        assert!(read(short).unwrap_err().contains("holds no puzzle"), "{short}");
    }
    for length in 4..COMPRESSED.len() - 1 {
        let link = format!("f-puzzles.com/?load={}", &COMPRESSED[..length]);
        assert!(read(&link).unwrap_err().contains("cut short"), "{link}");
    }
}

#[test]
fn each_link_of_a_file_takes_one_place() {
    let (maker, old) = (sudokumaker(), format!("https://f-puzzles.com/?load={COMPRESSED}"));
    let text = format!(
        "# Made on https://sudokumaker.app\r\n{old} https://sudokumaker.app/?puzzle={maker}\r\n\
         https://sudokupad.app/abc\r\n{old},{old}\r\n{old}"
    );
    let reader = Reader::new(std::io::Cursor::new(text), ReadOptions::default());
    let titles = reader.map(|read| read.ok().map(|puzzle| puzzle.about().title.len()));
    assert_eq!(titles.collect_vec(), [Some(3), Some(12), None, Some(3), Some(3)]);
}

#[test]
fn a_link_that_expands_without_end_is_refused() {
    // One letter, then over and over the newest phrase, which is one longer each time.
    let phrases = (4..4000_usize).map(|code| (code, (code + 1).next_power_of_two().ilog2()));
    let codes = [(0, 2), (usize::from(b'a'), 8)].into_iter().chain(phrases);
    let bits: Vec<usize> =
        codes.flat_map(|(code, width)| (0..width).map(move |bit| code >> bit & 1)).collect();
    let digits: Vec<char> =
        ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
    let data = bits.chunks(6).map(|bits| digits[bits.iter().fold(0, |digit, bit| digit * 2 + bit)]);
    let message = read(&format!("f-puzzles.com/?load={}", String::from_iter(data))).unwrap_err();
    assert_eq!(message, "the link expands to more than 1 MiB");
}
