use crate::support::*;

#[test]
fn a_count_that_reaches_the_limit_says_so() {
    let input = text(&[&".".repeat(16), "11..............", "1234341221434..."]);
    assert_eq!(arcwise(&["count"], input.clone()).lines(), ["288", "0", "1"]);
    assert_eq!(arcwise(&["count", "--diagonal"], input.clone()).lines(), ["48", "0", "0"]);
    let run = arcwise(&["count", "--limit", "2"], input.clone());
    assert_eq!((run.code, run.lines()), (0, vec!["2+", "0", "1"]));
    let csv = arcwise(&["count", "--limit", "2", "--format", "csv"], input);
    assert_eq!(csv.lines(), ["status,count", "limit,2", "exact,0", "exact,1"]);
}

#[test]
fn every_strategy_stops_at_the_deadline() {
    for built_in in arcwise::BuiltIn::all().filter(|each| each.strategy().is_complete()) {
        let strategy = built_in.strategy();
        let arguments = ["count", "-s", strategy.name(), "--limit", "0", "--timeout", "0.05"];
        let run = arcwise(&arguments, ".".repeat(81));
        assert_eq!((run.code, run.lines()), (3, vec!["timeout"]), "{}", strategy.name());
    }
}

#[test]
fn a_flood_of_bad_lines_gives_a_few_messages_and_a_total() {
    let run = arcwise(&["count"], text(&[PUZZLE]) + text(&[&PUZZLE[..80]]).repeat(5000).as_str());
    assert_eq!((run.code, run.lines().len()), (2, 5001));
    assert!(run.err.lines().count() < 20 && run.err.contains("5000 invalid"), "{}", run.err);
}
