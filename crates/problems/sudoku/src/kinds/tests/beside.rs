//! Grids that are not standard, and the rules that bring variables or need such a grid.

use super::further_meaning::is_one_piece;
use super::{Filled, NEED_MORE, assert_exact, examples, plant, solutions, strategies};
use crate::{Argument, Cell, Rule, RuleKind, Rules, Shape, Verifier};
use arcwise_backtrack::Backtrack;
use arcwise_core::{Givens, Limits, Status};
use arcwise_propagate::Propagate;
use arcwise_solve::Solver;
use arcwise_testkit::Checker;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

fn rule(name: &str, cells: &str) -> Rule {
    let rule = Rule::new(name).unwrap();
    if cells.is_empty() { rule } else { rule.with("cells", list(cells)) }
}

fn list(cells: &str) -> Argument {
    Argument::Cells(cells.split(' ').map(|name| name.parse().unwrap()).collect())
}

fn with(shape: Shape, all: impl IntoIterator<Item = Rule>) -> Rules {
    let mut rules = Rules::new(shape);
    all.into_iter().for_each(|rule| rules.add(rule).unwrap());
    rules
}

/// The solutions, which every strategy but `backtrack` must agree on.
fn agreed(rules: &Rules, givens: &[u8]) -> Vec<Vec<i64>> {
    let found = strategies().into_iter().skip(1).map(|it| solutions(&rules.model(), givens, &*it));
    let mut found: Vec<_> = found.collect();
    found.dedup();
    assert_eq!(found.len(), 1, "{rules:?}");
    assert!(found[0].iter().all(|it| rules.model().check(Givens::NONE, it).is_ok()));
    found.remove(0)
}

#[test]
fn rules_keep_their_meaning_on_other_shapes() {
    const ON_SQUARES: &str = "diagonal windoku jigsaw rank box-index state-machine";
    let random = &mut ChaCha8Rng::seed_from_u64(7);
    let wide = Shape::rectangle(2, 3).unwrap();
    let free = Shape::rectangle(2, 3).unwrap().without_lines().with_values(0..=2).unwrap();
    for (shape, givens) in [(wide.with_values(0..=3).unwrap(), [0, 2]), (free, [0, 3])] {
        let grids = solutions(&Rules::new(shape).model(), &givens, &Backtrack::new());
        let suits = |kind: &&RuleKind| {
            let needs_lines = kind.description().contains("row or column");
            !NEED_MORE.contains(&kind.name())
                && !ON_SQUARES.split(' ').any(|word| kind.name().contains(word))
                && (shape.has_lines() || !needs_lines)
        };
        for kind in RuleKind::all().filter(suits) {
            let mut rules = Rules::new(shape);
            plant(kind, &mut rules, grids.choose(random).unwrap(), random);
            if !rules.has(kind.name()) {
                rules.add(examples::rule(kind, &rules, random)).unwrap();
            }
            assert_exact(&rules, &givens, &grids, &strategies()[3..]);
        }
    }
}

#[test]
fn any_rule_can_be_negated() {
    let (shape, random) = (Shape::new(4).unwrap(), &mut ChaCha8Rng::seed_from_u64(8));
    let givens = [2, 0, 0, 0, 0, 0, 3];
    let grids = solutions(&Rules::new(shape).model(), &givens, &Backtrack::new());
    for kind in RuleKind::all().filter(|it| !it.is_setting() && !NEED_MORE.contains(&it.name())) {
        let mut planted = Rules::new(shape);
        plant(kind, &mut planted, grids.choose(random).unwrap(), random);
        let part = planted.added().first().cloned();
        let part = part.unwrap_or_else(|| examples::rule(kind, &planted, random));
        let rules = with(shape, [rule("not", "").with_rules([part])]);
        assert_exact(&rules, &givens, &grids, &strategies()[3..]);
    }
}

