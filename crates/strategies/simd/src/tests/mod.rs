//! Tests of the strategy as a whole, and the models and puzzles that they share.

mod answers;
mod determinism;
mod pools;
mod recognition;

use crate::Simd;
use arcwise_core::{
    AllDifferent, BatchSink, Deadline, Domain, Givens, Limits, Model, Outcome, Plan, Searcher,
    Strategy, Var,
};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::ControlFlow;

/// Sparse grids with a contradiction that guesses in the tightest band are slow to reach, and how
/// many solutions each has, up to two.
const TRAPS: [(&str, u64); 5] = [
    (".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........", 0),
    ("3..2..................61....2............2.3.7.31...6.................21.12......", 0),
    ("...31...2698........4..............4......................3.......9....1...1.....", 0),
    (".7.3.6....2......9....1.5............5...7...........1.1..8........4.............", 2),
    (".....3......4..............8....4...3.......5..2....67.............7....7...3....", 2),
];

/// Every solution of a puzzle in the order that they came, and the outcome.
type Answer = (Vec<Vec<i64>>, Outcome);

fn random(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn parse(line: &str) -> Vec<u8> {
    line.bytes().map(|symbol| symbol.saturating_sub(b'0')).collect()
}

fn add_group(model: &mut Model, is_member: impl Fn(usize, usize) -> bool) {
    let cells = (0..81).filter(|cell| is_member(cell / 9, cell % 9));
    model.add(AllDifferent::new(cells.map(Var::new)));
}

fn latin_square() -> Model {
    let mut model = Model::new();
    model.variables(81, 1..=9);
    for line in 0..9 {
        add_group(&mut model, |row, _| row == line);
        add_group(&mut model, |_, column| column == line);
    }
    model
}

fn classic() -> Model {
    let mut model = latin_square();
    (0..9).for_each(|index| add_group(&mut model, |row, column| row / 3 * 3 + column / 3 == index));
    model
}

/// The constraints of classic sudoku on other domains.
fn classic_on(domain_of: impl Fn(usize) -> Domain) -> Model {
    let mut model = Model::new();
    for cell in 0..81 {
        model.variable(domain_of(cell));
    }
    for unit in classic().constraints() {
        model.add(AllDifferent::new(unit.scope().iter().rev().copied()));
    }
    model
}

fn diagonal() -> Model {
    let mut model = classic();
    add_group(&mut model, |row, column| row == column);
    add_group(&mut model, |row, column| row + column == 8);
    model
}

fn windoku() -> Model {
    let mut model = classic();
    for (top, left) in [(1, 1), (1, 5), (5, 1), (5, 5)] {
        let (rows, columns) = (top..top + 3, left..left + 3);
        add_group(&mut model, |row, column| rows.contains(&row) && columns.contains(&column));
    }
    model
}

fn anti_knight() -> Model {
    let mut model = classic();
    for (first, second) in (0..81_usize).flat_map(|cell| (0..cell).map(move |other| (cell, other)))
    {
        if (first / 9).abs_diff(second / 9) * (first % 9).abs_diff(second % 9) == 2 {
            model.add(AllDifferent::new([first, second].map(Var::new)));
        }
    }
    model
}

fn plan(model: &Model) -> Box<dyn Plan> {
    Simd::new().compile(model, Deadline::NEVER).unwrap()
}

/// Some solution of `model`, with its digits renamed at random.
fn full_grid(model: &Model, random: &mut ChaCha8Rng) -> Vec<u8> {
    let (solutions, _) = search(&mut *plan(model).searcher(), Givens::NONE, &Limits::FIRST);
    model.check(Givens::NONE, &solutions[0]).unwrap();
    let mut names: Vec<u8> = (1..=9).collect();
    names.shuffle(random);
    solutions[0].iter().map(|&digit| names[digit as usize - 1]).collect()
}

/// `clues` cells of `grid`. One time in four, one of them is then set to any digit.
fn puzzle_from(grid: &[u8], clues: usize, random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut cells: Vec<usize> = (0..81).collect();
    cells.shuffle(random);
    let mut puzzle = grid.to_vec();
    cells[clues..].iter().for_each(|&cell| puzzle[cell] = 0);
    if random.random_ratio(1, 4) {
        puzzle[cells[0]] = random.random_range(1..=9);
    }
    puzzle
}

fn search(searcher: &mut dyn Searcher, givens: Givens<'_>, limits: &Limits) -> Answer {
    let mut solutions = Vec::new();
    let outcome = searcher.search(givens, limits, &mut |solution| {
        solutions.push(solution.to_vec());
        ControlFlow::Continue(())
    });
    (solutions, outcome)
}

struct Recorder {
    wants_solutions: bool,
    solutions: Vec<Vec<Vec<i64>>>,
    outcomes: Vec<Option<Outcome>>,
}

impl BatchSink for Recorder {
    fn wants_solutions(&self) -> bool {
        self.wants_solutions
    }

    fn solution(&mut self, puzzle: usize, values: &[i64]) -> ControlFlow<()> {
        assert_eq!(self.outcomes[puzzle], None, "a solution came after the outcome");
        self.solutions[puzzle].push(values.to_vec());
        ControlFlow::Continue(())
    }

    fn finish(&mut self, puzzle: usize, outcome: Outcome) {
        assert_eq!(self.outcomes[puzzle].replace(outcome), None, "a puzzle finished twice");
    }
}

fn search_batch(
    searcher: &mut dyn Searcher,
    puzzles: &[Vec<u8>],
    limits: &Limits,
    wants_solutions: bool,
) -> Vec<Answer> {
    let givens: Vec<_> = puzzles.iter().map(|puzzle| Givens::from_bytes(puzzle)).collect();
    let (solutions, outcomes) = (vec![Vec::new(); givens.len()], vec![None; givens.len()]);
    let mut recorder = Recorder { wants_solutions, solutions, outcomes };
    searcher.search_batch(&givens, limits, &mut recorder);
    recorder.solutions.into_iter().zip(recorder.outcomes.into_iter().map(Option::unwrap)).collect()
}

fn guesses(outcome: &Outcome) -> u64 {
    outcome.statistics.get("guesses").unwrap()
}
