//! `arcwise exact-cover`.

use crate::support::*;
use arcwise::BuiltIn;

const COLOURS: &str = "| two ways\np q | x\np x:a\np x:b\nq x:a\nq x:b\nq x\n";

fn cover(options: &str, input: impl Into<Vec<u8>>) -> Run {
    arcwise(
        &["exact-cover"].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>(),
        input,
    )
}

/// One more pigeon than there are holes, which takes any search far too long to refute.
fn pigeons() -> String {
    let names =
        |prefix: char, count| (0..count).map(|it| format!("{prefix}{it} ")).collect::<String>();
    let options: String = (0..31 * 30).map(|it| format!("p{} h{}\n", it / 30, it % 30)).collect();
    format!("{}| {}\n{options}", names('p', 31), names('h', 30))
}

#[test]
fn every_general_strategy_counts_colours_and_multiplicities() {
    for strategy in BuiltIn::general() {
        let options = format!("--count -s {}", strategy.name());
        assert_eq!(cover(&options, COLOURS).out, "2\n");
        assert_eq!(cover(&format!("{options} puzzles/exact-cover/rota.dlx"), "").out, "7\n");
    }
}

#[test]
fn the_examples_have_their_known_counts() {
    for (name, count) in [("queens", "92\n"), ("soma", "11520\n"), ("crossword", "2\n")] {
        assert_eq!(cover(&format!("--count puzzles/exact-cover/{name}.dlx"), "").out, count);
    }
}

#[test]
fn each_format_shows_solutions_and_their_absence() {
    assert_eq!(cover("--all", COLOURS).out, "p x:a\nq x:a\n\np x:b\nq x:b\n");
    let json = cover("--format json", "a\" b\n a\"\tb ").out;
    assert_eq!(json, "{\"status\":\"solved\",\"options\":[\"a\\\"\\tb\"]}\n");
    assert_eq!(
        cover("--format csv", "a\"\na\"").out,
        "status,solution,option\nsolved,1,\"a\"\"\"\n"
    );
    assert_eq!(cover("--count --limit 1", COLOURS).out, "1+\n");
    let (none, zero) = (cover("", "a b\na"), cover("--count --format json", "a b\na"));
    assert_eq!((none.code, &*none.out), (1, "unsolvable\n"));
    assert_eq!((zero.code, &*zero.out), (0, "{\"status\":\"exact\",\"count\":0}\n"));
}

#[test]
fn a_time_out_is_no_answer() {
    for options in ["--timeout 0.05", "--timeout 0.05 --count", "--timeout 1e-9 --all"] {
        let run = cover(options, pigeons());
        assert_eq!((run.code, &*run.out), (3, "timeout\n"));
    }
}

#[test]
fn a_file_is_decoded_and_its_faults_are_named() {
    let saved = format!("\u{feff}{}", COLOURS.replace('\n', "\r\n"));
    let utf16: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(cover("", utf16).out, "p x:a\nq x:a\n");
    let run = cover("", "p q\n\np r\n");
    assert_eq!((run.code, &*run.err), (2, "arcwise: <stdin>:3: `r` is not one of the items\n"));
    assert!(cover("", "p | x\nx\np").err.contains("<stdin>:2: warning: the option has no primary"));
}

#[test]
fn compare_races_a_file() {
    let file = "puzzles/exact-cover/queens.dlx";
    let run = arcwise(&["compare", file, "-s", "dlx,learn", "--limit", "0", "--runs", "1"], "");
    assert!(
        run.code == 0 && run.out.contains("queens.dlx") && run.out.contains("learn"),
        "{run:?}"
    );
    assert_eq!(arcwise(&["compare", file, "puzzles/easy.txt"], "").code, 2);
}
