//! Adding rules to a grid: what is refused, and what things are called.

use crate::{Argument, Cell, Rule, RuleError, RuleKind, Rules, Shape};
use arcwise_core::{Givens, Predicate, Var};

const GRID: [i64; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

fn small() -> Rules {
    Rules::new(Shape::new(4).unwrap())
}

fn on(name: &str, cells: &str) -> Rule {
    Rule::new(name).unwrap().with_cells(cells.split_whitespace().map(|cell| cell.parse().unwrap()))
}

fn refusal(rule: Rule) -> String {
    let mut rules = small();
    let message = rules.add(rule).unwrap_err().to_string();
    assert!(rules.is_classic());
    message
}

fn broken(rules: &Rules) -> String {
    rules.model().check(Givens::NONE, &GRID).unwrap_err().to_string()
}

#[test]
fn a_bad_argument_is_refused_with_its_rule_and_field() {
    let sets = Argument::Sets(vec![vec![Cell::new(0, 0)], vec![Cell::new(1, 1); 2]]);
    for (rule, message) in [
        (on("sum", "r1c1"), "sum: `sum` is missing"),
        (on("odd", "r1c1").with_number("sum", 3), "odd: unknown key `sum`"),
        (on("odd", "r1c5"), "odd: `cells` has r1c5, outside the 4x4 grid"),
        (on("odd", ""), "odd: `cells` is empty"),
        (on("x", "r1c1"), "x: `cells` needs 2 cells, not 1"),
        (on("odd", "").with_number("cells", 1), "odd: `cells` must be a list of cells"),
        (
            on("modular", "r1c1").with_number("modulus", 0),
            "modular: `modulus` must be from 1 to 1000000, not 0",
        ),
        (
            on("sandwich", "r1c2 r1c3 r1c4").with_number("sum", 0),
            "sandwich: `cells` must be a whole row or column, in order from the clue",
        ),
        (
            Rule::new("clone").unwrap().with("sets", sets),
            "clone: one set has 1 cells and another 2",
        ),
    ] {
        assert_eq!(refusal(rule), message);
    }
    assert_eq!(small().add_named("knight"), Err(RuleError::Unknown("knight".into())));
}

#[test]
fn whole_grid_rules_count_once_and_in_any_order() {
    let with = |names: &[&str]| {
        let mut rules = small();
        names.iter().for_each(|name| rules.add_named(name).unwrap());
        rules
    };
    let rules = with(&["windoku", "diagonal", "windoku"]);
    assert_eq!(rules, with(&["diagonal", "windoku"]));
    assert_eq!(rules.whole_grid_names(), ["diagonal", "windoku"]);
    assert!(rules.has_only_groups() && !with(&["non-consecutive"]).has_only_groups());
}

#[test]
fn a_broken_rule_is_named_with_its_number() {
    let mut rules = small();
    rules.add(on("killer-cage", "r1c1 r1c2").with_number("sum", 3)).unwrap();
    rules.add(on("killer-cage", "r1c3 r1c4").with_number("sum", 3)).unwrap();
    assert_eq!(broken(&rules), "killer cage 2 does not hold");
}

#[test]
fn a_constraint_of_the_user_joins_the_model_if_it_stays_on_the_grid() {
    let mut rules = small();
    assert!(rules.add_constraint("far", Predicate::new([Var::new(16)], |_| true)).is_err());
    rules.add_constraint("big corner", Predicate::new([Var::new(0)], |x| x[0] > 2)).unwrap();
    assert_eq!(broken(&rules), "big corner does not hold");
    assert!(!rules.has_only_groups() && rules == rules.clone() && rules != small());
}

#[test]
fn no_two_rules_share_a_name() {
    let names: std::collections::BTreeSet<_> = RuleKind::all().map(RuleKind::name).collect();
    assert_eq!(names.len(), RuleKind::all().count());
}

#[cfg(feature = "scripting")]
mod expressions {
    use super::*;

    fn text(source: &str) -> Argument {
        Argument::Text(source.to_owned())
    }

    fn holds(source: &str) -> Rule {
        on("holds", "r1c1 r2c2").with("holds", text(source))
    }

    #[test]
    fn one_that_cannot_give_an_answer_is_refused_when_it_is_added() {
        for (source, part) in [
            ("loop {}", "does not finish, when x = [1, 2]"),
            ("x[0] ** 99 > 0", "overflow"),
            ("9223372036854775807 + x[0] > 0", "overflow"),
            ("1 / (x[0] - 3) > 0", "when x = [3, 1]"),
            ("x[2] > 0", "out of bounds"),
            ("x[0] + 1", "gave 2, not true or false"),
            ("x[0] < x[1] < 4", "write a < b && b < c"),
            ("x[0] == x[1] == 4", "a number is compared with true or false"),
            ("max([]) > 0", "an empty list"),
            ("y > 0", "cannot be read"),
            ("import \"file\"; true", "cannot be read"),
            ("eval(\"true\")", "cannot be read"),
            ("sleep(9); true", "not found"),
            ("let a = [1]; loop { a += a; }", "too large"),
            (&format!("{}true{}", "(".repeat(999), ")".repeat(999)), "cannot be read"),
        ] {
            let message = refusal(holds(source));
            assert!(message.starts_with("holds: `holds`") && message.contains(part), "{message}");
        }
    }

    #[test]
    fn too_many_assignments_or_states_are_refused() {
        let mut rules = Rules::new(Shape::CLASSIC);
        let spread = on("holds", "r1c1 r2c4 r3c7 r4c2 r5c5 r6c8 r7c3").with("holds", text("true"));
        assert!(rules.add(spread).unwrap_err().to_string().contains("too many assignments"));

        let growing =
            on("state-machine", "r1c1").with("start", text("[]")).with("accept", text("true"));
        let message = refusal(growing.with("step", text("state.pad(99, 0); state")));
        assert!(message.contains("gave a state that is not"), "{message}");
    }

    #[test]
    fn the_work_of_a_grid_adds_up_and_has_a_limit() {
        let mut rules = small();
        rules.add(holds("x[0] < 4")).unwrap();
        rules.add(holds("x[1] < 4")).unwrap();
        let work = |at: usize| rules.added[at].compiled.as_ref().unwrap().operations;
        assert!(work(0) > 0 && work(1) > work(0));
        rules.added[1].compiled.as_mut().unwrap().operations = u64::MAX;
        assert!(rules.add(holds("true")).unwrap_err().to_string().contains("too slow together"));
    }

    #[test]
    fn min_max_and_sum_take_lists() {
        let source = "[min(x), max(x), sum(x)] == [min(x[0], x[1]), max(x[0], x[1]), x[0] + x[1]]";
        assert_eq!(small().add(holds(&format!("if {source} {{ true }}"))), Ok(()));
    }

    #[test]
    fn it_is_compiled_again_when_the_boxes_go() {
        let mut rules = small();
        rules.add(holds("x[0] >= x[1]")).unwrap();
        rules.add_named("no-boxes").unwrap();
        let latin = [1, 2, 3, 4, 2, 1, 4, 3, 3, 4, 1, 2, 4, 3, 2, 1];
        assert_eq!(rules.model().check(Givens::NONE, &latin), Ok(()));
    }
}