#[test]
fn a_repeat_is_its_copies() {
    let shape = Shape::new(4).unwrap();
    let copies = |repeat: Rule| {
        let mut rules = Rules::new(shape);
        rules.add(repeat).map_err(|error| error.to_string())?;
        let leaves = rules.in_force().filter(|it| it.parts().is_empty());
        Ok::<_, String>(leaves.map(|it| it.cells()[0].to_string()).collect::<BTreeSet<_>>())
    };
    let names = |names: &str| Ok(names.split(' ').map(str::to_owned).collect());
    let repeat = rule("repeat", "").with_rules([rule("clone", "")]);
    assert!(copies(repeat.clone()).unwrap_err().contains("`rules` has clone: `sets` is missing"));
    let repeat = repeat.with_rules([rule("white-dot", "r2c2 r4c4")]);
    assert_eq!(copies(repeat.clone()), names("r1c1 r1c2 r2c1 r2c2"));
    let placed = repeat.clone().with("origin", list("r3c3")).with("at", list("r2c3 r3c2"));
    assert_eq!(copies(placed.clone()), names("r1c2 r2c1"));
    let off = copies(repeat.with("at", list("r1c2"))).unwrap_err();
    assert!(off.contains("moves r4c4 off the grid"), "{off}");
    let column = rule("repeat", "").with_rules([rule("odd", "r1c1")]).with("at", list("r1c1 r4c1"));
    let corners = rule("repeat", "").with_rules([column]).with("at", list("r1c1 r1c4"));
    assert_eq!(copies(corners), names("r1c1 r1c4 r4c1 r4c4"));

    // A dot within a repeat exempts its cells as any other does.
    let dots = [rule("white-dot", "r1c1 r1c2"), rule("white-dot", "r2c1 r2c2")];
    let repeat = rule("repeat", "").with_rules([dots[0].clone()]).with("at", list("r1c1 r2c1"));
    let (shape, negative) = (Shape::rectangle(2, 2).unwrap(), rule("negative-white-dots", ""));
    let shape = shape.with_values(1..=5).unwrap();
    let expected = agreed(&with(shape, dots.into_iter().chain([negative.clone()])), &[]);
    assert!(!expected.is_empty());
    assert_eq!(agreed(&with(shape, [repeat, negative]), &[]), expected);
}

fn variables(name: &str, count: i64, largest: i64) -> Rule {
    let rule = rule("variables", "").with("name", Argument::Text(name.into()));
    rule.with_number("count", count).with_number("largest", largest)
}

#[test]
fn extra_variables_count_in_a_solution_and_stand_in_any_rule() {
    let shape = Shape::rectangle(1, 3).unwrap().with_values(0..=2).unwrap();
    let total = rule("sum", "r1c1 r1c2 $t1").with_number("sum", 7);
    let rules = with(shape, [variables("t", 2, 6), total, rule("thermometer", "$t1 $t2")]);
    // The cells add up to 1, 2 or 3 in two ways each, and so leave 0, 1 or 2 values above `$t1`.
    assert_eq!(agreed(&rules, &[]).len(), 6);
    let check = |cells: [u8; 3]| {
        let checked =
            Verifier::new(&rules).check_completing(Givens::NONE, &cells, &Propagate::new());
        checked.unwrap().map_err(|breach| breach.to_string())
    };
    assert_eq!(check([3, 2, 1]), Ok(()));
    assert_eq!(check([1, 2, 3]).unwrap_err(), "extra variables: no values of theirs fit this grid");
    assert_eq!(check([1, 1, 3]).unwrap_err(), "row 1: r1c1=0 r1c2=0");
    let error = rules.clone().add(rule("odd", "$t3")).unwrap_err();
    assert!(error.to_string().ends_with("has $t3, which no earlier rule declares"));
}

#[cfg(feature = "scripting")]
#[test]
fn an_expression_may_name_a_variable() {
    let holds =
        rule("holds", "r1c1 r1c2").with("holds", Argument::Text("x[0] * 10 + x[1] == n".into()));
    let rules = with(Shape::rectangle(1, 2).unwrap(), [variables("n", 1, 40), holds]);
    assert_eq!(agreed(&rules, &[]), [[1, 2, 12], [2, 1, 21]]);
}

/// Every way to cut `free` into pieces of `size` cells.
fn cuts(free: &[Cell], size: usize) -> Vec<Vec<Vec<Cell>>> {
    let mut found = Vec::from_iter(free.is_empty().then(Vec::new));
    for bits in (1..1_u32 << free.len()).step_by(2).filter(|it| it.count_ones() as usize == size) {
        let side = |bit| (0..free.len()).filter(move |at| bits >> at & 1 == bit).map(|at| free[at]);
        let piece: Vec<_> = side(1).collect();
        if is_one_piece(&piece) {
            let rests = cuts(&side(0).collect::<Vec<_>>(), size).into_iter();
            found.extend(rests.map(|rest| [vec![piece.clone()], rest].concat()));
        }
    }
    found
}

