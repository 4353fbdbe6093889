//! The generator and the grades, checked by counting solutions.

use super::*;
use crate::{Argument, Cell, Puzzle, Rule, Rules, Shape};
use arcwise_backtrack::Backtrack;
use arcwise_core::{Deadline, Strategy};
use arcwise_core::{Givens, Limits, Predicate};
use arcwise_propagate::Propagate;
use arcwise_simd::Simd;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

fn rules(size: usize, names: &[&str]) -> Rules {
    let mut rules = Rules::new(Shape::new(size).unwrap());
    names.iter().for_each(|name| rules.add_named(name).unwrap());
    rules
}

/// 6x6, with a rule of the user's on the first three cells.
fn custom(holds: fn(&[i64]) -> bool) -> Rules {
    let mut rules = rules(6, &[]);
    let scope = [0, 1, 2].map(|column| rules.shape().var(Cell::new(0, column)));
    rules.add_constraint("custom", Predicate::new(scope, holds)).unwrap();
    rules
}

/// The vector kernel where it applies, which is quick even without optimisation.
fn strategy(rules: &Rules) -> Box<dyn Strategy> {
    if rules.shape() == Shape::CLASSIC { Box::new(Simd::new()) } else { Box::new(Propagate::new()) }
}

fn generator(rules: &Rules, options: GenerateOptions) -> Generator {
    Generator::new(rules.clone(), &*strategy(rules), options).unwrap()
}

fn cells(grids: impl Iterator<Item = Result<Generated, GenerateError>>) -> Vec<Vec<u8>> {
    grids.map(|grid| grid.unwrap().puzzle.cells().to_vec()).collect()
}

/// A function that counts solutions, up to 2.
fn counter(rules: &Rules) -> impl Fn(&[u8]) -> u64 {
    let plan = strategy(rules).compile(&rules.model(), Deadline::NEVER).unwrap();
    move |clues| {
        let (givens, limits) = (Givens::from_bytes(clues), Limits::NONE.with_solutions(2));
        plan.searcher().search(givens, &limits, &mut |_| ControlFlow::Continue(())).solutions
    }
}

fn is_valid(rules: &Rules, board: &[u8]) -> bool {
    let values: Vec<i64> = board.iter().copied().map(i64::from).collect();
    rules.model().check(Givens::NONE, &values).is_ok()
}

fn parse(line: &str) -> Vec<u8> {
    line.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0) as u8).collect()
}

fn grade(rules: &Rules, clues: &[u8]) -> Difficulty {
    Difficulty::of(&Puzzle::new(rules.clone(), clues.to_vec()).unwrap())
}

#[test]
fn puzzles_are_unique_symmetric_and_lose_that_with_any_further_clue_gone() {
    let rule_sets = [
        rules(4, &[]),
        rules(6, &["diagonal"]),
        rules(9, &[]),
        rules(6, &["anti-knight"]),
        custom(|x| x[0] + x[1] == 2 * x[2]),
    ];
    let symmetries = [Symmetry::None, Symmetry::Rotational, Symmetry::Mirror, Symmetry::Diagonal];
    for (rules, symmetry) in rule_sets.iter().flat_map(|rules| symmetries.map(|each| (rules, each)))
    {
        let (shape, count) = (rules.shape(), counter(rules));
        let generator = generator(rules, GenerateOptions::default().with_symmetry(symmetry));
        for clues in cells(generator.puzzles(0..2)) {
            assert_eq!(count(&clues), 1);
            for cell in shape.cells().filter(|&cell| clues[shape.var(cell).index()] != 0) {
                let pair = [cell, symmetry.image(shape, cell)].map(|cell| shape.var(cell).index());
                assert_ne!(clues[pair[1]], 0, "{symmetry:?} {clues:?}");
                let mut fewer = clues.clone();
                pair.into_iter().for_each(|index| fewer[index] = 0);
                assert_eq!(count(&fewer), 2, "{cell} is spare in {clues:?}");
            }
        }
    }
}

#[test]
fn search_reaches_every_4x4_board() {
    for (names, total) in [(&[][..], 288), (&["diagonal"][..], 48)] {
        let rules = rules(4, names);
        let generator = generator(&rules, GenerateOptions::default());
        let boards: BTreeSet<_> = cells(generator.boards(0..total * 12)).into_iter().collect();
        assert_eq!(boards.len(), total);
        assert!(boards.iter().all(|board| is_valid(&rules, board)));
    }
}

#[test]
fn a_puzzle_does_not_depend_on_the_batch_that_it_is_made_in() {
    let options = GenerateOptions::default().with_seed(5).with_difficulty(Difficulty::Medium);
    let generator = generator(&rules(9, &[]), options);
    let alone = (0..12).flat_map(|number| generator.puzzles(number..number + 1));
    assert_eq!(cells(generator.puzzles(0..12)), cells(alone));
}

