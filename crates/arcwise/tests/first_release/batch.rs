//! Reads, solves, checks, writes and generates sudoku.

use arcwise::sudoku::formats::{Format, ReadOptions, Reader, Record, RuleFile};
use arcwise::sudoku::{self, Cell, GenerateOptions, Generator, Puzzle, Rule, Rules, Shape};
use arcwise::{Auto, BuiltIn, Dlx, Givens, Limits, Simd, Solver, Status};
use std::error::Error;
use std::path::Path;

#[test]
fn a_file_is_solved_in_parallel() -> Result<(), Box<dyn Error>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../puzzles/diagonal.txt");
    let options = ReadOptions::default().with_named_rule("diagonal");
    let puzzles: Vec<Puzzle> = Reader::open(&path, options)?.take(50).collect::<Result<_, _>>()?;
    assert_eq!(sudoku::count_batch(&puzzles, 2)?, [1; 50]);
    let solutions = sudoku::solve_batch(&puzzles)?;

    let model = puzzles[0].rules().model();
    let givens: Vec<Givens> = puzzles.iter().map(Puzzle::givens).collect();
    let solver = Solver::new(&model, &Dlx::new())?.with_threads(2);
    for (index, answer) in solver.solve_batch(&givens, &Limits::NONE).iter().enumerate() {
        assert_eq!(answer.outcome.status, Status::Exhausted);
        model.check(givens[index], &answer.solutions[0])?;
        let cells = solutions[index].as_ref().ok_or("unsolvable")?.cells();
        assert!(cells.iter().map(|&cell| i64::from(cell)).eq(answer.solutions[0].iter().copied()));
    }
    Ok(())
}

#[test]
fn rules_come_from_code_or_from_a_file() -> Result<(), Box<dyn Error>> {
    let mut from_code = Rules::new(Shape::new(4)?);
    let cells = [Cell::new(0, 0), "r1c2".parse()?];
    from_code.add(Rule::new("killer-cage")?.with_cells(cells).with_number("sum", 3))?;
    let mut from_file = Rules::new(Shape::with_boxes(2, 2)?);
    RuleFile::parse("[[constraint]]\ntype = 'killer-cage'\ncells = ['r1c1', 'r1c2']\nsum = 3")?
        .apply(&mut from_file)?;
    assert_eq!(from_code, from_file);

    for name in ["auto", "backtrack", "dlx", "sat", "propagate"] {
        let strategy = BuiltIn::named(name).ok_or(name)?.strategy();
        let solver = Solver::new(&from_code.model(), strategy.as_ref())?;
        assert_eq!(solver.count_batch(&[Givens::NONE], &Limits::NONE)[0].solutions, 48);
    }
    assert!(Solver::new(&from_code.model(), &Simd::new()).is_err());
    Ok(())
}

#[test]
fn a_generated_puzzle_is_written_and_read_back() -> Result<(), Box<dyn Error>> {
    let options = GenerateOptions::default().with_seed(1);
    let generator = Generator::new(Rules::new(Shape::CLASSIC), &Auto::new(), options)?;
    let puzzle = generator.puzzles(0..1).next().ok_or("no puzzle")??.puzzle;
    let mut text = Vec::new();
    Format::Grid.write(&mut text, &Record::of(&puzzle))?;
    assert_eq!(sudoku::parse_puzzle(str::from_utf8(&text)?)?, puzzle);
    assert!(!sudoku::solve(&puzzle)?.ok_or("unsolvable")?.to_string().contains('.'));
    Ok(())
}
