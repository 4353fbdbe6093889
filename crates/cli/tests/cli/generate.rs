use crate::support::*;

fn generate(options: &str) -> Run {
    let arguments: Vec<_> = std::iter::once("generate").chain(options.split_whitespace()).collect();
    arcwise(&arguments, "")
}

#[test]
fn the_output_is_the_same_for_any_threads_and_any_strategy() {
    let first = generate("-n 40 --seed 7 -j 1");
    assert_eq!((first.code, first.err.as_str()), (0, ""));
    assert_eq!(generate("-n 40 --seed 7 -j 3").out, first.out);
    assert_eq!(generate("-n 2 --seed 7 -s dlx").lines(), first.lines()[..2]);
    assert_eq!(arcwise(&["count", "-s", "dlx"], first.out).lines(), ["1"; 40]);
}

#[test]
fn the_seed_that_is_printed_repeats_the_run() {
    let first = generate("-n 2");
    let seed = first.err.strip_prefix("seed: ").unwrap();
    assert_eq!(generate(&format!("-n 2 --seed {seed}")).out, first.out);
}

#[test]
fn grids_are_separated_across_jobs() {
    let run = generate("-n 20 --size 4 --seed 1 --format grid");
    assert_eq!(run.out.split("\n\n").count(), 20);
    assert_eq!(arcwise(&["count"], run.out).lines(), ["1"; 20]);
}

#[test]
fn an_impossible_request_says_why() {
    for (options, code, reason) in [
        ("--size 4 --rule anti-king", 2, "no board satisfies these rules"),
        ("--size 4 --rule non-consecutive --full", 2, "no board satisfies these rules"),
        ("--method shuffle --rule non-consecutive", 2, "no formula for a board"),
        ("--size 6 -s simd", 2, "the strategy cannot run these rules"),
        ("--full --difficulty easy", 2, "cannot be used with"),
        ("--size 25 --timeout 0.01", 3, "time limit"),
    ] {
        let run = generate(options);
        assert_eq!((run.code, run.out.as_str()), (code, ""), "{options}");
        assert!(run.err.contains(reason), "{options}: {}", run.err);
    }
}

#[test]
fn the_commands_in_the_readme_of_the_puzzles_still_make_them() {
    let read = |path: &str| std::fs::read_to_string(format!("{REPOSITORY}/{path}")).unwrap();
    let readme = read("puzzles/README.md");
    let commands = readme.lines().filter_map(|line| line.strip_prefix("arcwise generate "));
    let commands: Vec<_> = commands.filter_map(|command| command.split_once(" -o ")).collect();
    assert_eq!(commands.len(), 5);
    for (options, path) in commands {
        let first = generate(&options.replace("-n 200", "").replace("-n 10", ""));
        assert!(first.code == 0 && read(path).starts_with(&first.out), "{path}");
    }
    for path in ["puzzles/killer.toml", "puzzles/thermo.toml", "puzzles/custom.toml"] {
        let clues = arcwise(&["convert", "--to", "line", path], "").out;
        assert_eq!(generate(&format!("--seed 6 --rules-file {path}")).out, clues, "{path}");
        assert_eq!(arcwise(&["count", "-s", "sat", path], "").out, "1\n", "{path}");
    }
}
