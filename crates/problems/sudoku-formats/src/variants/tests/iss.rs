//! Interactive Sudoku Solver's text.

use super::expected;
use crate::variants::iss::{looks_like, read};
use crate::{Chunk, Entry, ReadOptions, Reader, parse_puzzle};
use std::io::{Cursor, Write};

#[test]
fn each_form_of_argument_becomes_its_rule() {
    let cases: &[(&str, &[&str])] = &[
        (".Cage~0~R1C1~r1c2", &["'killer-cage', cells = ['r1c1-r1c2']"]),
        (".Sum~3_=_2_-1~R1C1~R1C2", &["'sum', cells = ['r1c1-r1c2'], sum = 3, weights = [2, -1]"]),
        (".Whisper~R1C1~R1C2", &["'whisper', cells = ['r1c1-r1c2'], difference = 5"]),
        (".Lockout~0~R1C1~R1C2", &["'lockout', cells = ['r1c1-r1c2'], difference = 1"]),
        (".PillArrow~2~R1C2~R1C1~R2C2", &["'arrow', circle = ['r1c1-r1c2'], cells = ['r2c2']"]),
        (".Skyscraper~C4~~3", &["'skyscraper', cells = ['r9c4-r1c4'], visible = 3"]),
        (".Sandwich~0~R2", &["'sandwich', cells = ['r2c1-r2c9'], sum = 0"]),
        (".Quad~R8C8~1~1", &["'quadruple', cells = ['r8c8-r8c9', 'r9c8-r9c9'], values = [1, 1]"]),
        (".SameValues~2~R1C1~R2C4", &["'clone', sets = [['r1c1'], ['r2c4']]"]),
        (".EqualSum~R1C1~-~R2C4~R2C5", &["'equal-sums', sets = [['r1c1'], ['r2c4-r2c5']]"]),
        (".SumLine~5~R1C1~R1C2~LOOP", &["'sum-loop', cells = ['r1c1-r1c2'], sum = 5"]),
        (".Regex~MQ==~R1C1", &["'regex', cells = ['r1c1'], pattern = '1'"]),
        (".Regex~MSs_~R1C1", &["'regex', cells = ['r1c1'], pattern = '1+{0,1}'"]),
        (
            ".Or.FullRank~R1~1~2.X~R1C1~R1C2~R1C3.End",
            &["'any', rules = [{ type = 'all', rules = [\
               { type = 'full-rank', cells = ['r1c1-r1c9'], rank = 1 }, \
               { type = 'full-rank', cells = ['r1c9-r1c1'], rank = 2 }] }, { type = 'all', rules = [\
               { type = 'x', cells = ['r1c1-r1c2'] }, { type = 'x', cells = ['r1c2-r1c3'] }] }]"],
        ),
        (
            ".Replicate~F~VA2.~VA2_1.End.Var~A~label~2x3",
            &[
                "'variables', name = 'a', count = 6, columns = 3",
                "'repeat', origin = ['$a2'], at = ['$a2', '$a4'], \
                 rules = [{ type = 'allowed', cells = ['$a2'], values = [1] }]",
            ],
        ),
        (
            ".ChaosCount~R1C1~1~CC1~CC11.ChaosConstruction",
            &[
                "'find-regions'",
                "'region-count', counter = ['r1c1'], cells = ['r1c1', 'r2c2'], offset = 1",
            ],
        ),
        (".And.Indexing~R~R1C1.End", &["'row-index', cells = ['r1c1']"]),
        (
            ".GreaterThan~R2C2~R5C5~R1C2~R2C1",
            &[
                "'greater-than', cells = ['r2c2', 'r1c2']",
                "'greater-than', cells = ['r2c2', 'r2c1']",
            ],
        ),
    ];
    for (text, constraints) in cases {
        assert_eq!(read(text).unwrap().0, expected(9, "", constraints), "{text}");
    }
}

#[test]
fn a_little_killer_takes_its_direction_from_its_edge() {
    for run in ["r1c1-r9c9", "r1c9-r9c1", "r1c3-r3c1", "r7c1-r9c3", "r9c7-r7c9", "r3c9-r1c7"] {
        let rule = format!("'little-killer', sum = 9, cells = ['{run}']");
        assert_eq!(
            read(&format!(".LittleKiller~9~{}", &run[..4])).unwrap().0,
            expected(9, "", &[&rule])
        );
    }
}

#[test]
fn a_cell_counts_in_base_17_and_a_line_in_decimal() {
    let puzzle = read(".XSum~C12~5~.~RgCa_16_2.Diagonal~1.Shape~16x16").unwrap().0;
    let keys = "rules = ['diagonal-up']\ncandidates.r16c10 = [2, 16]";
    assert_eq!(puzzle, expected(16, keys, &["'x-sum', cells = ['r1c12-r16c12'], sum = 5"]));
}

#[test]
fn jigsaw_regions_replace_the_boxes_only_if_those_are_taken_away() {
    let text = ".Shape~4x4.Jigsaw~0001011111111111";
    let region = "'extra-region', cells = ['r1c1-r1c3', 'r2c1']";
    assert_eq!(read(text).unwrap().0, expected(4, "", &[region]));
    let jigsaw = "'jigsaw', layout = 'AAA. A... .... ....'";
    assert_eq!(read(&format!("{text}.NoBoxes")).unwrap().0, expected(4, "", &[jigsaw]));
}

