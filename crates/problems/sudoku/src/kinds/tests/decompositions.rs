//! On a large grid, `sat` takes some rules in a second form. It must mean the same as the first.

use super::{Filled, examples, solutions};
use crate::{Argument, Cell, Rule, Rules, Shape};
use arcwise_backtrack::Backtrack;
use arcwise_core::{Deadline, Strategy};
use arcwise_sat::Sat;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const KINDS: [&str; 7] =
    ["sandwich", "x-sum", "skyscraper", "same-values", "quadruple", "between", "lockout"];

/// A use of `kind` on `line`, which starts a row. Which `number` fits depends on the grid.
fn rule(kind: &str, line: &[Cell], number: i64) -> Rule {
    let rule = Rule::new(kind).unwrap();
    let below = line.iter().map(|cell| Cell::new(cell.row ^ 1, cell.column)).collect();
    match kind {
        "same-values" => rule.with("sets", Argument::Sets(vec![line.to_vec(), below])),
        "sandwich" | "x-sum" => rule.with_cells(line.to_vec()).with_number("sum", number),
        "skyscraper" => rule.with_cells(line.to_vec()).with_number("visible", 1 + number),
        "quadruple" => {
            let values = Argument::Numbers(vec![2, 1, 2, 3, 4, 5, 4, 3, 1]);
            rule.with_cells([line, &below].concat()).with("values", values)
        }
        _ => rule.with_cells(line.to_vec()),
    }
}

#[test]
fn each_has_the_solutions_that_its_check_accepts() {
    let (shape, random) = (Shape::new(10).unwrap(), &mut ChaCha8Rng::seed_from_u64(6));
    for kind in KINDS.repeat(4) {
        let length = if matches!(kind, "between" | "lockout") { 4 } else { 10 };
        let line: Vec<_> = (0..length).map(|column| Cell::new(0, column)).collect();
        let mut rules = Rules::new(shape);
        let (values, planted) = loop {
            let (values, rule) =
                (examples::grid(shape, random), rule(kind, &line, random.random_range(0..=55)));
            if (Filled { rules: &rules, values: &values }).obeys(&rule) {
                break (values, rule);
            }
        };
        rules.add(planted).unwrap();
        // Without the houses, the open cells may take any values.
        let model = rules.model().relaxed(|index| index >= 3 * shape.size());
        let mut givens: Vec<u8> = values.iter().map(|&value| value as u8).collect();
        let open = if matches!(kind, "sandwich" | "x-sum" | "skyscraper") { 4 } else { 3 };
        sample(random, length, open).iter().for_each(|cell| givens[cell] = 0);
        let expected = solutions(&model, &givens, &Backtrack::new());
        assert!(expected.contains(&values));
        assert_eq!(solutions(&model, &givens, &Sat::new()), expected, "{rules:?} on {givens:?}");
    }
}

#[test]
fn a_25x25_grid_may_have_a_clue_on_every_row() {
    let mut rules = Rules::new(Shape::new(25).unwrap());
    for row in 0..25 {
        let line: Vec<_> = (0..25).map(|column| Cell::new(row, column)).collect();
        rules.add(rule("x-sum", &line, 160)).unwrap();
        rules.add(rule("skyscraper", &line, 9)).unwrap();
    }
    assert!(Sat::new().compile(&rules.model(), Deadline::NEVER).is_ok());
}
