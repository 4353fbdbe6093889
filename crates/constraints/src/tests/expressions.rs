//! Random expressions against an evaluation of their own, and then under the test kit.

use super::{STRATEGIES, assignments};
use crate::*;
use arcwise_core::lowering::{Primitive, lower};
use arcwise_core::{CompileError, Deadline, Domain, Expr, Givens, Limits, Model, Strategy, Var};
use arcwise_propagate::Propagate;
use arcwise_testkit::{Checker, variables};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::ControlFlow;

/// Draws expressions, each with its value under every one of `points`.
struct Draw<'a> {
    random: ChaCha8Rng,
    points: &'a [Vec<i64>],
    /// Earlier ones, to be shared.
    drawn: Vec<(Expr, Vec<Option<i64>>)>,
}

fn zip<A: Copy, B: Copy, C>(a: &[A], b: &[B], join: impl Fn(A, B) -> C) -> Vec<C> {
    a.iter().zip(b).map(|(&a, &b)| join(a, b)).collect()
}

impl Draw<'_> {
    fn number(&mut self, depth: u32) -> (Expr, Vec<Option<i64>>) {
        let choice = self.random.random_range(0..if depth == 0 { 4 } else { 18 });
        let drawn = match choice {
            0 => {
                let value = self.random.random_range(-2..=3);
                (value.into(), vec![Some(value); self.points.len()])
            }
            1 if !self.drawn.is_empty() => {
                self.drawn[self.random.random_range(0..self.drawn.len())].clone()
            }
            1..=3 => {
                let var = Var::new(self.random.random_range(0..3));
                (var.into(), self.points.iter().map(|point| Some(point[var])).collect())
            }
            4 => {
                let (condition, holds) = self.condition(depth - 1);
                (condition.into(), holds.into_iter().map(|it| Some(it.into())).collect())
            }
            _ => self.function(choice, depth - 1),
        };
        self.drawn.push(drawn.clone());
        drawn
    }

    fn function(&mut self, choice: u32, depth: u32) -> (Expr, Vec<Option<i64>>) {
        let ((a, x), (b, y)) = (self.number(depth), self.number(depth));
        let both = |join: fn(i64, i64) -> Option<i64>| zip(&x, &y, |x, y| join(x?, y?));
        let first = |apply: fn(i64) -> i64| x.iter().map(|x| x.map(apply)).collect();
        match choice {
            5 => (a + b, both(i64::checked_add)),
            6 => (a - b, both(i64::checked_sub)),
            7 => (a * b, both(i64::checked_mul)),
            8 => (a / b, both(i64::checked_div)),
            9 => (a % b, both(i64::checked_rem)),
            10 => (minimum([a, b]), both(|x, y| Some(x.min(y)))),
            11 => (maximum([a, b]), both(|x, y| Some(x.max(y)))),
            12 => (a.abs(), first(i64::abs)),
            13 => (1 - 2 * -a, first(|x| 1 + 2 * x)),
            14 => (&a * &a, first(|x| x * x)),
            15 => {
                let pick = |x: i64| [3, -1, 2].get(usize::try_from(x).ok()?).copied();
                (element([3, -1, 2], a), x.iter().map(|&x| pick(x?)).collect())
            }
            16 => {
                let (index, picks) = self.number(depth);
                let pick = |at: usize| *[x[at], y[at]].get(usize::try_from(picks[at]?).ok()?)?;
                (element([a, b], index), (0..picks.len()).map(pick).collect())
            }
            _ => {
                let (condition, holds) = self.condition(depth);
                let pick = |at: usize| if holds[at] { x[at] } else { y[at] };
                (if_then_else(condition, a, b), (0..holds.len()).map(pick).collect())
            }
        }
    }

    fn condition(&mut self, depth: u32) -> (Condition, Vec<bool>) {
        let choice = self.random.random_range(0..if depth == 0 { 7 } else { 12 });
        if choice >= 7 {
            let ((a, x), (b, y)) = (self.condition(depth - 1), self.condition(depth - 1));
            return match choice {
                7 => (a.and(b), zip(&x, &y, |x, y| x && y)),
                8 => (a.or(b), zip(&x, &y, |x, y| x || y)),
                9 => (a.implies(b), zip(&x, &y, |x, y| !x || y)),
                10 => (!all_of([a, b]), zip(&x, &y, |x, y| !(x && y))),
                _ => (!any_of([a, !b]), zip(&x, &y, |x, y| !x && y)),
            };
        }
        let ((a, x), (b, y)) = (self.number(depth), self.number(depth.saturating_sub(1)));
        let both = |test: fn(&i64, &i64) -> bool| {
            zip(&x, &y, |x, y| x.zip(y).is_some_and(|(x, y)| test(&x, &y)))
        };
        match choice {
            0 => (b.equals(a), both(i64::eq)),
            1 => (a.differs_from(b), both(i64::ne)),
            2 => (a.less_than(b), both(i64::lt)),
            3 => (a.at_most(b), both(i64::le)),
            4 => (a.greater_than(b), both(i64::gt)),
            5 => (a.at_least(b), both(i64::ge)),
            _ => (a.within([-1, 1, 2]), x.iter().map(|x| matches!(x, Some(-1 | 1 | 2))).collect()),
        }
    }
}