#[test]
fn each_difficulty_gives_unique_puzzles_of_its_grade() {
    let classic = rules(9, &[]);
    let cases = [
        (&classic, Difficulty::Easy),
        (&classic, Difficulty::Medium),
        (&classic, Difficulty::Hard),
        (&rules(9, &["diagonal"]), Difficulty::Extreme),
        (&custom(|x| x[0] * x[1] == 2 * x[2]), Difficulty::Medium),
    ];
    for (rules, difficulty) in cases {
        let generator = generator(rules, GenerateOptions::default().with_difficulty(difficulty));
        for clues in cells(generator.puzzles(0..2)) {
            assert_eq!((counter(rules)(&clues), grade(rules, &clues)), (1, difficulty));
        }
    }
}

#[test]
fn a_large_easy_puzzle_keeps_the_clues_that_singles_need() {
    let rules = rules(16, &[]);
    let options = GenerateOptions::default().with_difficulty(Difficulty::Easy);
    let clues = cells(generator(&rules, options).puzzles(0..1)).remove(0);
    assert_eq!(grade(&rules, &clues), Difficulty::Easy);
    assert!(clues.iter().filter(|&&clue| clue != 0).count() < 128);
}

#[test]
fn turning_and_relabelling_keep_the_grade_and_a_further_clue_never_raises_it() {
    let rules = rules(9, &[]);
    let generator = generator(&rules, GenerateOptions::default());
    for (clues, board) in cells(generator.puzzles(0..20)).iter().zip(cells(generator.boards(0..20)))
    {
        let turned = (0..81).map(|index| clues[(8 - index % 9) * 9 + index / 9]);
        let turned: Vec<u8> = turned.map(|value| (10 - value) % 10).collect();
        assert_eq!(grade(&rules, &turned), grade(&rules, clues));
        let helped = [&board[..3], &clues[3..]].concat();
        assert!(grade(&rules, &helped) <= grade(&rules, clues));
    }
}

#[test]
fn a_seed_gives_these_puzzles_and_grades_on_every_machine() {
    let known = [
        (
            Difficulty::Easy,
            "2..7...693.....5.4............1.3.......4.37...5..9..2.24.8.7.........9..7.....45",
        ),
        (
            Difficulty::Medium,
            "418...3.63...1..5...........7.4...652......41..4167.....63....8....9852.....7....",
        ),
        (
            Difficulty::Hard,
            "....6...8..64..9...2...36..78.6....2...1.8.9.5........29...41....72...4.3..8.1...",
        ),
        (
            Difficulty::Extreme,
            ".6...98....2.........3...1..8....9....3.9..2.9.1.68..7...75....8.......24...1.65.",
        ),
    ];
    let rules = rules(9, &[]);
    for (difficulty, line) in known {
        assert_eq!(grade(&rules, &parse(line)), difficulty);
        let options = GenerateOptions::default().with_seed(9).with_difficulty(difficulty);
        assert_eq!(cells(generator(&rules, options).puzzles(0..1)), [parse(line)]);
    }
}

#[test]
fn pencilmarks_count_towards_the_grade() {
    let mut puzzle = Puzzle::new(rules(4, &[]), parse(".2.4.4.221434321")).unwrap();
    assert_eq!(Difficulty::of(&puzzle), Difficulty::Extreme);
    puzzle.restrict(Cell::new(0, 0), [1, 2]).unwrap();
    assert_eq!(Difficulty::of(&puzzle), Difficulty::Easy);
}

#[test]
fn impossible_requests_end_with_one_error() {
    let errors = |rules: &Rules, options| {
        generator(rules, options).puzzles(0..1000).map(Result::unwrap_err).collect::<Vec<_>>()
    };
    let options = GenerateOptions::default();
    assert_eq!(errors(&rules(4, &["anti-king"]), options), [GenerateError::NoBoard]);
    assert_eq!(errors(&custom(|x| x[0] == x[1]), options), [GenerateError::NoBoard]);
    let out_of_reach = GenerateError::OutOfReach { difficulty: Difficulty::Hard, attempts: 1000 };
    let hard = options.with_difficulty(Difficulty::Hard);
    let mut small = rules(4, &[]);
    small.add_constraint("any", Predicate::new([], |_| true)).unwrap();
    assert_eq!(errors(&small, hard), [out_of_reach]);
}

#[test]
fn once_the_first_puzzle_has_the_difficulty_later_ones_get_more_attempts() {
    let options = GenerateOptions::default().with_difficulty(Difficulty::Hard);
    let hasty = |seed| {
        let mut generator = generator(&rules(9, &[]), options.with_seed(seed));
        generator.site.budget.attempts = 1;
        generator.puzzles(0..6).flatten().count()
    };
    assert_eq!((0..8).map(hasty).collect::<BTreeSet<_>>(), [0, 6].into());
}

