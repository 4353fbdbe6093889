//! `convert --canonical`, `--dedup`, `--exclude` and `--equivalents`.

use crate::support::{PUZZLE, SOLUTION, arcwise, many_puzzles, text};

fn convert(options: &[&str], input: &str) -> String {
    let run = arcwise(&[&["convert"], options].concat(), input);
    assert_eq!(run.code, 0, "{run:?}");
    run.out
}

fn disguised(puzzles: &str, seed: &str) -> String {
    convert(&["--equivalents", "1", "--seed", seed], puzzles)
}

#[test]
fn equivalents_differ_and_share_a_canonical_form() {
    let equivalents = convert(&["--equivalents", "1500", "--seed", "1"], PUZZLE);
    assert_eq!(equivalents.lines().collect::<std::collections::BTreeSet<_>>().len(), 1500);
    let least = convert(&["--canonical"], PUZZLE);
    assert_eq!(convert(&["--canonical"], &equivalents), least.repeat(1500));
    assert!(equivalents.lines().all(|line| least.trim() <= line));
}

#[test]
fn a_seed_gives_the_same_equivalents_on_any_threads_and_in_any_shard() {
    let puzzles = many_puzzles(90);
    let with =
        |more: &[&str]| convert(&[&["--equivalents", "2", "--seed", "7"], more].concat(), &puzzles);
    assert_eq!(with(&["-j", "1"]), with(&["-j", "3"]));
    assert_eq!(with(&[]), with(&["--shard", "1/2"]) + &with(&["--shard", "2/2"]));
    assert_ne!(disguised(PUZZLE, "7"), disguised(PUZZLE, "8"));
}

#[test]
fn dedup_keeps_the_first_of_each_class_as_it_was_on_any_threads() {
    // They repeat after 97.
    let first = many_puzzles(97);
    let all = [many_puzzles(300), disguised(&many_puzzles(300), "1")].concat();
    for threads in ["1", "4"] {
        assert_eq!(convert(&["--dedup", "-j", threads], &all), first);
    }
    assert_eq!(convert(&["--dedup", "--canonical"], &all), convert(&["--canonical"], &first));
}

#[test]
fn diagonals_leave_fewer_symmetries() {
    let swapped = [&PUZZLE[9..18], &PUZZLE[..9], &PUZZLE[18..]].concat();
    let turned: String = PUZZLE.chars().rev().collect();
    let all = text(&[PUZZLE, &swapped, &turned]);
    assert_eq!(convert(&["--dedup"], &all), text(&[PUZZLE]));
    assert_eq!(convert(&["--dedup", "--diagonal"], &all), text(&[PUZZLE, &swapped]));
}

#[test]
fn exclude_drops_what_another_file_has_in_disguise() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("train.txt");
    let (train, name) = (disguised(&many_puzzles(60), "2"), path.to_str().unwrap());
    std::fs::write(&path, &train).unwrap();
    let (all, rest) = (many_puzzles(90), 60 * 82..);
    assert_eq!(convert(&["--exclude", name], &all), all[rest.clone()]);

    std::fs::write(&path, train + &PUZZLE[1..]).unwrap();
    let run = arcwise(&["convert", "--exclude", name], &*all);
    assert_eq!((&*run.out, run.code), (&all[rest], 2));
    assert!(run.err.contains("train.txt:61: not excluded"), "{run:?}");
    for options in
        [&["--exclude", "missing.txt"][..], &["--exclude", "-"], &["--exclude", name, "-o", name]]
    {
        let run = arcwise(&[&["convert"], options].concat(), &*all);
        assert_eq!((&*run.out, run.code), ("", 2));
    }
}

#[test]
fn every_fault_in_an_excluded_file_is_shown_or_counted() {
    let train = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&train, text(&[PUZZLE]) + text(&[&PUZZLE[1..]; 13]).as_str()).unwrap();
    let run = arcwise(&["convert", "--exclude", train.path().to_str().unwrap()], SOLUTION);
    assert_eq!(run.err.matches("not excluded").count(), 10);
    assert!(run.err.contains("3 more messages"), "{run:?}");
}

#[test]
fn a_solution_and_an_id_move_with_their_puzzle() {
    let table = format!("id,puzzle,solution\n007,{PUZZLE},{SOLUTION}\n");
    for (options, count) in [(&["--canonical"][..], 1), (&["--equivalents", "3"], 3)] {
        let out = convert(&[&["--to", "csv", "--keep", "id"], options].concat(), &table);
        assert!(!out.contains(SOLUTION));
        let run = arcwise(&["verify", "--format", "csv", "--keep", "id"], out);
        assert_eq!(run.out, "id,status,breach\n".to_owned() + &"007,valid,\n".repeat(count));
    }
}

#[test]
fn other_rules_are_refused_by_name() {
    let killer = ".Cage~3~R1C1~R1C2\n";
    for option in ["--canonical", "--dedup", "--equivalents=2"] {
        let run = arcwise(&["convert", option], format!("{PUZZLE}\n\n{killer}"));
        assert_eq!((run.lines().last(), run.code), (Some(&"invalid"), 2));
        assert!(run.err.contains("killer-cage"), "{run:?}");
    }
}
