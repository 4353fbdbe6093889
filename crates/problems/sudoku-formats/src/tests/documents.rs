//! JSON, XML, and the forms that bring rules.

use super::*;
use crate::parse_puzzle;

fn nested(cells: &str, blank: &str) -> String {
    format!("[{}]", laid_out(cells, "[c,c,c,c,c,c,c,c,c],", blank).trim_end().trim_end_matches(','))
}

#[test]
fn json_holds_grids_in_many_shapes() {
    let (grid, solved) = (nested(PUZZLE, "0"), nested(SOLUTION, "0"));
    let both: &str = &format!("{PUZZLE}={SOLUTION}");
    let list = |pattern, blank| format!("[\n{}]", laid_out(PUZZLE, pattern, blank));
    check([
        (
            format!("// from the paper\n{grid}\n{}", nested(PUZZLE, "null").replace('\n', "")),
            &[PUZZLE; 2],
        ),
        (format!("[{grid},{grid}]"), &[PUZZLE; 2]),
        (format!("[{}]", [&*solved; 9].join(",")), &[SOLUTION; 9]),
        (list("c,", "0"), &[PUZZLE]),
        (list("'c',", ""), &[PUZZLE]),
        (list("\"ccccccccc\",", "."), &[PUZZLE]),
        (list("[c, c, c, c, c, c, c, c, c], # row", "None"), &[PUZZLE]),
        (
            format!("ipuz(\n{{\"kind\":[\"http://ipuz.org/sudoku#1\"],\"puzzle\":{grid}}}\n);\n"),
            &[PUZZLE],
        ),
        (format!("board = {grid}"), &[PUZZLE]),
        (
            format!("[\"{PUZZLE}\", \"{SMALL}\", \"{}\"]", &PUZZLE[1..]),
            &[PUZZLE, SMALL, "!80 cells"],
        ),
        (format!("[\"{SMALL}\", \"{SMALL}\"]"), &[SMALL; 2]),
        (
            format!("{{\"solution\":\"{SOLUTION}\",\"id\":7,\"puzzle\":\"{PUZZLE}\"}}\n").repeat(2),
            &[both; 2],
        ),
        (
            format!(
                "{{\"new\":{{\"grids\":[{{\"value\":{grid},\"solution\":{solved}}}],\"results\":1}}}}"
            ),
            &[both],
        ),
        (
            format!(
                "{{\"title\":\"Two\",\"tags\":[1,2],\"hard\":[\"{SPARSE}\"],\"easy\":[\"{PUZZLE}\"]}}"
            ),
            &[SPARSE, PUZZLE],
        ),
        (format!("{{\"grid\":{:?}}}", laid_out(PUZZLE, "ccc|ccc|ccc", ".")), &[PUZZLE]),
        (
            format!("{{\"size\":9,\"grid\":{grid},\"cages\":[[1,2]]}}"),
            &["!\"cages\" is ignored", PUZZLE],
        ),
    ]);
}

#[test]
fn damaged_json_loses_only_its_own_record() {
    let line = format!("{{\"puzzle\":\"{PUZZLE}\"}}\n");
    let grid = nested(PUZZLE, "0");
    check([
        (format!("{}\n{line}", &line[..40]), &["!damaged JSON", PUZZLE]),
        (format!("{}\n{line}", &line[..line.len() - 2]), &["!damaged JSON", PUZZLE]),
        (format!("{{\"status\":\"invalid\"}}\n{line}"), &["!no puzzle", PUZZLE]),
        (
            format!("[{line},{{\"puzzle\":null,\"solution\":\"{SOLUTION}\"}}]"),
            &[PUZZLE, "!no puzzle"],
        ),
        (format!("[{},{grid}]", grid.replacen("0,", "", 1)), &["!row 1 has 8 cells", PUZZLE]),
        (grid.replacen('2', "12", 1), &["!\"12\""]),
        (grid.replacen('2', "-1", 1), &["!\"-1\""]),
        ("[".repeat(5000), &["!deeper than the limit"]),
    ]);
}

