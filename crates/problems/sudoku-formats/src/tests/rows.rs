//! Grids written as rows.

use super::*;

const PACKED: &str = "ccccccccc";
const CSV: &str = "c,c,c,c,c,c,c,c,c";
const BARRED: &str = "| c c c | c c c | c c c |";

fn banded(rows: &[String], rule: &str) -> String {
    rows.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(rule)
}

#[test]
fn every_layout_reads_alone_and_in_company() {
    let layouts = [
        (PACKED, "0"),
        (PACKED, "-"),
        (PACKED, "*"),
        (PACKED, "_"),
        ("ccc|ccc|ccc", "X"),
        ("ccc!ccc!ccc", "."),
        ("ccc ccc ccc", "0"),
        ("c c c c c c c c c", "-"),
        (BARRED, "·"),
        (BARRED, " "),
        ("│ c c c │ c c c │ c c c │", "."),
        ("| c | c | c | c | c | c | c | c | c |", " "),
        ("[ c c c ] [ c c c ] [ c c c ]", "_"),
        ("  {c, c, c, c, c, c, c, c, c},", "0"),
        ("['c','c','c','c','c','c','c','c','c'],", "."),
        ("[c, c, c, c, c, c, c, c, c]", "None"),
        (CSV, ""),
        (CSV, "null"),
        ("c;c;c;c;c;c;c;c;c;", ""),
        ("c\tc\tc\tc\tc\tc\tc\tc\tc", ""),
        ("c, c, c, c, c, c, c, c, c,", "0"),
        ("\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\"", ""),
        ("c.0 c.0 c.0 c.0 c.0 c.0 c.0 c.0 c.0", "0"),
        ("c,c,c,,c,c,c,,c,c,c", "0"),
        (&*"c.000000000000000000e+00 ".repeat(9), "0"),
        ("Row 1: ccccccccc", "."),
        ("\"ccccccccc\", // row", "."),
        ("\t\t\tc c c c c c c c c", "."),
    ];
    for (pattern, blank) in layouts {
        let [puzzle, solution] = [PUZZLE, SOLUTION].map(|cells| laid_out(cells, pattern, blank));
        assert_eq!(read(&puzzle), [PUZZLE], "{puzzle}");
        for between in ["", "\n", "Grid 02\n", "\n2\n", "# next\n", "=========\n"] {
            let text = [&*puzzle, &solution, &puzzle].join(between);
            assert_eq!(read(&text), [PUZZLE, SOLUTION, PUZZLE], "{text}");
        }
    }
}

#[test]
fn rules_are_told_from_rows_of_blanks() {
    let ruled = |cells, pattern, blank, rule| banded(&rows_of(cells, pattern, blank), rule);
    let border = "+-------+-------+-------+\n";
    check([
        (ruled(SPARSE, "ccc|ccc|ccc", ".", "---|---|---\n"), &[SPARSE]),
        (ruled(PUZZLE, PACKED, "-", "---------\n"), &[PUZZLE]),
        (ruled(SPARSE, "ccc|ccc|ccc", "-", "---+---+---\n"), &[SPARSE]),
        (laid_out(SPARSE, PACKED, "-"), &[SPARSE]),
        (format!("{border}{}{border}", ruled(SPARSE, BARRED, " ", border)), &[SPARSE]),
        (
            format!(
                "*-----------*\n{}*-----------*\nI0105\nI0212\nI0313\nI0414\n",
                ruled(PUZZLE, " |ccc|ccc|ccc|", ".", " |---+---+---|\n")
            ),
            &[PUZZLE],
        ),
        (ruled(PUZZLE, PACKED, ".", "\n").repeat(2), &[PUZZLE; 2]),
        (laid_out(PUZZLE, "ccccccccc\r\r", ".").repeat(2), &[PUZZLE; 2]),
    ]);
}

