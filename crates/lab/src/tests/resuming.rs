//! Going on from the file of a race that was killed.

use super::races::HONEST;
use super::trios;
use crate::{Race, Results, Verdict, Workload};
use arcwise_backtrack::Backtrack;
use std::io::{self, Read, Seek, Write};
use std::time::Duration;

fn race(workload: &Workload) -> Race<'_> {
    const BACKTRACK: &Backtrack = &Backtrack::new();
    let race = Race::new(workload).strategy(&HONEST).strategy(BACKTRACK);
    race.timeout(Duration::from_secs(200) / 3).runs(2)
}

/// How the race ends when it goes on from `text`, and what the file then holds.
fn resume(race: Race<'_>, text: &str) -> (io::Result<Results>, String) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let results = race.resume(file.try_clone().unwrap()).run();
    let mut after = String::new();
    file.rewind().and_then(|()| file.read_to_string(&mut after)).unwrap();
    (results, after)
}

#[test]
fn a_race_that_is_killed_anywhere_keeps_what_it_had_and_does_the_rest_once() {
    // More than one turn for each solver.
    let workload = trios(2_100);
    let whole = resume(race(&workload), "").1;
    let line_ends = whole.match_indices('\n').map(|(end, _)| end + 1);
    for (kept, torn) in line_ends.zip([0, 5].into_iter().cycle()) {
        let (results, after) = resume(race(&workload), &whole[..whole.len().min(kept + torn)]);
        assert!(after.starts_with(&whole[..kept]));
        assert_eq!(after.matches("\"end\"").count(), 1);
        for report in
            [results.unwrap().report(), Results::read("file", after.as_bytes()).unwrap().report()]
        {
            assert_eq!(report.verdict(), Verdict::Sound);
            assert!(
                report.rows().iter().all(|row| (row.answered, row.runs) == (2_100, 2)),
                "{report}"
            );
            assert_eq!(report.instances().nth(2).unwrap().instance, "trios:2");
        }
    }
}

#[test]
fn the_budget_that_was_spent_stays_spent() {
    let workload = trios(30);
    let poor = || race(&workload).budget(Duration::from_nanos(1));
    let whole = resume(poor(), "").1;
    let report = resume(poor(), whole.trim_end()).0.unwrap().report();
    assert!(report.rows().iter().all(|row| row.attempted == 1));
}

#[test]
fn the_file_of_another_race_is_refused_and_left_alone() {
    let (workload, other, third) = (trios(3), trios(4), Backtrack::new());
    let saved = resume(race(&workload), "").1;
    let torn = saved.trim_end();
    let cases = [
        (race(&other), torn, "is from another input"),
        (race(&workload).limit(1), torn, "has a limit of 2, not 1"),
        (race(&workload).runs(3), torn, "has 2 runs, not 3"),
        (race(&workload).shard(1, 2), torn, "is shard 1/1"),
        (race(&workload).strategy_as("third", &third), torn, "races tampered, backtrack, not"),
        (race(&workload), &saved.repeat(2), "holds more than one race"),
        (race(&workload), "123456789", "is not a results file"),
    ];
    for (race, text, words) in cases {
        let (results, after) = resume(race, text);
        assert!(results.unwrap_err().to_string().contains(words), "{words}");
        assert_eq!(after, text);
    }
}

#[test]
fn times_in_the_file_that_add_up_past_64_bits_do_not_overflow() {
    let workload = trios(3);
    let unlimited = || race(&workload).budget(Duration::MAX);
    let mut first_pass = String::new();
    for line in resume(unlimited(), "").1.lines().take_while(|line| !line.contains("\"batch\"")) {
        let mut record: serde_json::Value = serde_json::from_str(line).unwrap();
        if record["type"] == "attempts" {
            record["nanoseconds"].as_array_mut().unwrap().fill(u64::MAX.into());
        }
        first_pass += &format!("{record}\n");
    }
    let report = resume(unlimited(), &first_pass).0.unwrap().report();
    assert!(report.rows().iter().all(|row| row.runs == 2), "{report}");
}