#[test]
fn json_larger_than_a_record_streams() {
    let padded = format!("{{\"puzzle\":\"{PUZZLE}\",\"note\":\"{}\"}},\n", "n".repeat(110_000));
    let text = format!("{{\"name\":\"big\",\"puzzles\":[\n{}\"{SMALL}\"]}}", padded.repeat(10));
    let found = read_cut(text.as_bytes(), &ReadOptions::default(), usize::MAX, 4);
    let wanted = (2..12).map(|line| (line, PUZZLE.to_owned())).chain([(12, SMALL.to_owned())]);
    assert_eq!(found, wanted.collect::<Vec<_>>());
}

#[test]
fn opensudoku_gives_its_games() {
    let game = format!("<game data='{}' />", PUZZLE.replace('.', "0"));
    let cell = |(given, digit)| format!("{digit}|-|{}|", u8::from(given == '.'));
    let saved: String = PUZZLE.chars().zip(SOLUTION.chars()).map(cell).collect();
    let start = "<?xml version=\"1.0\"?>\n<opensudoku>\n<name>a &amp; b</name>\n";
    check([
        (
            format!("{start}{game}<!-- {game} -->{game}</opensudoku>\n{SMALL}"),
            &[PUZZLE, PUZZLE, SMALL],
        ),
        (
            format!(
                "{start}<folder><game state=\"1\" data=\"version: 1&#10;{saved}\"/></folder></opensudoku>"
            ),
            &[PUZZLE],
        ),
        (format!("{start}<game data='123'/>{game}<game da"), &["!3 cells", PUZZLE, "!cut short"]),
        (
            format!("<puzzles><puzzle>{PUZZLE}</puzzle><solution>{SOLUTION}</solution></puzzles>"),
            &[PUZZLE],
        ),
        (format!("{start}{}", "<a>".repeat(40)), &["!deeper than the limit", "!cut short"]),
    ]);
}

#[test]
fn forms_with_rules_keep_them() {
    let blank = "[{},{},{},{}]";
    for text in [
        "# mine\n\nsize = 4\nrules = [\"diagonal\"]\n".to_owned(),
        ".Shape~4x4.Diagonal~1.Diagonal~-1\n".into(),
        ".Shape~4x4\n.Diagonal~1\n.Diagonal~-1\n".into(),
        format!(
            "{{\"size\":4,\"diagonal+\":true,\"diagonal-\":true,\"grid\":[{}]}}",
            [blank; 4].join(",")
        ),
    ] {
        assert_eq!(read(&text), [".".repeat(16)], "{text}");
        assert_eq!(parse_puzzle(&text).unwrap().rules().groups().len(), 14, "{text}");
    }
    assert_eq!(read(format!("{PUZZLE}\n{}", ".Shape~4x4.AntiKing\n".repeat(2))).len(), 3);
    let drawn = format!("{{\"size\":4,\"text\":[{{}}],\"grid\":[{}]}}", [blank; 4].join(","));
    let found = read(format!("{{\"puzzle\":{drawn},\"solution\":\"4321123434122143\"}}"));
    assert!(
        found[0].starts_with("warning") && found[1].ends_with("=4321123434122143"),
        "{found:?}"
    );
    assert!(read("rule = [\"diagonal\"]\nsize = 4\n")[0].contains("`rule`"));
}

#[test]
fn a_long_toml_file_is_read_in_parts_with_its_lines() {
    let table = format!("[[puzzle]]\ngrid = \"{SMALL}\"\n# {}\n", "-".repeat(30_000));
    let wanted: Vec<_> = (0..8).map(|index| (3 * index + 1, SMALL.to_owned())).collect();
    assert_eq!(read_numbered(table.repeat(8), &ReadOptions::default()), wanted);
}
