use crate::support::*;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};

fn names_in(folder: &tempfile::TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn an_output_file_is_replaced_only_by_a_whole_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    let name = path.to_str().unwrap();
    fs::write(&path, "earlier").unwrap();
    assert_eq!(arcwise(&["solve", "no-such-file", "-o", name], "").code, 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
    assert_eq!(arcwise(&["solve", "-o", name], PUZZLE).code, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), text(&[SOLUTION]));
    assert_eq!(names_in(&folder), ["out.txt"]);
}

#[test]
fn braces_in_the_name_give_each_puzzle_a_whole_file() {
    let folder = tempfile::tempdir().unwrap();
    let pattern = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let file = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let input = text(&[PUZZLE, &PUZZLE[1..], PUZZLE]);
    assert_eq!(arcwise(&["solve", "--format", "csv", "-o", &pattern("{}.csv")], &*input).code, 2);
    let solved = format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n");
    let files = ["1.csv", "2.csv", "3.csv"].map(file);
    assert_eq!(files, [&solved, "puzzle,solution\n,invalid\n", &solved]);

    arcwise(&["convert", "--to", "cnf", "--shard", "3/3", "-o", &pattern("{}.cnf")], input);
    assert_eq!(file("3.cnf"), arcwise(&["convert", "--to", "cnf"], PUZZLE).out);

    let generate = ["generate", "-n", "2", "--seed", "1", "--size", "4", "--format", "svg"];
    let together = arcwise(&generate, "");
    assert!(together.err.contains("no valid SVG"), "{together:?}");
    assert_eq!(arcwise(&[&generate[..], &["-o", &pattern("{}.svg")]].concat(), "").err, "");
    assert_eq!(file("1.svg") + &file("2.svg"), together.out);
    assert_eq!(names_in(&folder).len(), 6);

    let run = arcwise(&["solve", &pattern("1.csv"), "-o", &pattern("{}.csv")], "");
    assert!(run.code == 2 && run.err.contains("also an input"), "{run:?}");
}

#[test]
fn text_under_the_name_of_a_picture_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.svg");
    let solve = ["solve", "-o", path.to_str().unwrap()];
    assert!(arcwise(&solve, PUZZLE).err.contains("no --format"));
    assert_eq!(fs::read_to_string(&path).unwrap(), text(&[SOLUTION]));
    assert!(!arcwise(&[&solve[..], &["--format", "svg"]].concat(), PUZZLE).err.contains("warning"));
}

#[test]
fn control_characters_are_spelt_out() {
    let name = "a\x1b[2J\n\u{9b}";
    let option = format!("--{name}");
    for (arguments, input) in [
        (&["solve", name][..], ""),
        (&["solve", &option], ""),
        (&["flatzinc", name], ""),
        (&["count"], "size = 4\n\"a\\u001b[2J\\n\\u009b\" = 1\n"),
    ] {
        let run = arcwise(arguments, input);
        assert!(run.err.contains(r"a\u001b[2J\u000a\u009b"), "{run:?}");
        assert!(!run.err.contains(['\x1b', '\u{9b}']), "{run:?}");
    }
}

#[test]
fn every_command_reads_utf_16() {
    let wide = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let rules = tempfile::NamedTempFile::new().unwrap();
    fs::write(&rules, wide("size = 4\nrules = [\"diagonal\"]\n")).unwrap();
    let count = ["count", "--rules-file", rules.path().to_str().unwrap()];
    assert_eq!(arcwise(&count, wide(&".".repeat(16))).lines(), ["48"]);
    fs::write(&rules, b"# R\xe4tsel\nsize = 4\n").unwrap();
    assert_eq!(arcwise(&count, ".".repeat(16)).lines(), ["288"]);
    let model = wide("var 3..3: x :: output_var;\nsolve satisfy;\n");
    assert_eq!(arcwise(&["flatzinc", "-"], model).lines()[0], "x = 3;");
    assert_eq!(arcwise(&["pair-difference", "--difference", "2"], wide("1 3")).lines()[0], "1");
}

#[test]
fn an_input_file_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("in.txt"), folder.path().join("link.txt"));
    fs::write(&path, PUZZLE).unwrap();
    fs::hard_link(&path, &link).unwrap();
    let run = arcwise(&["solve", path.to_str().unwrap(), "-o", link.to_str().unwrap()], "");
    assert!(run.code == 2 && run.err.contains("also an input"), "{run:?}");
    assert_eq!(fs::read_to_string(&link).unwrap(), PUZZLE);
}

#[test]
#[cfg(target_os = "linux")]
fn a_device_is_written_directly_and_a_full_one_is_an_error() {
    assert_eq!(arcwise(&["solve", "-o", "/dev/stdout"], PUZZLE).lines(), [SOLUTION]);
    let run = arcwise(&["solve", "-o", "/dev/full"], PUZZLE);
    assert!(run.code == 2 && run.err.contains("No space"), "{run:?}");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = spawn(&["solve"]);
    drop(child.stdout.take());
    // Standard input stays open: the run must not wait for its end.
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{PUZZLE}").unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(unix)]
fn either_signal_leaves_whole_lines_and_says_how_far_it_got() {
    for (name, code) in [("INT", 130), ("TERM", 143)] {
        let mut child = spawn(&["count", "--limit", "0"]);
        let mut input = child.stdin.take().unwrap();
        let mut out = BufReader::new(child.stdout.take().unwrap());
        let mut printed = String::new();
        writeln!(input, "{PUZZLE}").unwrap();
        out.read_line(&mut printed).unwrap();
        writeln!(input, "{}", ".".repeat(81)).unwrap();
        crate::support::signal(&child, name);
        out.read_to_string(&mut printed).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), printed.as_str()), (Some(code), "1\n"));
        assert!(String::from_utf8_lossy(&ended.stderr).contains("interrupted after 1 puzzle"));
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_says_how_far_generate_got() {
    let mut child = spawn(&["generate", "--full", "--size", "4", "-n", "1000000000"]);
    let mut out = BufReader::new(child.stdout.take().unwrap());
    let mut printed = String::new();
    out.read_line(&mut printed).unwrap();
    crate::support::signal(&child, "INT");
    out.read_to_string(&mut printed).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), printed.len() % 17), (Some(130), 0));
    assert!(String::from_utf8_lossy(&ended.stderr).ends_with(" of 1000000000\n"));
}
