use crate::support::*;

fn run(command: &str) -> Run {
    arcwise(&command.split_whitespace().collect::<Vec<_>>(), "")
}

#[test]
fn every_general_strategy_gives_the_known_answers() {
    let cases = [
        ("chess knight g2 a8", "4"),
        ("chess knight g2 h2", "3"),
        ("chess knight a1 h8", "6"),
        ("chess knight c3 c3", "0"),
        ("chess knight a1 b2 --size 3", "unreachable"),
        ("chess queens 3", "unsolvable"),
        ("chess queens 6 --count", "4"),
        ("pair-difference --difference 7 10 8 12 15 5", "1"),
        ("pair-difference --difference 15 10 30 20 50 40", "0"),
        ("pair-difference --difference 0 -3 4 -3", "1"),
        ("pair-difference --difference 1 -9223372036854775808 9223372036854775807", "0"),
    ];
    for built_in in arcwise::BuiltIn::all().filter(|each| each.is_general()) {
        for (command, answer) in cases {
            let command = format!("{command} -s {}", built_in.strategy().name());
            let run = run(&command);
            assert_eq!((run.code, run.lines()[0]), (0, answer), "{command}");
        }
    }
}

#[test]
fn many_numbers_come_from_standard_input() {
    let evens: String =
        (0..100_000_i64).map(|half| format!("{}\n", half * 2_000_000_014)).collect();
    let find =
        |extra: &str| arcwise(&["pair-difference", "--difference", "7"], evens.clone() + extra);
    assert_eq!(find("").out, "0\n");
    assert_eq!(find("4000000035").out, "1\n4000000028 4000000035\n");
}

#[test]
fn a_bad_square_or_number_is_named() {
    for (command, culprit) in [
        ("chess knight a1 j9", "j9"),
        ("chess is-light i1", "i1"),
        ("chess is-light 4e", "4e"),
        ("chess queens 1001", "1001"),
        ("pair-difference --difference 7 1 2.5", "2.5"),
        ("pair-difference --difference seven 1 8", "seven"),
    ] {
        let run = run(command);
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{command}");
        assert!(run.err.contains(culprit), "{command}: {}", run.err);
    }
}

#[test]
fn a_time_limit_is_not_mistaken_for_an_answer() {
    let run = run("chess queens 40 --count --timeout 0.05");
    assert_eq!((run.code, run.out.as_str()), (3, "timeout\n"));
}

#[test]
fn a_race_follows_the_answer() {
    let run = run("chess queens 6 --count --compare");
    assert_eq!((run.code, run.lines()[0]), (0, "4"));
    assert!(["backtrack", "dlx", "sat", "propagate"].iter().all(|name| run.out.contains(name)));
}