#[test]
fn spreadsheet_margins_headers_and_indexes_are_not_cells() {
    let empty = ",,,,,,,,\n";
    let [puzzle, sparse] = [PUZZLE, SPARSE].map(|cells| laid_out(cells, CSV, ""));
    let labelled = |labels: &str, pattern, blank| -> String {
        labels
            .chars()
            .zip(rows_of(PUZZLE, pattern, blank))
            .map(|(label, row)| format!("{label}{row}"))
            .collect()
    };
    check([
        (sparse.clone(), &[SPARSE]),
        (format!(",{empty}{}", laid_out(PUZZLE, ",c,c,c,c,c,c,c,c,c", "")), &[PUZZLE]),
        (format!("{},{empty}", laid_out(PUZZLE, "c,c,c,c,c,c,c,c,c,", "")), &[PUZZLE]),
        (
            format!(",,,{empty}").repeat(3) + &laid_out(PUZZLE, ",,,c,c,c,c,c,c,c,c,c", ""),
            &[PUZZLE],
        ),
        (",0,1,2,3\n0,,3,2,1\n1,,,3,\n2,,4,,\n3,2,1,,\n,,,,\n".into(), &[SMALL]),
        ("1;;3;2;1;\n2;;;3;;\n3;;4;;;\n4;2;1;;;\n".repeat(3), &[SMALL; 3]),
        (format!("Monday{empty}{empty}{puzzle}{}", empty.repeat(20)), &[PUZZLE]),
        (format!("Monday{empty}{empty}{sparse}"), &["!givens do not clash", SPARSE]),
        ([&*puzzle, &sparse, &puzzle].join(empty), &[PUZZLE, SPARSE, PUZZLE]),
        (format!("{puzzle}{empty}").repeat(9), &[PUZZLE; 9]),
        (banded(&rows_of(PUZZLE, CSV, ""), empty), &[PUZZLE]),
        (laid_out(PUZZLE, ",c,c,c,c,c,c,c,c,c", ""), &[PUZZLE]),
        (laid_out(PUZZLE, "c,c,c,c,c,c,c,c,c,", "").repeat(10), &[PUZZLE; 10]),
        (format!("0,1,2,3,4,5,6,7,8\n{puzzle}"), &[PUZZLE]),
        (format!("A,B,C,D,E,F,G,H,I\n{puzzle}"), &[PUZZLE]),
        (format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{puzzle}"), &[PUZZLE]),
        (format!("1{empty}{puzzle}"), &[PUZZLE]),
        (
            format!(",0,1,2,3,4,5,6,7,8\n{}", labelled("012345678", ",c,c,c,c,c,c,c,c,c", "")),
            &[PUZZLE],
        ),
        (
            format!(
                "    1 2 3   4 5 6   7 8 9\n{}",
                labelled("ABCDEFGHJ", " | c c c | c c c | c c c |", ".")
            ),
            &[PUZZLE],
        ),
        (labelled("123456789", " ccccccccc", "0"), &[PUZZLE]),
        (
            laid_out(&format!("123456789{}", &PUZZLE[9..]), CSV, ""),
            &[&format!("123456789{}", &PUZZLE[9..])],
        ),
        (
            laid_out(&".1.......".repeat(9).replacen('1', ".", 8), "c,c,c,c,c,c,c,c,c,", ""),
            &["!unclear"],
        ),
    ]);
}

#[test]
fn a_damaged_row_never_shifts_the_grids_after_it() {
    let good = laid_out(SOLUTION, PACKED, ".");
    for at in [0, 4, 8] {
        for between in ["", "\n", "Grid 2\n"] {
            for damage in ["12345678\n", "12\n", "1234567891\n", "12345?789\n", "68..o..9.\n", ""] {
                let mut rows = rows_of(PUZZLE, PACKED, ".");
                rows[at] = damage.into();
                let text = [&*good, &rows.concat(), &good].join(between);
                let found = read(&text);
                let is_invalid = |entry: &String| entry.starts_with("invalid");
                // With a row missing and nothing between the grids, none can be trusted.
                let others = |entry: &String| {
                    if damage.is_empty() && between.is_empty() {
                        is_invalid(entry)
                    } else {
                        entry == SOLUTION
                    }
                };
                assert!(
                    found.len() == 3
                        && is_invalid(&found[1])
                        && others(&found[0])
                        && others(&found[2]),
                    "{text}{found:#?}"
                );
            }
        }
    }
}

#[test]
fn a_missing_or_extra_row_stops_at_its_grid() {
    let rows = rows_of(PUZZLE, BARRED, ".");
    let good = banded(&rows, "\n");
    let missing = |at: usize| good.replacen(&rows[at], "", 1);
    check([
        (format!("{}\n{good}", missing(4)), &["!8 rows", PUZZLE]),
        (format!("{}\n{good}", missing(8)), &["!8 rows", PUZZLE]),
        (format!("{}{good}\n{good}", rows[1]), &["!10 rows", PUZZLE]),
        (format!("{}\n\n{good}", banded(&rows[..6], "\n")), &["!6 rows", PUZZLE]),
        (format!("{}\n{}", rows[..4].concat(), rows[4..].concat()), &[PUZZLE]),
        (rows[..8].concat(), &["!8 rows"]),
        (
            format!("1\n{0}2\n{1}3\n{0}", rows.concat(), rows[..5].concat()),
            &[PUZZLE, "!5 rows", PUZZLE],
        ),
        (format!("{good}\n{}", rows[..2].concat()), &[PUZZLE, "!2 rows"]),
        (laid_out(PUZZLE, PACKED, "?"), &["!'?'"]),
        (laid_out(PUZZLE, "c c c c c c c c c", ".").replacen("2 6 .", "26 . .", 1), &["!\"26\""]),
    ]);
}

#[test]
fn titles_that_look_like_rows_are_skipped() {
    let grid = laid_out(PUZZLE, PACKED, ".");
    for title in [
        "1",
        "9 9",
        "#1",
        "1.",
        "No. 12",
        "2024-01-05",
        "05.01.2024",
        "*** 1 ***",
        "---- 1 ----",
        "Seed: 1234567890",
        "Sudoku 123456",
        "SUDOKU",
        "BIG HEADACHE",
        "Level 3/5",
        "[Puzzle]",
        "```text",
        "9x9",
    ] {
        assert_eq!(read(format!("{title}\n{grid}{title}\n{grid}")), [PUZZLE; 2], "{title}");
    }
}

#[test]
fn sizes_mix_and_large_rows_take_any_symbols() {
    let [standard, hex, letters] =
        ["123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"].map(large);
    let repeated = "123456789ABCDEFF".repeat(16);
    let sixteen = "c".repeat(16);
    let six = "....4..1.3.5...2....3...6.2.5..5....";
    let mixed = [
        laid_out(SMALL, "cccc", "0"),
        laid_out(PUZZLE, PACKED, "."),
        laid_out(six, "ccc|ccc", "."),
        laid_out(&standard, &sixteen, "."),
        format!("{SMALL}\n"),
        format!("{PUZZLE}\n"),
    ];
    let in_numbers = |row: &[u8]| {
        row.iter()
            .map(|&cell| format!("{:3}", char::from(cell).to_digit(36).unwrap_or(0)))
            .collect::<String>()
            + "\n"
    };
    check([
        (mixed.join("\n"), &[SMALL, PUZZLE, six, &standard, SMALL, PUZZLE]),
        (mixed[..4].concat(), &[SMALL, PUZZLE, six, &standard]),
        (laid_out(&repeated, &sixteen, "."), &[&repeated]),
        (laid_out(&hex, "cccc cccc cccc cccc", "-"), &[&hex]),
        (laid_out(&letters, &"c ".repeat(16), "."), &[&letters]),
        (laid_out(&letters.to_lowercase(), &sixteen, "."), &[&letters]),
        (laid_out(&standard, &["c"; 16].join(","), ""), &[&standard]),
        (standard.as_bytes().chunks(16).map(in_numbers).collect(), &[&standard]),
    ]);
}

#[test]
fn candidate_lists_are_pencilmarks() {
    let cells = || PUZZLE.chars().zip(SOLUTION.chars());
    let list = |digit: char| if digit == '9' { "19".into() } else { format!("{digit}9") };
    let words: Vec<String> = cells()
        .map(|(given, digit)| if given == '.' { list(digit) } else { given.into() })
        .collect();
    let slots = |word: &String| {
        ('1'..='9').map(|digit| if word.contains(digit) { digit } else { '.' }).collect::<String>()
    };
    let wanted: String = words.iter().map(slots).collect();
    let rows: Vec<_> = words.chunks(9).map(|row| row.join(" ") + "\n").collect();
    let barred: Vec<_> = words
        .chunks(9)
        .map(|row| {
            format!(
                "| {} |\n",
                row.chunks(3).map(|part| part.join("  ")).collect::<Vec<_>>().join(" | ")
            )
        })
        .collect();
    check([
        (rows.concat().replacen(" 2 ", " u2 ", 1), &[&wanted]),
        (
            format!(".------.------.\n{}'------'------'\n", banded(&barred, ":------+------:\n")),
            &[&wanted],
        ),
        (words.join(" "), &[&wanted]),
        (rows.concat().replace("49", "*49").replace("39", "39#").replace("59", "a59"), &[&wanted]),
    ]);
}

#[test]
fn only_the_puzzle_section_of_a_sadman_file_is_read() {
    let [puzzle, state] = [PUZZLE, SOLUTION].map(|cells| laid_out(cells, PACKED, "."));
    check([(
        format!("#AName\n[Puzzle]\n{puzzle}[State]\n{state}[PencilMarks]\n1,2,,3\n").repeat(2),
        &[PUZZLE; 2],
    )]);
}

#[test]
fn a_typo_never_moves_a_grid() {
    let typo = SPARSE.replacen("68.", "686", 1);
    let ruled = |cells| banded(&rows_of(cells, "ccc|ccc|ccc", "."), "-----------\n");
    let sheet = |cells| laid_out(cells, CSV, "");
    check([
        (ruled(&typo) + &ruled(PUZZLE), &[&typo, PUZZLE]),
        (sheet(&typo) + &sheet(SPARSE), &[&typo, SPARSE]),
        (sheet(&typo) + ",,,,,,,,\n" + &sheet(PUZZLE), &["!unclear"; 2]),
    ]);
}

#[test]
fn givens_settle_a_layout_by_the_real_rules() {
    // Only the boxes tell which end the empty column belongs to.
    let cells = format!("...1.......1......{}.......2.", ".".repeat(54));
    let text = laid_out(&cells, "c,c,c,c,c,c,c,c,c,", "");
    let found = read(&text);
    assert!(found[0].contains("givens do not clash") && found[1] == cells, "{found:?}");
    let latin = read_with(&text, &ReadOptions::default().with_named_rule("no-boxes"));
    assert!(latin.len() == 1 && latin[0].contains("unclear where"), "{latin:?}");
}

#[test]
fn markup_and_remarks_are_no_cells() {
    let table = |cells, pattern| {
        let mut rows = rows_of(cells, pattern, " ");
        rows.insert(1, "|---".repeat(9) + "|\n");
        rows.concat()
    };
    let barred = "| c | c | c | c | c | c | c | c | c |";
    let remarked = |pattern, blank, remark: &str| {
        laid_out(PUZZLE, pattern, blank).replacen('\n', &format!("{remark}\n"), 2)
    };
    let latex = |name: &str, rows: String| format!("\\begin{{{name}}}\n{rows}\\end{{{name}}}\n");
    let spaces: String =
        rows_of(PUZZLE, PACKED, " ").iter().map(|row| row.trim_end().to_owned() + "\n").collect();
    check([
        (table(SPARSE, barred), &[SPARSE]),
        (table(PUZZLE, barred).replace('7', "**7**"), &[PUZZLE]),
        (remarked(PACKED, ".", " [hard]"), &[PUZZLE]),
        (remarked(PACKED, "0", "  <- look"), &[PUZZLE]),
        (remarked(BARRED, ".", " (hard)"), &[PUZZLE]),
        (remarked(CSV, "", ",from the paper"), &[PUZZLE]),
        (laid_out(PUZZLE, CSV, "").replacen('2', "inf", 1), &["!r1c4"]),
        (latex("sudoku", laid_out(SPARSE, "|c|c|c|c|c|c|c|c|c|.", " ")), &[SPARSE]),
        (
            latex("tabular", laid_out(SPARSE, "c&c&c & c & c & c & c & c & c \\\\ \\hline", " ")),
            &[SPARSE],
        ),
        (latex("lpsudoku", "\\setrow{9}{5,3,{},{},7,{},{},{},{}}\n".into()), &["!LaTeX"]),
        (format!("{spaces}\n{PUZZLE}\n"), &["!spaces cannot", PUZZLE]),
        (laid_out(PUZZLE, "c c c c c c c c c", "-1").replacen('2', "0", 1), &["!0 and \"-1\""]),
    ]);
}

#[test]
fn what_numpy_and_pandas_print_is_read() {
    let array = |pattern, blank, joint: &str| {
        format!("[{}]", laid_out(SPARSE, pattern, blank).trim_end().replace('\n', joint))
    };
    let floats = array("[c., c., c., c., c.,\t c., c., c., c.]", "0", ",\n ").replace('\t', "\n");
    let plain = array("[c c c c c c c c c]", "nan", "\n ");
    let rows = rows_of(SPARSE, "  c  c  c  c  c  c  c  c  c", "<NA>");
    let frame: String =
        rows.iter().enumerate().map(|(index, row)| format!("{index}{row}")).collect();
    let header: String = (0..81).map(|column| format!("  {column}")).collect();
    check([
        (format!("array([{floats},\n\n {floats}],\n dtype=float32)\n"), &[SPARSE; 2]),
        (format!("[{plain}\n\n {plain}]\n{PUZZLE}\n"), &[SPARSE, SPARSE, PUZZLE]),
        (format!("[{}]", laid_out(SPARSE, &"c ".repeat(27), "-1")), &[SPARSE]),
        (format!("{}\n{frame}", &header[..27]), &[SPARSE]),
        (format!("{header}\n0 {}", laid_out(SPARSE, &"c ".repeat(81), "0")), &[SPARSE]),
        (
            format!("[[0 0 3 ... 1 0 0]\n ...\n [7 0 3 ... 0 0 0]]\n{PUZZLE}"),
            &["!left out", PUZZLE],
        ),
        (format!("{frame}\n[90 rows x 9 columns]\n"), &["!left out"]),
        (format!("    puzzle\n0  {}...\n", &PUZZLE[..46]), &["!left out"]),
    ]);
}

#[test]
fn a_cell_on_each_line_is_a_flat_array() {
    let column = |cells: &str, cell: &str, blank: &str| -> String {
        let line = |symbol: char| cell.replace('c', &symbol.to_string()).replace(".\n", blank);
        cells.chars().map(line).collect()
    };
    let floats = column(&PUZZLE.replace('.', "0"), "c.000000000000000000e+00\n", "");
    let cells = PUZZLE.chars().enumerate();
    let series: String =
        cells.map(|(at, cell)| format!("{at},{cell}\n").replace('.', "")).collect();
    check([
        (floats.clone(), &[PUZZLE]),
        (format!("# saved\n{}{PUZZLE}\n", floats.repeat(16)), &[PUZZLE; 17]),
        (format!("{SMALL}\n{}", column(SPARSE, "c\n", "nan\r\n")), &[SMALL, SPARSE]),
        (format!(",0\n{series}").repeat(2), &[PUZZLE; 2]),
        (series.repeat(2), &[PUZZLE; 2]),
        (column(SMALL, "c\n", "-1\n").repeat(2), &[SMALL; 2]),
        (format!("{}\n{floats}", column(&PUZZLE[1..], "c\n", "0\n")), &["!80 lines", PUZZLE]),
    ]);
}

#[test]
fn an_index_needs_no_header() {
    let line = |index: usize, cells: &str, cell: &str, blank: &str| {
        format!("{index}{}", laid_out(cells, &cell.repeat(81), blank))
    };
    for (cell, blank) in [(",c", "0"), (",c", ""), ("  c", "0"), ("\tc.0", "0")] {
        let frame: String = (0..12).map(|index| line(index, SPARSE, cell, blank)).collect();
        check([
            (frame, &[SPARSE; 12]),
            (line(0, PUZZLE, cell, blank), &["!taken for an index", PUZZLE]),
            (line(0, PUZZLE, cell, blank) + SOLUTION, &["!82 cells", SOLUTION]),
            (line(0, &PUZZLE.replacen('.', "2", 1), cell, blank), &["!82 cells"]),
        ]);
    }
}

#[test]
fn an_id_before_the_cells_may_be_long() {
    for id in ["50", "4294967296", "1700000000000"] {
        let line = format!("{id}{}", laid_out(PUZZLE, &",c".repeat(81), "0"));
        check([(line.repeat(3), &[PUZZLE; 3])]);
    }
}

#[test]
fn a_title_above_a_field_for_each_cell_is_no_empty_puzzle() {
    for (id, commas) in [("", 80), ("50,", 81)] {
        let row = format!("{id}{}", laid_out(PUZZLE, &["c"; 81].join(","), "0"));
        check([(format!("Monthly report{}\n{row}", ",".repeat(commas)), &[PUZZLE])]);
    }
}

#[test]
fn numpy_scalars_are_their_values() {
    let rows =
        |scalar: &str, blank| rows_of(PUZZLE, &format!("[{}]", [scalar; 9].join(", ")), blank);
    for (scalar, blank) in [("np.int64(c)", "0"), ("np.uint8(c)", "0"), ("np.float32(c)", "nan")] {
        let rows = rows(scalar, blank);
        let one_line = rows.join(", ").replace('\n', "");
        check([
            (rows.concat(), &[PUZZLE]),
            (format!("[{one_line}]"), &[PUZZLE]),
            (format!("[{}]", rows.join(",")), &[PUZZLE]),
            (one_line.replace("], [", ", "), &[PUZZLE]),
            (format!("{{'puzzle': [{one_line}]}}"), &[PUZZLE]),
        ]);
    }
}

#[test]
fn an_empty_row_makes_up_for_no_lost_one_where_blanks_are_zeros() {
    let rows = rows_of(PUZZLE, ",c,c,c,c,c,c,c,c,c,", "0");
    check([(rows[1..].concat() + ",,,,,,,,,,\n", &["!8 rows"])]);
}

#[test]
fn grids_too_sparse_to_be_puzzles_settle_no_layout() {
    let empty = ",,,,,,,,\n";
    let sheet = |cells| laid_out(cells, CSV, "");
    let banded = |cells| banded(&rows_of(cells, CSV, ""), empty);
    let thin = ".894............72.3.......1....5.6..4....9......1....5...6...7...3..8..2........";
    let holed = thin.replacen(".4....9..", ".........", 1);
    check([
        // An empty line sets a grid off as well as an empty row does.
        (format!("{}\n{}{empty}", sheet(thin), sheet(SPARSE)), &[thin, "!do not clash", SPARSE]),
    ]);
    let found = read(format!("{empty}{}{}", banded(&holed), empty.repeat(7)));
    assert!(found.iter().all(|record| record.contains("unclear where")), "{found:?}");
}

#[test]
fn each_of_several_joined_grids_may_name_its_columns() {
    let grid = |header: &str| format!("{header}\n{}", laid_out(PUZZLE, CSV, "0"));
    check([
        (grid("A,B,C,D,E,F,G,H,I").repeat(2), &[PUZZLE; 2]),
        (grid("1,2,3,4,5,6,7,8,9").repeat(9), &[PUZZLE; 9]),
        (grid("0,1,2,3,4,5,6,7,8").repeat(10), &[PUZZLE; 10]),
        (
            grid("0,1,2,3,4,5,6,7,8").repeat(3).replacen("6,8,0,0,7,0,0,9,0\n", "", 1),
            &["!8 rows", PUZZLE, PUZZLE],
        ),
    ]);
}