#[test]
fn rules_with_only_a_few_dozen_boards_up_to_relabelling_still_get_one() {
    let rules = rules(9, &["anti-knight", "diagonal"]);
    let generator = generator(&rules, GenerateOptions::default());
    let board = search::guided(&generator.site, &mut generator.oracle(), &mut generator.rng(0, 0));
    assert!(is_valid(&rules, &board.unwrap()));
}

#[test]
fn a_test_that_runs_out_of_work_keeps_its_clue_and_says_so() {
    let rules = rules(6, &[]);
    let mut generator =
        Generator::new(rules.clone(), &Backtrack::new(), GenerateOptions::default()).unwrap();
    generator.site.budget.clue_nodes = 0;
    let made = generator.puzzles(0..1).next().unwrap().unwrap();
    assert!(made.stopped_short);
    assert_eq!(counter(&rules)(made.puzzle.cells()), 1);
}

#[test]
fn a_rule_too_tight_for_guessing_still_gives_varied_boards() {
    let mut rules = rules(6, &[]);
    let last_row = (0..6).map(|column| rules.shape().var(Cell::new(5, column)));
    rules.add_constraint("ascending", Predicate::new(last_row, |x| x.is_sorted())).unwrap();
    let generator = generator(&rules, GenerateOptions::default());
    let boards: BTreeSet<_> = cells(generator.boards(0..3)).into_iter().collect();
    assert_eq!(boards.iter().filter(|board| is_valid(&rules, board)).count(), 3);
}

#[test]
fn shuffled_boards_are_valid_and_differ_by_more_than_their_labels() {
    for rules in [rules(9, &["diagonal"]), rules(16, &["diagonal"]), rules(6, &[])] {
        let generator = generator(&rules, GenerateOptions::default().with_method(Method::Shuffle));
        let boards = cells(generator.boards(0..60));
        assert!(boards.iter().all(|board| is_valid(&rules, board)));
        let unlabelled = |board: &Vec<u8>| {
            Vec::from_iter(board.iter().map(|value| board.iter().position(|first| first == value)))
        };
        assert!(boards.iter().map(unlabelled).collect::<BTreeSet<_>>().len() >= 12);
    }
}

#[test]
fn the_strategy_does_not_show_in_boards_or_puzzles() {
    let rules = rules(6, &["non-consecutive"]);
    let made = |strategy: &dyn Strategy| {
        let generator =
            Generator::new(rules.clone(), strategy, GenerateOptions::default()).unwrap();
        let guided =
            search::guided(&generator.site, &mut generator.oracle(), &mut generator.rng(0, 0));
        (guided.unwrap(), cells(generator.puzzles(0..1)))
    };
    assert_eq!(made(&Backtrack::new()), made(&Propagate::new()));
}

#[test]
fn puzzles_spread_over_a_range_of_clue_counts() {
    let rules = rules(9, &[]);
    let count_solutions = counter(&rules);
    for symmetry in [Symmetry::None, Symmetry::Rotational] {
        let options = GenerateOptions::default().with_symmetry(symmetry).with_clues(35..38);
        let mut counts = BTreeSet::new();
        for made in generator(&rules, options).puzzles(0..30).map(Result::unwrap) {
            let (clues, solution) = (made.puzzle.cells(), made.solution.cells());
            assert_eq!([clues, solution].map(&count_solutions), [1, 1]);
            assert!(
                clues
                    .iter()
                    .zip(solution)
                    .all(|(clue, value)| *value > 0 && [&0, value].contains(&clue))
            );
            counts.insert(clues.iter().filter(|&&clue| clue != 0).count());
        }
        assert_eq!(counts, [35, 36, 37].into());
    }
}

#[test]
fn a_range_of_clue_counts_that_no_grid_has_is_refused() {
    let options = GenerateOptions::default().with_clues(17..);
    let error = Generator::new(rules(4, &[]), &Propagate::new(), options).err().unwrap();
    assert!(error.to_string().contains("no puzzle with at least 17 clues"));
}

#[test]
fn variables_beside_the_grid_leave_the_grade_to_the_other_rules() {
    let pair = ["r1c1", "$a1"].map(|name| name.parse().unwrap());
    let variable = Rule::new("variables").unwrap().with("name", Argument::Text("a".into()));
    for added in [
        vec![variable.clone(), Rule::new("extra-region").unwrap().with_cells(pair)],
        vec![variable, Rule::new("greater-than").unwrap().with_cells(pair)],
        vec![Rule::new("find-regions").unwrap()],
    ] {
        let mut rules = rules(4, &[]);
        added.into_iter().for_each(|rule| rules.add(rule).unwrap());
        assert_eq!(grade(&rules, &parse(".321123434122143")), Difficulty::Easy);
        assert_eq!(grade(&rules, &[0; 16]), Difficulty::Extreme);
    }
}