#[test]
fn each_way_to_cut_the_grid_into_regions_counts_once() {
    let (shape, givens) = (Shape::rectangle(3, 4).unwrap(), [1, 2, 3, 4, 0, 0, 0, 1]);
    let grids = solutions(&Rules::new(shape).model(), &givens, &Backtrack::new());
    let all = cuts(&shape.cells().collect::<Vec<_>>(), 4);
    assert_eq!(all.len(), 23);
    let centre = Cell::new(1, 1);
    type Clue = fn(&[Cell]) -> usize;
    let in_line = |region: &[Cell]| {
        let has = |row, column| region.contains(&Cell::new(row, column));
        let seen = [has(0, 1), has(2, 1), has(1, 0), has(1, 2), has(1, 2) && has(1, 3)];
        1 + seen.iter().filter(|&&it| it).count()
    };
    let around = |region: &[Cell]| region.iter().filter(|it| it.column < 3).count() - 1;
    let clue = |name| Some(rule(name, "").with("counter", list("r2c2")));
    let cases: [(_, Clue); 3] = [
        (None, |_| 0),
        (clue("region-arrow"), in_line),
        (clue("region-count").map(|it| it.with_number("offset", 1)), around),
    ];
    for (clue, count) in cases {
        let rules = with(shape, [rule("find-regions", "")].into_iter().chain(clue.clone()));
        let fits = |values: &Vec<i64>, cut: &Vec<Vec<Cell>>| {
            let grid = Filled { rules: &rules, values };
            let own = cut.iter().find(|region| region.contains(&centre)).unwrap();
            cut.iter().all(|region| BTreeSet::from_iter(grid.read(region)).len() == 4)
                && (clue.is_none() || count(own) as i64 == grid.at(centre))
        };
        let expected = grids.iter().flat_map(|it| all.iter().filter(|cut| fits(it, cut))).count();
        assert!(expected > 0);
        assert_eq!(agreed(&rules, &givens).len(), expected, "{clue:?}");
    }
}

#[test]
fn regions_that_are_stated_whole_need_no_search_however_large() {
    let shape = Shape::new(16).unwrap();
    let boxes = Rules::new(shape).regions().into_iter().map(|cells| {
        let sets = cells.iter().map(|cell| vec![cell.region()]).collect();
        rule("clone", "").with("sets", Argument::Sets(sets))
    });
    let rules =
        with(shape, [rule("no-boxes", ""), rule("find-regions", "")].into_iter().chain(boxes));
    let value = |cell: Cell| ((cell.row * 4 + cell.row / 4 + cell.column) % 16 + 1) as u8;
    let givens: Vec<_> = shape.cells().map(value).collect();
    let solver = Solver::new(&rules.model(), &Propagate::new()).unwrap();
    let outcome = solver.solve(Givens::from_bytes(&givens), &Limits::NONE.with_nodes(100)).outcome;
    assert_eq!((outcome.solutions, outcome.status), (1, Status::Exhausted));
}

#[test]
fn a_doppelganger_has_the_solutions_that_its_check_accepts() {
    let shape = Shape::new(4).unwrap().with_values(0..=4).unwrap();
    let rules = with(shape, [rule("doppelganger", "")]);
    let found = agreed(&rules, &[1, 2, 3, 0, 4]);
    // The count of Interactive Sudoku Solver.
    assert_eq!(found.len(), 6);
    assert_eq!(solutions(&rules.model(), &[1, 2, 3, 0, 4], &Backtrack::new()), found);
    assert!(Rules::new(Shape::CLASSIC).add_named("doppelganger").is_err());
}

#[test]
fn rules_with_variables_pass_the_test_kit() {
    let strategies = strategies();
    let (pair, square) = (Shape::rectangle(2, 3).unwrap(), Shape::rectangle(2, 2).unwrap());
    let clue = |name| rule(name, "").with("counter", list("r1c2"));
    for rules in [
        with(pair, [rule("find-regions", "").with_number("size", 2), clue("region-arrow")]),
        with(pair, [rule("find-regions", ""), clue("region-count")]),
        with(square.with_values(0..=2).unwrap(), [rule("doppelganger", "")]),
        with(square, [variables("a", 2, 4), rule("count-distinct", "$a1 r1c1 r2c2 $a2")]),
    ] {
        let checked = Checker::new()
            .with_rounds(3)
            .check_model(&rules.model(), &strategies.each_ref().map(Box::as_ref));
        checked.unwrap_or_else(|failure| panic!("{rules:?}: {failure}"));
    }
}
