//! Races against shell scripts.

use super::{assert_notes, row, trios};
use crate::{External, LineFormat, Race, Report, Verdict, Workload};
use arcwise_backtrack::Backtrack;
use arcwise_core::{Givens, Model};
use std::time::Duration;

const COUNTER: &str = "sed -e s/120/1/ -e s/100/2+/ -e s/110/0/";

struct Digits;

impl LineFormat for Digits {
    fn write_puzzle(&self, _: &Model, givens: Givens<'_>, line: &mut Vec<u8>) {
        line.extend(givens.bytes().iter().map(|value| b'0' + value).chain(*b"\n"));
    }

    fn read_solution(&self, _: &Model, line: &str) -> Option<Vec<i64>> {
        line.chars().map(|digit| digit.to_digit(10).map(i64::from)).collect()
    }
}

fn race<'a>(workload: &'a Workload, script: &str) -> Race<'a> {
    const BACKTRACK: &Backtrack = &Backtrack::new();
    let external = External::new("script", "sh", ["-c", script]);
    let race = Race::new(workload).strategy(BACKTRACK).external(external, &Digits);
    race.runs(1).timeout(Duration::from_secs(60))
}

fn report(script: &str, limit: u64) -> Report {
    race(&trios(9), script).limit(limit).run().unwrap().report()
}

#[test]
fn an_honest_program_may_count_or_solve_and_use_its_exit_code() {
    let solver = "sed -e s/120/123/ -e s/100/132/ -e s/110/unsolvable/; exit 1";
    for report in [report(COUNTER, 2), report(solver, 1)] {
        let script = row(&report, "script");
        assert_eq!((report.verdict(), script.answered, script.runs), (Verdict::Sound, 9, 1));
        assert_eq!(script.median_seconds, None);
    }
}

#[test]
fn the_puzzles_may_come_in_a_file() {
    let (workload, script) = (trios(3), format!("{COUNTER} \"$0\""));
    let external = External::new("script", "sh", ["-c", &script, "{}"]);
    let race = Race::new(&workload).external(external, &Digits).timeout(Duration::from_secs(60));
    assert_notes(
        &race.run().unwrap().report(),
        "no other solver confirms the counts of script on 3",
    );
}

#[test]
fn wrong_counts_and_wrong_solutions_are_caught() {
    let reports = [
        ("backtrack found 1 solution; script found 2 solutions", report("sed s/.*/2/", 2)),
        ("script is wrong on trios:1: in its solution", report("sed s/.*/321/", 1)),
        ("script found no solution", report("sed s/.*/unsolvable/", 1)),
    ];
    for (words, report) in reports {
        assert_notes(&report, words);
        assert_eq!((report.verdict(), row(&report, "script").ratio), (Verdict::Wrong, None));
    }
}

#[test]
fn a_crash_or_rubbish_is_reported_and_the_others_finish() {
    let cases = [
        ("kill -s KILL $$", "signal"),
        ("echo no licence >&2; exit 7", "7, saying \"no licence\""),
        ("sed s/.*/what/", "for trios:1 it printed \"what\", which is not a count"),
        ("echo banner; sed s/.*/1/", "2 lines in place of 1, beginning \"banner\""),
        ("true", "0 lines in place of 1"),
        ("yes 1", "far more than its answers"),
    ];
    for (script, words) in cases {
        let report = report(script, 2);
        assert_notes(&report, words);
        assert_eq!(
            (report.verdict(), row(&report, "backtrack").answered),
            (Verdict::Incomplete, 9)
        );
    }
}

#[test]
fn a_program_that_buffers_its_output_is_charged_only_for_the_puzzle_that_it_hangs_on() {
    let script = format!("all=$({COUNTER}); case $all in *0*) sleep 600;; esac; echo \"$all\"");
    let mut workload = trios(2);
    let model = workload.add_model(super::trio());
    for givens in [[1, 1, 0], [1, 2, 0], [1, 0, 0]] {
        workload.add_puzzle(model, Givens::from_bytes(&givens), "more", 0);
    }
    let race = race(&workload, &script).timeout(Duration::from_secs(1)).budget(Duration::MAX);
    let report = race.run().unwrap().report();
    assert_eq!((row(&report, "script").answered, row(&report, "script").timed_out), (4, 1));
}

#[test]
fn no_child_of_a_program_outlives_it() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("children");
    let script = format!("sleep 600 & echo $! >>'{}'; {COUNTER}", list.display());
    assert_eq!(report(&script, 2).verdict(), Verdict::Sound);
    let children = std::fs::read_to_string(list).unwrap();
    let is_alive = |child: &str| {
        let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", child]).output();
        state.unwrap().stdout.trim_ascii().first().is_some_and(|&state| state != b'Z')
    };
    assert!(children.lines().count() > 1);
    for child in children.lines() {
        assert!((0..1000).any(|_| !is_alive(child)), "{child} is still running");
    }
}
