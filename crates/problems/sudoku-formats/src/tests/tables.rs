//! Tables in JSON as pandas saves them, and what must not be lost from any JSON, XML or TOML.

use super::*;

const OTHER: &str = "1...............";

#[test]
fn every_orient_pairs_puzzles_with_their_solutions() {
    let (first, second) = (format!("{PUZZLE}={SOLUTION}"), format!("{SPARSE}={SOLUTION}"));
    let wanted: &[&str] = &[&first, &second];
    let orients = [
        "{'columns':['id','A','B'],'index':[0,1],'data':[[7,'P','S'],[8,'Q','S']]}",
        "[{'id':7,'A':'P','B':'S'},{'id':8,'A':'Q','B':'S'}]",
        "{'0':{'id':7,'A':'P','B':'S'},'1':{'id':8,'A':'Q','B':'S'}}",
        "{'id':{'0':7,'1':8},'A':{'0':'P','1':'Q'},'B':{'0':'S','1':'S'}}",
        "{'B':['S','S'],'A':['P','Q'],'id':[7,8]}",
        "[[7,'P','S'],[8,'Q','S']]",
        "{'schema':{'fields':[{'name':'A'}]},'data':[{'index':0,'A':'P','B':'S'},{'index':1,'A':'Q','B':'S'}]}",
    ];
    for orient in orients {
        for [puzzle, solution] in [["puzzle", "solution"], ["x", "y"], ["0", "1"]] {
            let text = orient.replace('S', SOLUTION).replace('P', PUZZLE).replace('Q', SPARSE);
            check([(text.replace('A', puzzle).replace('B', solution), wanted)]);
        }
    }
}

/// An object with the keys `0`, `1` and so on.
fn numbered(values: impl IntoIterator<Item = String>) -> String {
    let members = values.into_iter().enumerate().map(|(key, value)| format!("\"{key}\":{value}"));
    format!("{{{}}}", members.collect::<Vec<_>>().join(","))
}

#[test]
fn a_frame_may_have_a_column_for_each_cell() {
    let cell = |puzzle: &str, at: usize| puzzle[at..=at].replace('.', "0");
    let row = |puzzle: &str| numbered((0..81).map(|at| cell(puzzle, at)));
    let column = |at| numbered([PUZZLE, SPARSE].map(|puzzle| cell(puzzle, at)));
    let grid =
        numbered((0..9).map(|column| numbered((0..9).map(|row| cell(PUZZLE, 9 * row + column)))));
    let rows = (0..9).map(|row| numbered((0..9).map(|column| cell(PUZZLE, 9 * row + column))));
    check([
        (format!("[{},{}]", row(PUZZLE), row(SPARSE)), &[PUZZLE, SPARSE]),
        (numbered([PUZZLE, SPARSE].map(row)), &[PUZZLE, SPARSE]),
        (numbered((0..81).map(column)), &[PUZZLE, SPARSE]),
        (grid, &["!read as columns", PUZZLE]),
        (format!("[{}]", rows.collect::<Vec<_>>().join(",")), &[PUZZLE]),
    ]);
}

#[test]
fn tables_larger_than_a_record_read_as_small_ones_do() {
    let (note, count) = ("n ".repeat(50_000), 12);
    let each = |value: &str| numbered(vec![format!("{value:?}"); count]);
    let rows = vec![format!("[{SOLUTION:?},{PUZZLE:?},{note:?}]"); count].join(",");
    for text in [
        format!("{{\"columns\":[\"solution\",\"quiz\",\"note\"],\"index\":[0],\"data\":[{rows}]}}"),
        format!("[{rows}]"),
        format!("{{\"x\":{},\"y\":{},\"note\":{}}}", each(PUZZLE), each(SOLUTION), each(&note)),
    ] {
        assert_eq!(read(text), vec![format!("{PUZZLE}={SOLUTION}"); count]);
    }
}

