//! One puzzle a line.

use super::*;

#[test]
fn quotes_round_the_fields_of_a_list_change_nothing() {
    let solved = format!("{PUZZLE}={SOLUTION}");
    let line = format!("\"7\",\"{PUZZLE}\",\"{SOLUTION}\",\"easy\"\n");
    let swapped =
        format!("solution,puzzle\n{}", format!("\"{SOLUTION}\",\"{PUZZLE}\"\n").repeat(3));
    check([(line.repeat(3), &[&solved[..]; 3]), (swapped, &[&solved[..]; 3])]);
}

#[test]
fn any_blank_and_any_company_read_as_the_bare_line() {
    let blanks = ["0", "_", "-", "*", "x", "X", "·"].map(|blank| PUZZLE.replace('.', blank));
    let hash = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";
    let company = [
        "  @  ",
        "@ # easy",
        "@#easy",
        "@ ED=11.9/1.2/1.2",
        "@,Thread-00001;x0134,,,4674",
        "17\t@\t3.5",
        "0000183b305c @  1.2",
        "\"@\",\"a, b\"",
        "Puzzle #1: @",
        "https://example.org/s.htm?bd=@&v=1",
        "123e4567-e89b-12d3-a456-426614174000,@",
        "2024-01-05T10:00:00;@",
        "1234123412341234 @",
        "| @ |",
        "[@]",
        "\x1b[32m@\x1b[0m",
        "\u{feff}@",
        &format!("{hash},@"),
        "puzzle = \"@\"",
    ];
    let company = company.map(|line| line.replace('@', PUZZLE));
    let spread = [
        ("c ", "."),
        ("c,", "0"),
        ("ccccccccc ", "0"),
        ("ccccccccc/", "."),
        ("ccc|", "."),
        ("ccccccccc,", "0"),
    ];
    let spread = spread.map(|(pattern, blank)| {
        laid_out(PUZZLE, pattern, blank).replace('\n', "").trim_end_matches(',').to_owned()
    });
    let typed = [PUZZLE.replace("...", "…"), PUZZLE.replace('2', "２")];
    for line in blanks.iter().chain(&company).chain(&spread).chain(&typed) {
        // The first line is read in order, and the others by a worker.
        assert_eq!(read(format!("{line}\n{line}\r\n{line}\r{line}")), [PUZZLE; 4], "{line}");
    }
}

#[test]
fn a_solution_is_found_on_either_side() {
    let both: &str = &format!("{PUZZLE}={SOLUTION}");
    let fields = |cells| laid_out(cells, "c,", "0").replace('\n', "");
    let header: String = (0..81).map(|column| format!(",{column}")).collect();
    check([
        (format!("{PUZZLE},{SOLUTION}\n").repeat(3), &[both; 3]),
        (format!("{SOLUTION};{PUZZLE}\n").repeat(2), &[both; 2]),
        (format!(",quizzes,solutions\n0,{PUZZLE},{SOLUTION}\n1,{PUZZLE},\n"), &[both, PUZZLE]),
        (format!("id,solution\n1,{SOLUTION}\n"), &[SOLUTION]),
        (format!("puzzle,solution\n,{SOLUTION}\n,{SOLUTION}\nn/a,n/a\n"), &["!no puzzle"; 3]),
        (format!("{},{SOLUTION}\n", &PUZZLE[1..]), &["!80 cells"]),
        (format!("{PUZZLE},{}\n", &SOLUTION[1..]), &["!solution beside", PUZZLE]),
        (
            format!("{SMALL},4321123434122143\n").repeat(2),
            &[&*format!("{SMALL}=4321123434122143"); 2],
        ),
        (fields(PUZZLE) + &fields(SOLUTION), &[both]),
        (format!("{header}\n3,{}\n", fields(PUZZLE).trim_end_matches(',')), &[PUZZLE]),
    ]);
}

