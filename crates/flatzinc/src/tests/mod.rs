//! Tests that go from FlatZinc text to FlatZinc output.

mod annotations;
mod builtins;
mod globals;
mod infinity;
mod json;
mod oracle;
mod reading;
mod solving;
mod unbounded;

use crate::{Options, Problem, Verdict};
use arcwise_backtrack::Backtrack;
use arcwise_core::Strategy;
use arcwise_dlx::Dlx;
use arcwise_learn::Learn;
use arcwise_propagate::Propagate;
use arcwise_sat::Sat;

const PROPAGATE: &dyn Strategy = &Propagate::new();
const STRATEGIES: [&dyn Strategy; 5] =
    [&Backtrack::new(), PROPAGATE, &Learn::new(), &Dlx::new(), &Sat::new()];

fn all() -> Options {
    Options::default().with_solutions(0)
}

fn run(text: &str, strategy: &dyn Strategy, options: Options) -> (Verdict, String) {
    let mut out = Vec::new();
    let verdict = Problem::parse(text).unwrap().solve(strategy, &options, &mut out).unwrap();
    (verdict, String::from_utf8(out).unwrap())
}

/// The numbers of each solution in `output`, with Booleans as 0 and 1.
fn solutions(output: &str) -> Vec<Vec<i64>> {
    let value = |line: &str| match line.split_once(" = ").unwrap().1.trim_end_matches(';') {
        "true" => 1,
        "false" => 0,
        number => number.parse().unwrap(),
    };
    let blocks = output.split_inclusive("----------\n");
    let blocks = blocks.filter_map(|block| block.strip_suffix("----------\n"));
    blocks.map(|block| block.lines().map(value).collect()).collect()
}
