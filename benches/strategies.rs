//! Each strategy on the sets in `puzzles/`: the uniqueness check on one thread, without set-up.

use arcwise::sudoku::Puzzle;
use arcwise::sudoku::formats::{ReadOptions, Reader};
use arcwise::{BuiltIn, Limits, Solver};
use criterion::{Criterion, SamplingMode, Throughput};
use std::error::Error;
use std::hint::black_box;
use std::path::Path;

/// The name of each set, and the rules that it has beyond the classic ones.
const SETS: [(&str, &[&str]); 3] = [("easy", &[]), ("hard", &[]), ("diagonal", &["diagonal"])];

/// Naive backtracking would take hours over a whole set, so it gets a few that it can finish.
const PUZZLES_FOR_BACKTRACK: usize = 2;
const NODES_FOR_BACKTRACK: u64 = 20_000_000;

fn read(set: &str, rules: &[&str]) -> Result<Vec<Puzzle>, Box<dyn Error>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../puzzles/{set}.txt"));
    let options = rules.iter().copied().fold(ReadOptions::default(), ReadOptions::with_named_rule);
    Ok(Reader::open(&path, options)?.collect::<Result<_, _>>()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let limits = Limits::NONE.with_solutions(2);
    for (set, rules) in SETS {
        let puzzles = read(set, rules)?;
        let model = puzzles.first().ok_or("the set is empty")?.rules().model();
        let mut group = criterion.benchmark_group(set);
        group.sampling_mode(SamplingMode::Flat);
        for strategy in BuiltIn::all().map(BuiltIn::strategy).filter(|it| it.is_complete()) {
            let solver = Solver::new(&model, strategy.as_ref())?.with_threads(1);
            let mut givens: Vec<_> = puzzles.iter().map(Puzzle::givens).collect();
            if strategy.name() == "backtrack" {
                let bounded = limits.with_nodes(NODES_FOR_BACKTRACK);
                let finished = givens
                    .into_iter()
                    .filter(|&puzzle| !solver.solve(puzzle, &bounded).outcome.status.gave_up());
                givens = finished.take(PUZZLES_FOR_BACKTRACK).collect();
            }
            group.throughput(Throughput::Elements(givens.len() as u64));
            group.bench_function(strategy.name(), |bencher| {
                bencher.iter(|| solver.count_batch(black_box(&givens), &limits));
            });
        }
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