#[test]
fn a_damaged_line_is_reported_wherever_it_is() {
    let typo = PUZZLE.replacen('7', "?", 1);
    check([
        (format!("{}\n{PUZZLE}\n", &PUZZLE[..80]), &["!80 cells", PUZZLE]),
        (format!("{}\n{PUZZLE}\n", &PUZZLE[..30]), &["!30 cells", PUZZLE]),
        (format!("{typo}\n{PUZZLE}\n{typo}\n"), &["!r1c7 holds '?'", PUZZLE, "!r1c7"]),
        (format!("{PUZZLE}\n{PUZZLE}1\n{PUZZLE}{PUZZLE}\n"), &[PUZZLE, "!82 cells", "!162 cells"]),
        (
            format!("{PUZZLE}\noops\n12\n{}\n{PUZZLE}\n", &PUZZLE[..16]),
            &[PUZZLE, "!oops", "!12", "!16 cells", PUZZLE],
        ),
        (
            format!("unsolvable\ntimeout\n{PUZZLE}\ninvalid\n"),
            &["!unsolvable", "!timeout", PUZZLE, "!invalid"],
        ),
        (format!("{}\n", &PUZZLE[..40]).repeat(3), &["!40 cells"; 3]),
        (".".repeat(5000), &["!largest grid is 49x49"]),
        (format!("id7,{},easy\n{PUZZLE}\n", &PUZZLE[..30]), &["!30 cells", PUZZLE]),
        (format!("{} {}\n{PUZZLE}\n", &PUZZLE[..40], &PUZZLE[41..]), &["!80 cells", PUZZLE]),
        (format!("{}\n{PUZZLE}\n", PUZZLE.replace('.', "?")), &["!'?'", PUZZLE]),
        (".".repeat(2500), &["!4 to 49 rows"]),
        ("Nothing here.\n# nor here\n".into(), &["!no puzzle found"]),
        (String::new(), &["!no puzzle found"]),
    ]);
}

#[test]
fn what_a_spreadsheet_did_is_named() {
    let zeros = PUZZLE.replace('.', "0");
    let late = "0".repeat(17) + &"1100000002000000".repeat(4);
    check([
        (
            format!("puzzle,solution\n4.3E+77,8.64E+80\n4,3e+77;{SOLUTION}\n4E+80\n"),
            &["!spreadsheet"; 3],
        ),
        (format!("{}\n", &zeros[3..]), &["!leading zeros"]),
        (format!("{PUZZLE}\n{}\n", &late[17..]), &[PUZZLE, "!leading zeros"]),
        (
            format!("{PUZZLE},4.35E+80\n").repeat(2),
            &["!spreadsheet", PUZZLE, "!spreadsheet", PUZZLE],
        ),
    ]);
}

#[test]
fn titles_counts_and_statistics_are_not_records() {
    check([
        (format!("{PUZZLE},\n,\n\"\",\"\"\n\t\n{PUZZLE},\n"), &[PUZZLE; 2]),
        (format!("49151\n{PUZZLE}\n{PUZZLE}\nend\n"), &[PUZZLE; 2]),
        (format!("1\n{PUZZLE}\n2\n{PUZZLE}\n"), &[PUZZLE; 2]),
        (format!("Monday\n{PUZZLE}\nTuesday\n{PUZZLE}\n"), &[PUZZLE; 2]),
        (format!("HardestDatabase110626\n2011-06-26\n{}\n{PUZZLE}\n", "-".repeat(81)), &[PUZZLE]),
        (
            format!(
                "{PUZZLE}\nNumber of Givens: 25\nDifficulty: Easy\n1. Round: 1 - Mark given (Row: 1 - Column: 6 - Value: 7)\n{PUZZLE}\n"
            ),
            &[PUZZLE; 2],
        ),
        (
            format!("sep=;\npuzzle;note\n{PUZZLE};\"two\nlines\"\n;\n;;;;\n{PUZZLE};\nTotal;2\n"),
            &[PUZZLE; 2],
        ),
    ]);
}