#[test]
fn no_record_vanishes() {
    let cases: [(&str, &[&str]); 13] = [
        ("[{'puzzle':'P'},{'puzzle' 'P'},{'puzzle':'Q'}]", &[PUZZLE, "!damaged JSON", SPARSE]),
        ("{'puzzles':['P','Q','12", &[PUZZLE, SPARSE, "!damaged JSON"]),
        ("['P','Q',", &[PUZZLE, SPARSE, "!cut short"]),
        ("{'0':'P','1':'12','2':null,'3':'Q'}", &[PUZZLE, "!", "!no puzzle", SPARSE]),
        ("{'a':{'puzzle':null},'b':{'puzzle':'P'}}", &["!no puzzle", PUZZLE]),
        ("{'puzzle':{'0':null,'1':'P'},'id':{'0':1,'1':2}}", &["!no puzzle", PUZZLE]),
        ("{'puzzle_1':'P','puzzle_2':'Q','puzzle_source':'Paper'}", &[PUZZLE, SPARSE]),
        ("{'hard':['Q'],'puzzles':['P','P']}", &[SPARSE, PUZZLE, PUZZLE]),
        ("{'board':'Q','puzzle':'P'}", &["!under \"board\" is ignored", PUZZLE]),
        (
            "<puzzles><puzzle/><puzzle>12</puzzle><puzzle>P</puzzle></puzzles>",
            &["!no puzzle", "!no puzzle", PUZZLE],
        ),
        ("<puzzle><row>1...</row><row>....</row><row>....</row><row>....</row></puzzle>", &[OTHER]),
        ("grid = 'P'\n[[puzzle]]\ngrid = 'Q\n[[puzzle]]\ngrid = 'Q'", &[PUZZLE, "!", SPARSE]),
        (
            "rules = ['diagonal']\n[[puzzle]]\ngrid = 'P'\n[[puzzle]]\ngrid = 'Q'",
            &["!does not reach"; 2],
        ),
    ];
    check(cases.map(|(text, wanted)| (text.replace('P', PUZZLE).replace('Q', SPARSE), wanted)));
}

#[test]
fn a_field_that_may_change_the_puzzle_is_never_dropped_in_silence() {
    let cases: [(&str, &[&str]); 9] = [
        ("{'puzzle':'P','isDiagonal':True}", &["!\"isDiagonal\" is ignored", PUZZLE]),
        ("{'puzzle':'P','type':'Killer Sudoku'}", &["!\"type\" is ignored", PUZZLE]),
        ("{'puzzle':'P','box':[1,9]}", &["!\"box\" is ignored", PUZZLE]),
        ("{'variant':'x','puzzles':['P','P']}", &["!\"variant\" is ignored", PUZZLE, PUZZLE]),
        ("{'puzzle':'P','type':'easy','diagonal':false,'box':'3x3','cages':[]}", &[PUZZLE]),
        ("<puzzles><game type='jigsaw' data='P'/></puzzles>", &["!\"type\" is ignored", PUZZLE]),
        ("<sudoku><grid>P</grid><cage sum='3'/></sudoku>", &[PUZZLE, "!\"cage\" is ignored"]),
        ("<!DOCTYPE ksudoku>\n<ksudoku><game><puzzle/></game></ksudoku>", &["!KSudoku"]),
        ("{'version':'1.0','constraints':[],'solve':{}}", &["!`arcwise flatzinc`"]),
    ];
    check(cases.map(|(text, wanted)| {
        (text.replace("'P'", &format!("'{PUZZLE}'")).replace(">P<", &format!(">{PUZZLE}<")), wanted)
    }));
}