#[cfg(feature = "scripting")]
#[test]
fn a_table_of_pairs_becomes_an_expression() {
    let rule = "'each-pair', cells = ['r1c1-r1c3'], each_pair = 'b in [[1, 2, 3, 4], [2, 3, 4], [3, 4], [4]][a - 1]'";
    let puzzle = read(".Shape~4x4.Pair~vzI~_slow~R1C1~R1C2~R1C3").unwrap().0;
    assert_eq!(puzzle, expected(4, "", &[rule]));
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    for (text, part) in [
        (".Cage~3~R1C1~R1C2.Picnic~3~R1C1", "\"Picnic\" is not supported"),
        (".Or.Thermo~R1C1~R1C2", "the .End is missing"),
        (".Or.NoBoxes.End", "cannot be within Or"),
        (".StrictXV.Or.X~R1C1~R1C2.End", "StrictXV cannot tell"),
        (".Shape~9x9~0-7", "8 values are too few"),
        (".Shape~4x6.Diagonal~1", "needs a square grid"),
        (".Replicate~AB.Thermo~R1C1~R1C4.End", "moves r1c4 off the grid"),
        (".NFA~w~_~R1C1", "the automaton is damaged"),
        (".Regex~MHw~R1C1", "'0', which is no value"),
        (".Var~A~~2.Thermo~VA1~VA3", "\"VA3\" is not a cell"),
        (".Windoku~3", "unexpected argument \"3\""),
        (".X~R1C1~R3C3", "no two of the cells share a side"),
        (".Thermo~R1C1~R1Ca", "\"R1Ca\" is not a cell"),
        (".SameValues~0~R1C1", "do not make 0 equal sets"),
        (".~R1C1_10", "r1c1 holds 10"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn a_row_that_starts_with_a_blank_is_not_taken_for_this_form() {
    assert!([".~R1C1_5", ".AntiKnight.StrictXV"].into_iter().all(looks_like));
    assert!(![".", "....", ".12.", ".AB.C", ".Ab..c"].into_iter().any(looks_like));
}

/// How many rules each puzzle of `text` has, and `?` for each warning.
fn rule_counts(text: &str) -> String {
    let mut reader = Reader::new(Cursor::new(text.to_owned()), ReadOptions::default());
    let chunks = std::iter::from_fn(|| reader.next_chunk(9).unwrap());
    let shown = chunks.flat_map(Chunk::parse).map(|entry| match entry {
        Entry::Puzzles(block) => block.rules().added().len().to_string(),
        Entry::Warning(_) => "?".to_owned(),
        Entry::Invalid(problem) => problem.to_string(),
    });
    shown.collect()
}

#[test]
fn a_line_continues_a_puzzle_or_starts_one() {
    for (text, wanted) in [
        (".Shape~4x4\nTT", "2"),
        (".Shape~4x4\nTT\n.Shape~4x4\nGT", "21"),
        (".Shape~4x4\nTT\nTT", "?4"),
        ("GT\n  TT\n\tTG", "4"),
        ("  GT\n  GTT", "12"),
        ("G\nT\n# and\nT", "2"),
        ("T\nG\nT", "2"),
        ("GT\n~R1C3.Windoku", "2"),
        ("G\nG\nGT\n.Shape~4x4TT", "0012"),
        ("GT\nT", "?2"),
        ("G\nG\nT", "0?1"),
        ("G\nTT", "0?2"),
        ("G\n\nT", "01"),
        ("TT\nTT", "2?2"),
        ("  TT\n  TT\n  TT", "?6"),
        ("TT\n.OrTT.End.OrTT.End\n.OrTT.End", "?5"),
        (".Or\nG\nG\nT\n.End\nG", "1"),
    ] {
        let text = text.replace('T', ".Thermo~R1C1~R1C2").replace('G', ".~R2C2_1");
        assert_eq!(rule_counts(&text), wanted, "{text}");
    }
}

#[test]
fn a_whole_line_is_answered_when_the_input_pauses() {
    let (pipe, mut writer) = std::io::pipe().unwrap();
    let mut reader = Reader::new(pipe, ReadOptions::default());
    writer.write_all(b".Shape~4x4.~R1C1_1\n").unwrap();
    assert_eq!(reader.next().unwrap().unwrap().cells()[0], 1);
    writer.write_all(b".Windoku\n").unwrap();
    let late = reader.next_chunk(9).unwrap().unwrap().parse();
    assert!(matches!(&late[..], [Entry::Warning(doubt)] if doubt.to_string().contains("paused")));
}

#[test]
fn a_link_holds_the_text() {
    let site = "https://sigh.github.io/Interactive-Sudoku-Solver/";
    let wanted = read(".Shape~4x4.~R1C1_1").unwrap().0;
    for link in [
        format!("{site}?q=.Shape~4x4.~R1C1_1"),
        format!("{site}?a=1&q=.Shape%7E4x4.%7eR1C1_1#top"),
        format!("[today]({site}index.html?q=.Shape~4x4.~R1C1_1)"),
    ] {
        assert_eq!(parse_puzzle(&link).unwrap(), wanted, "{link}");
    }
    assert!(parse_puzzle(site).unwrap_err().to_string().contains("holds no ISS puzzle"));
}