#[test]
fn large_grids_are_answered_in_their_own_symbols() {
    let [standard, hex, letters] =
        ["123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"].map(large);
    let with_x = large("ABCDEFGHIJKLMNOPQRSTUVWXY");
    let number = |symbol: char| format!("{} ", symbol.to_digit(36).unwrap_or(0));
    check([
        (
            format!("{standard}\n{PUZZLE}\n{hex}\n{letters}\n{SMALL}\n{with_x}"),
            &[&standard, PUZZLE, &hex, &letters, SMALL, &with_x],
        ),
        (standard.replace('.', "0").to_lowercase(), &[&standard]),
        (standard.replace('.', "x"), &[&standard]),
        (letters.replace('.', "0").to_lowercase(), &[&letters]),
        (standard.chars().map(number).collect(), &[&standard]),
        (hex.replacen('.', "G", 1), &["!--symbols"]),
    ]);
    let values = |text: &str| crate::parse_puzzle(text).unwrap().cells().to_vec();
    assert_eq!((values(&hex), values(&letters)), (values(&standard), values(&standard)));
}

#[test]
fn given_symbols_settle_the_reading() {
    let options = ReadOptions::default().with_symbols("wxyz".parse().unwrap());
    assert_eq!(read_with("WX..\n..w.\n....\nz...\n", &options), ["wx....w.....z..."]);
    assert_eq!(read_with("wx....w.....z...\n", &options), ["wx....w.....z..."]);
    assert!(read_with(PUZZLE, &options)[0].contains("4x4"));
    assert_eq!("0-F".parse(), "0-9,A-F".parse::<crate::Symbols>());
    for list in ["1-3", "1123", "12.4", "9-1", "1234-"] {
        assert!(list.parse::<crate::Symbols>().is_err(), "{list}");
    }
}

#[test]
fn sixteen_cells_are_a_puzzle_unless_the_first_sixteen_lines_use_more() {
    let lines = |count| format!("{SMALL}\n").repeat(count);
    let late = ".......G........";
    let as_grid = SMALL.repeat(15) + late;
    check([
        (lines(16), &[SMALL; 16]),
        (lines(15) + late, &[&as_grid]),
        (lines(16) + late + "\n" + SMALL, &[&[SMALL; 16][..], &["!'G'", SMALL]].concat()),
        (
            format!("{}\n{SMALL}\n{}\n{SMALL}", &SMALL[1..], &SMALL[1..]),
            &["!15 cells", SMALL, "!15 cells", SMALL],
        ),
        (
            format!("{0}\n{SMALL}\n{0}\n{0}\n{SMALL}\n{SMALL}\n{SMALL}", &SMALL[..11]),
            &["!11 cells", SMALL, "!11 cells", "!11 cells", SMALL, SMALL, SMALL],
        ),
        (format!("{SMALL} easy\n\n7,{SMALL}\n"), &[SMALL; 2]),
    ]);
    assert_eq!(read_with(lines(16), &ReadOptions::default().with_size(16)), [SMALL.repeat(16)]);
}

#[test]
fn slots_are_pencilmarks_and_anything_else_is_27x27() {
    let marks = format!("1.3......{}", "123456789".repeat(80));
    let grid = format!("2{}", ".".repeat(728));
    let puzzle = crate::parse_puzzle(&marks).unwrap();
    assert_eq!(puzzle.givens().domains(), [(arcwise_core::Var::new(0), [1, 3].into())]);
    assert_eq!(crate::parse_puzzle(&grid).unwrap().rules().shape().size(), 27);
}

#[test]
fn lines_are_counted_whatever_ends_them() {
    let text = format!("title\r\n{PUZZLE}\r\n{PUZZLE}\r{PUZZLE}\n\n{PUZZLE}");
    let lines: Vec<_> =
        read_numbered(text, &ReadOptions::default()).iter().map(|entry| entry.0).collect();
    assert_eq!(lines, [2, 3, 4, 6]);
}