#[test]
fn a_record_over_a_limit_costs_no_other() {
    let long = "1".repeat(1 << 20) + "1";
    let deep = "[".repeat(40) + &"]".repeat(40);
    let wanted: &[&str] = &[OTHER, "!the limit of", OTHER];
    let around = |record: &str, middle: String| (format!("{record}\n{middle}\n{record}\n"), wanted);
    let (json, game) = (format!("{{\"puzzle\":{OTHER:?}}}"), format!("<game data='{OTHER}'/>"));
    let in_xml = |middle: String| (format!("<puzzles>{game}{middle}{game}</puzzles>"), wanted);
    check([
        around(&json, format!("{{\"puzzle\":\"{long}\"}}")),
        (format!("[{json},{deep},{json}]"), wanted),
        around(&json, deep),
        around(".Shape~4x4.~R1C1_1", format!(".Shape~4x4.Cage~{long}")),
        around(OTHER, format!("https://f-puzzles.com/?load={long}")),
        around(
            &format!("[[puzzle]]\ngrid = {OTHER:?}"),
            format!("[[puzzle]]\n# {}", long.repeat(4)),
        ),
        in_xml(format!("<game data='{long}'/>")),
        in_xml("<a>".repeat(40) + &"</a>".repeat(40)),
    ]);
}

#[test]
fn a_row_with_an_empty_puzzle_keeps_its_place() {
    let text = format!("id,puzzle\nfoo,\nbar,{PUZZLE}\nbaz,\n");
    check([(text, &["!no puzzle in", PUZZLE, "!no puzzle in"])]);
}

#[test]
fn quotes_and_names_do_not_hide_a_row_with_an_empty_puzzle() {
    let long = format!("Easy{}", " one".repeat(20));
    for header in ["id,name,puzzle", "id,\"name,surname\",puzzle"] {
        for row in [
            "2,\"Easy,no 2\",",
            "\"2\",\"Easy\",\"\"",
            &format!("\"2\",\"{long}\",\"\""),
            "2,Daily sudoku,",
            "b,Daily sudoku,",
        ] {
            let text = format!("{header}\n1,a,{PUZZLE}\n{row}\n3,c,{SPARSE}\n");
            check([(text, &[PUZZLE, "!no puzzle in", SPARSE])]);
        }
    }
}

#[test]
fn an_id_does_not_stand_in_for_a_lost_cell() {
    let header: String = (0..81).map(|cell| format!(",c{cell}")).collect();
    let row = |cells: &str| cells.chars().map(|cell| format!(",{cell}")).collect::<String>();
    let text = format!("id{header}\n1{}\n2{}\n3{}\n", row(PUZZLE), row(&PUZZLE[1..]), row(SPARSE));
    check([(text, &[PUZZLE, "!80", SPARSE])]);
}

#[test]
fn a_solution_in_one_field_is_not_taken_for_a_puzzle_in_many() {
    let header: String = (0..81).map(|cell| format!("c{cell},")).collect();
    let cells: String = PUZZLE.chars().map(|cell| format!("{cell},")).collect();
    for text in [
        format!("{cells}{SOLUTION}\n"),
        format!("id,{header}solution\n7,{cells}{SOLUTION}\n"),
        format!("{SOLUTION},{}\n", cells.trim_end_matches(',')),
    ] {
        check([(text, &[&format!("{PUZZLE}={SOLUTION}")[..]])]);
    }
}

#[test]
fn a_comment_in_json_is_no_record_and_hides_none() {
    let (first, second) = (format!("{PUZZLE:?}"), format!("{{\"puzzle\": {SPARSE:?}}}"));
    for comment in ["# [1\n", "// \"a\r\n", "/* a */ ", "/*/ a\n * ] **/", "/**/"] {
        let members = format!("{first},\n{comment}{second}{comment}");
        // A damaged list is opened and read a member at a time, as a long one is.
        let damaged = format!("[{members},\n{{\"puzzle\" 1}}]");
        let wanted: &[&str] = &[PUZZLE, SPARSE, "!damaged JSON"];
        check([
            (format!("[{members}]"), &wanted[..2]),
            (format!("{{{comment}\"a\": 1, \"puzzles\": {damaged}}}").replace("{#", "{//"), wanted),
            (damaged, wanted),
        ]);
    }
    let lines = read_numbered(format!("[{first},/*\n\n*/{first}]"), &ReadOptions::default());
    assert!(lines.iter().map(|entry| entry.0).eq([1, 3]));
}
