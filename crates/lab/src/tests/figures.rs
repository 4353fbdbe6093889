//! Reports on made-up times, against figures worked by hand.

use super::{File, assert_notes, row};
use crate::Verdict;
use serde_json::{Value, json};

const EVEN: &[(usize, u64)] = &[(0, 10), (1, 10), (2, 10), (3, 10)];

#[track_caller]
fn assert_close(found: Option<f64>, expected: f64) {
    assert!((found.unwrap() / expected - 1.0).abs() < 1e-5, "{found:?} is not {expected}");
}

#[test]
fn the_ratio_and_the_ranking_use_only_the_puzzles_in_common() {
    // "sampler" has the higher throughput, only because it never reached the hard puzzles.
    let file = File::new(&["sampler", "thorough"])
        .times(0, &[(2, 30), (0, 30)], &[60, 60, 60])
        .times(1, &[(2, 20), (0, 20), (1, 380), (3, 380)], &[360, 400, 440]);
    let report = file.report();
    let [thorough, sampler] = report.rows() else { panic!("{report}") };
    assert_eq!((&*thorough.solver, sampler.ratio_puzzles), ("thorough", 2));
    assert!(report.to_string().contains("≈3.00×"), "{report}");
    assert_close(thorough.puzzles_per_second, 10.0);
    assert_close(thorough.spread, 0.1);
    assert_close(thorough.median_seconds, 0.02);
    assert_close(thorough.worst_seconds, 0.38);
    assert_notes(&report, "sampler had time for only a sample");
}

#[test]
fn a_time_out_counts_against_its_solver_and_makes_the_ratio_a_bound() {
    let file = File::new(&["steady", "brittle"]).times(0, EVEN, &[40]).times(
        1,
        &[(0, 1), (1, 1), (2, 2), (3, 1000)],
        &[4],
    );
    let report = file.report();
    let brittle = row(&report, "brittle");
    assert_close(brittle.ratio, 25.1);
    assert_close(brittle.par2_seconds, 0.501);
    assert_close(brittle.puzzles_per_second, 3.0 / 1.004);
    assert!(report.to_string().contains("≥25.1×"), "{report}");
    let json: Value = serde_json::from_str(&report.to_json()).unwrap();
    assert_eq!(json["rows"][1]["worst_seconds"], "timeout");
}

#[test]
fn waiting_for_the_processor_is_noted() {
    let mut file = File::new(&["one"]).times(0, EVEN, &[40]);
    file.0[1]["turn_nanoseconds"] = json!(400);
    file.0[1]["waiting_nanoseconds"] = json!(100);
    assert_notes(&file.report(), "waited for it 25% of the time");
}

fn trend(before: &[u64], now: &[u64]) -> Value {
    let report = |runs| File::new(&["one"]).times(0, EVEN, runs).report();
    let json = report(now).with_baseline(&report(before)).unwrap().to_json();
    serde_json::from_str::<Value>(&json).unwrap()["rows"][0]["baseline"]["trend"].clone()
}

#[test]
fn only_a_change_beyond_noise_is_faster_or_slower() {
    assert_eq!(trend(&[99, 100, 101], &[119, 120, 121]), "slower");
    assert_eq!(trend(&[99, 100, 101], &[79, 80, 81]), "faster");
    assert_eq!(trend(&[70, 100, 130], &[90, 120, 150]), "within_noise");
    assert_eq!(trend(&[100, 100, 100], &[103, 103, 103]), "within_noise");
    assert_eq!(trend(&[100], &[200, 200]), "too_few_runs");
    assert_eq!(trend(&[1, 1], &[2, 2]), "runs_too_short");
}

#[test]
fn a_baseline_of_other_work_is_refused() {
    for (path, value) in [("/input/hash", json!("def")), ("/options/limit", json!(1))] {
        let other = File::new(&["one"]).with(path, value).report();
        assert!(File::new(&["one"]).report().with_baseline(&other).is_err());
    }
}

fn shard(index: usize, solver: &str) -> File {
    let file = File::new(&[solver]).with("/shard", json!({"index": index, "count": 4}));
    file.times(0, &[(index - 1, 10)], &[10])
}

#[test]
fn shards_that_are_missing_doubled_or_foreign_are_named_and_not_counted() {
    let results = (shard(3, "one").with("/input/hash", json!("def")).read("foreign"))
        .merge(shard(1, "one").read("first"))
        .merge(shard(1, "one").read("again"))
        .merge(shard(2, "one").read("second"))
        .merge(shard(2, "two").read("other solver"))
        .merge(shard(4, "one").with("/options/timeout_seconds", json!(9.0)).read("patient"));
    let report = results.report();
    assert_notes(&report, "foreign is left out: it is from another input");
    assert_notes(&report, "again is left out: shard 1/4 is doubled, and is taken from first");
    assert_notes(&report, "patient is left out: it has a time-out of 9 s");
    assert_notes(&report, "shards 3/4 and 4/4 are missing");
    assert_notes(&report, "shard 1/4 is missing for two");
    assert_eq!((report.verdict(), row(&report, "one").attempted), (Verdict::Incomplete, 2));
    assert!(report.to_string().starts_with("four.txt: 2 of 4 puzzles"));
}

#[test]
fn names_stay_text_in_every_form() {
    let file =
        File::new(&["=<i>&|\u{1b}[2J", "@b,\"c\""]).with("/input/name", json!("</title><script>"));
    let report = file.times(0, EVEN, &[40]).times(1, EVEN, &[80]).report();
    assert!(!report.to_string().contains('\u{1b}'));
    let csv = report.to_csv();
    assert!(csv.contains("\n'=<i>") && csv.contains("\n\"'@b,\"\"c\"\"\","), "{csv}");
    assert!(report.to_markdown().contains("| =&lt;i>&amp;\\|"));
    #[cfg(feature = "plot")]
    for markup in [report.to_html(), report.to_svg(crate::Chart::Cactus).unwrap()] {
        assert!(markup.contains("=&lt;i&gt;&amp;") && markup.contains("&lt;script&gt;"));
        assert!(!markup.contains("=<i>") && !markup.contains("<script"));
    }
}

#[cfg(feature = "plot")]
#[test]
fn the_page_has_the_charts_that_there_are_figures_for() {
    let charts = |file: File| file.report().to_html().matches("<svg").count();
    assert_eq!(charts(File::new(&["idle"])), 0);
    assert_eq!(charts(File::new(&["one"]).times(0, &[(0, 10)], &[])), 2);
    assert_eq!(charts(File::new(&["one", "two"]).times(0, EVEN, &[40]).times(1, EVEN, &[9])), 3);
    assert!(File::new(&["idle"]).report().to_svg(crate::Chart::Scatter).is_err());
}