#[test]
fn random_conditions_mean_the_same_on_every_strategy() {
    let mut base = Model::new();
    for domain in [Domain::from(-2..=2), [0, 1].into(), [-1, 0, 3].into()] {
        base.variable(domain);
    }
    let points = assignments(base.domains());
    for seed in 0..400 {
        let random = ChaCha8Rng::seed_from_u64(seed);
        let (condition, holds) =
            Draw { random, points: &points, drawn: Vec::new() }.condition(1 + seed as u32 % 3);
        let mut model = base.clone();
        model.add(condition);
        let checks: Vec<_> =
            points.iter().map(|it| model.check(Givens::NONE, it).is_ok()).collect();
        assert_eq!(checks, holds, "{model}");
        let primitives = lower(&model, Deadline::NEVER).unwrap().primitives;
        assert!(!primitives.iter().any(|it| matches!(it, Primitive::Check(_))), "{model}");
        let strategies = &STRATEGIES[..if seed % 4 == 0 { 5 } else { 3 }];
        let checked = Checker::new().with_seed(seed).with_rounds(2).check_model(&model, strategies);
        checked.unwrap_or_else(|failure| panic!("{model}{failure}"));
    }
}

/// The best solution under `propagate`.
fn optimum(model: &Model) -> Vec<i64> {
    let plan = Propagate::new().compile(model, Deadline::NEVER).unwrap();
    let mut best = Vec::new();
    let mut keep = |solution: &[i64]| {
        best = solution.to_vec();
        ControlFlow::Continue(())
    };
    plan.searcher().optimize(model.objective().unwrap(), Givens::NONE, &Limits::NONE, &mut keep);
    model.check(Givens::NONE, &best).unwrap();
    best
}

#[test]
fn an_expression_can_be_the_objective() {
    let mut model = Model::new();
    let (width, height) = (model.variable(0..=1000), model.variable(0..=1000));
    model.add((2 * width + height).at_most(100));
    let area = model.maximize(width * height);
    assert_eq!(optimum(&model), [25, 50, 1250]);
    assert_eq!(model.minimize(area), area);
    let cost = model.element([7, 4, 9], height - 1);
    model.minimize(cost + width);
    assert_eq!(optimum(&model), [0, 2, 0, 4, 4]);
}

#[test]
fn deep_and_shared_expressions_take_neither_stack_nor_exponential_time() {
    let mut model = Model::new();
    let x = model.named_variable("x", 0..=3);
    let deep = (0..50_000).fold(Expr::from(x), |inner, _| 1 + inner);
    let shared = (0..60).fold(Expr::from(x), |half, _| maximum([&half, &(&half - 1)]));
    model.maximize(deep + shared);
    assert_eq!(optimum(&model), [3, 50_006]);
    assert!(model.to_string().len() < 20_000);
}

#[test]
fn sums_are_exact_past_64_bits_and_other_overflow_is_reported() {
    let mut model = Model::new();
    let (a, b) = (model.named_variable("a", 0..=i64::MAX), model.named_variable("b", 0..=i64::MAX));
    model.add((3 * a + 3 * b).at_most(2 * Expr::from(i64::MAX)).and(a.equals(b)));
    model.maximize(a);
    assert_eq!(
        optimum(
            &model.restricted(Givens::from_domains(&[(a, [5, i64::MAX / 3, i64::MAX].into())]))
        )[b],
        i64::MAX / 3
    );
    let refusal = |build: &dyn Fn(&mut Model)| {
        let mut model = model.clone();
        build(&mut model);
        let Err(CompileError::Malformed(text)) = model.validate() else { panic!("{model}") };
        text
    };
    assert_eq!(
        refusal(&|model| model.add((a * b).at_least(1))),
        "in `a * b >= 1`: a product may not fit in 64 bits; narrow the domains of its variables"
    );
    assert!(
        refusal(&|model| _ = model.minimize(a + b)).starts_with("in `a + b`: a sum may not fit")
    );
    assert!(refusal(&|model| _ = model.minimize(Var::new(2) + 1)).ends_with("has no variable 2"));
}

#[test]
fn functions_of_nothing_have_no_value() {
    let [x] = variables();
    let nothing: [Var; 0] = [];
    for (condition, holds) in [
        (minimum(nothing).at_most(x), false),
        (!element(nothing, x).equals(0), true),
        (sum(nothing).equals(0).and(all_of([])), true),
        (any_of([]).or(x.within([])), false),
    ] {
        let mut model = Model::new();
        model.variable(0..=1);
        model.add(condition);
        assert_eq!(model.check(Givens::NONE, &[0]).is_ok(), holds, "{model}");
        Checker::new().check_model(&model, STRATEGIES).unwrap();
    }
}

#[test]
fn an_expression_prints_with_the_brackets_that_it_needs() {
    let [x, y] = variables();
    let condition =
        (2 * (x - y) - (y - 1) / -x).at_most(x.abs() % 3).or(!x.equals(1).and(y.equals(2)));
    let text = "2 * (x0 - x1) - (x1 - 1) / -x0 <= abs(x0) % 3 or not (x0 == 1 and x1 == 2)";
    assert_eq!(format!("{condition:?}"), text);
    let expr = element([x, y], x.less_than(y)) + 3 * if_then_else(x.equals(y), maximum([x, y]), 0);
    assert_eq!(
        format!("{expr:?}"),
        "[x0, x1][x0 < x1] + 3 * (if x0 == x1 then max(x0, x1) else 0)"
    );
}
