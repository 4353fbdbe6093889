//! The columns that records keep.

use super::binary::xlsx;
use super::{PUZZLE, Trickle};
use crate::input::Source;
use crate::{Entry, Kept, ReadOptions, Reader};
use std::io::Cursor;

/// The id of each record, `-` if it has none, after `!` if it is invalid; or a message.
fn ids_cut(bytes: &[u8], read: usize, chunk: usize) -> Vec<String> {
    let source = Source::new(Trickle(Cursor::new(bytes.to_vec()), read), true);
    let mut reader = Reader::on(source, ReadOptions::default().with_kept(&["id".into()]));
    let (id, mut ids) = (|kept: &Kept| kept.get(0).unwrap_or("-").to_owned(), Vec::new());
    while let Some(chunk) = reader.next_chunk(chunk).transpose() {
        let Ok(chunk) = chunk.map_err(|error| ids.push(error.to_string())) else { continue };
        for entry in chunk.parse() {
            match entry {
                Entry::Puzzles(block) => ids.extend((0..block.len()).map(|at| id(block.kept(at)))),
                Entry::Invalid(problem) => ids.push(format!("!{}", id(problem.kept()))),
                Entry::Warning(problem) => ids.push(problem.to_string()),
            }
        }
    }
    ids
}

/// `@` stands for a puzzle.
fn ids(template: &str) -> Vec<String> {
    let text = template.replace('@', PUZZLE);
    let whole = ids_cut(text.as_bytes(), usize::MAX, 1000);
    assert_eq!(whole, ids_cut(text.as_bytes(), 1, 1), "{template}");
    whole
}

#[test]
fn every_kind_of_table_gives_the_same_ids() {
    for template in [
        "id,puzzle\n007,@\n8,@1\n1.50,@\n",
        "\u{feff}puzzle;id\r\n@;007\r\n@1;8\r\n@;1.50",
        "My puzzles, 2024\n\n\"id\"\t\"data\"\n\"007\"\t\"@\"\n8\t@1\n\n# the id, again\n1.50\t@\n",
        "ID,PUZZLE\n007,@\n8,@1\n1.50,@\n",
        "# id, puzzle\n007, @\n8, @1\n1.50, @\n",
        "id   puzzle\n007  @\n8    @1\n1.50 @\n",
        "| id | puzzle |\n|---|---|\n| 007 | @ |\n| 8 | @1 |\n| 1.50 | @ |\n",
        "id,puzzle\n007,@\n8,@1\n\"puzzle\",\"solution\",\"id\"\n@,,1.50\n",
        "note,puzzle,id\n\"two\nlines, \"\"quoted\"\"\",@,007\n5\" wide,@1,8\n,@,1.50\n",
        "{\"id\":\"007\",\"puzzle\":\"@\"}\n{\"id\":8,\"puzzle\":null}\n{\"puzzle\":\"@\",\"id\":1.50}",
        r#"{"puzzles":[{"id":"007","grid":"@"},{"id":8},{"id":1.50,"grid":"@"}]}"#,
        r#"{"id":["007",8,1.50],"puzzle":["@",null,"@"]}"#,
        r#"{"id":{"0":"007","1":8,"2":1.50},"puzzle":{"0":"@","1":"@1","2":"@"}}"#,
        r#"{"columns":["id","puzzle"],"index":[0,1,2],"data":[["007","@"],[8,""],[1.50,"@"]]}"#,
        r#"<opensudoku><game id="007" data="@"/><game id="8"/><game id="1.50"><grid>@</grid></game></opensudoku>"#,
    ] {
        assert_eq!(ids(template), ["007", "!8", "1.50"], "{template}");
    }
}

#[test]
fn a_workbook_and_a_column_for_each_cell_have_ids_too() {
    let book = xlsx(&[("List", format!("'id,'puzzle\n'007,'{PUZZLE}\n8,'{PUZZLE}1"))]);
    assert_eq!(ids_cut(&book, usize::MAX, 10), ["007", "!8"]);
    let names = String::from_iter((1..=81).map(|cell| format!(",c{cell}")));
    let cells = String::from_iter(PUZZLE.chars().flat_map(|cell| [',', cell]));
    assert_eq!(ids(&format!("id{names}\n007{cells}\n8{cells}\n")), ["007", "8"]);
}

#[test]
fn a_record_without_the_column_has_none() {
    assert_eq!(
        ids(r#"[{"grid":"@"},{"grid":"@","id":null},{"grid":"@","id":[1]}]"#),
        ["-", "-", "[1]"]
    );
    assert_eq!(ids("id,puzzle,solution\n1,@,\nname,puzzle,solution\nAnn,@,\n"), ["1", "-"]);
}

#[test]
fn a_row_without_a_puzzle_is_no_title() {
    assert_eq!(ids("id,puzzle\n\na,\nHard one,@\nHard two,123\n"), ["!a", "Hard one", "!Hard two"]);
    let long = format!("Easy{}", " one".repeat(20));
    let list = format!("id,name,data\n10,a,@\n11,b,@\n12,{long},\n13,c,@\n");
    assert_eq!(ids(&list), ["10", "11", "!12", "13"]);
}

#[test]
fn a_grid_may_span_lines_in_its_field() {
    let rows = Vec::from_iter((0..9).map(|row| &PUZZLE[9 * row..][..9])).join("\r\n");
    assert_eq!(ids(&format!("id,puzzle\r\na,\"{rows}\"\r\nb,@")), ["a", "b"]);
}

#[test]
fn doubts_are_told() {
    assert!(ids("id,puzzle\n1,2,@\n")[0].starts_with("3 fields under 2 names"));
    let latin = ids_cut(&[b"id,puzzle\nJos\xe9,", PUZZLE.as_bytes()].concat(), usize::MAX, 10);
    assert!(latin[0].contains("save the file as UTF-8") && latin[1] == "Jos\u{fffd}", "{latin:?}");
}

#[test]
fn a_column_that_is_nowhere_is_the_only_result() {
    for (template, known) in [
        ("@\n@\n", "it has no header or keys"),
        ("key,data\n1,@\n", r#"it has "key", "data""#),
        (r#"{"puzzle":"@","about":{"id":"a long enough name"}}"#, r#"it has "puzzle", "about""#),
        (&"@\n".repeat(1100), "it has no header or keys"),
    ] {
        assert_eq!(ids(template), [format!(r#"the input has no column "id" to keep: {known}"#)]);
    }
}
