//! The kit passes the core and `backtrack`, and catches each kind of planted fault.

use crate::*;
use arcwise_backtrack::Backtrack;
use arcwise_core::*;
use std::ops::ControlFlow;

const BACKTRACK: &[&dyn Strategy] = &[&Backtrack::new()];

#[test]
fn backtrack_keeps_the_whole_contract() {
    check_strategy(&Backtrack::new()).unwrap();
}

#[test]
fn the_primitives_and_their_lowering_agree_with_their_definitions() {
    Checker::new().run(1000, random_model::draw, rule_checks::check).unwrap();
}

#[test]
fn the_primitives_explain_themselves_soundly() {
    Checker::new().run(300, random_model::draw, rule_checks::explanations).unwrap();
}

#[test]
fn a_long_table_that_becomes_a_diagram_keeps_its_rows() {
    let mut model = Model::new();
    let scope = model.variables(4, 1..=6);
    model.add(Predicate::new(scope, |values| (values[0] * values[1] + values[3]) % 5 != values[2]));
    Checker::new().run(1, |_| model.clone(), rule_checks::check).unwrap();
}

#[test]
fn most_random_models_have_solutions_and_some_have_none() {
    let mut random = Random::new(1);
    let models = (0..200).map(|_| random_model::draw(&mut random));
    let solvable = models.filter(|model| !brute_force::solutions(model).is_empty()).count();
    assert!((120..190).contains(&solvable), "{solvable} of 200");
}

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    Nothing,
    EarlyCheck,
    LooseRewrite,
    FreeAuxiliary,
    Propagator,
    Panic,
}

/// `x < y`, with a slip in one of its optional methods.
struct Less([Var; 2], Slip);

impl Constraint for Less {
    fn scope(&self) -> &[Var] {
        &self.0
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values[0] < values[1]
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        self.1 != Slip::EarlyCheck || values != [None, Some(2)]
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let gap = i64::from(self.1 != Slip::LooseRewrite);
        rewriter.add(Linear::new([(-1, self.0[0]), (1, self.0[1])], Relation::AtLeast, gap));
        rewriter.variable(0..=i64::from(self.1 == Slip::FreeAuxiliary));
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        let ([x, y], gap) = (self.0, 1 + i64::from(self.1 == Slip::Propagator));
        let panics = self.1 == Slip::Panic;
        Some(Box::new(move |store: &mut Store| {
            assert!(!panics || store.min(x) != 2, "x is {}", store.min(x));
            store.set_min(y, store.min(x) + gap)
        }))
    }
}

fn check_less(slip: Slip) -> Result<(), Failure> {
    check_constraint(Less(variables(), slip), 1..=4, BACKTRACK)
}

#[test]
fn a_sound_constraint_passes() {
    check_less(Slip::Nothing).unwrap();
}

#[test]
fn an_unsound_propagator_is_caught_with_a_single_assignment_as_its_example() {
    let failure = check_less(Slip::Propagator).unwrap_err();
    assert_eq!(failure.part(), &Part::Propagator);
    assert!(failure.model().domains().iter().all(|domain| domain.size() == 1), "{failure}");
    let expected = [
        "the propagator is wrong: from x0 in {1}, x1 in {2}, Less reports a conflict, \
         but [1, 2] is a solution",
        "  with x0 in {1}, x1 in {2}",
        "  and Less on (x0, x1)",
    ];
    assert_eq!(failure.to_string(), expected.join("\n"));
}

#[test]
fn a_propagator_that_panics_is_reported_with_its_case() {
    let failure = check_less(Slip::Panic).unwrap_err();
    let text = failure.to_string();
    assert!(text.starts_with("the propagator is wrong: from x0 in {2}, x1 in {"), "{text}");
    assert!(text.contains("Less panics: x is 2\n  with x0 in {2}"), "{text}");
}

#[test]
fn a_hasty_early_check_is_caught() {
    assert_eq!(check_less(Slip::EarlyCheck).unwrap_err().part(), &Part::EarlyCheck);
}

/// An even sum. With `is_hasty`, its early check takes a lone gap at the start for a 0. No search
/// asks that, but clause learning does, to see whether a reason can do without the first value.
struct Even {
    scope: Vec<Var>,
    is_hasty: bool,
}

impl Constraint for Even {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values.iter().sum::<i64>() % 2 == 0
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        let first = values[0].or(self.is_hasty.then_some(0));
        let sum: Option<i64> = values[1..].iter().copied().chain([first]).sum();
        sum.is_none_or(|sum| sum % 2 == 0)
    }
}

#[test]
fn an_unsound_explanation_is_caught() {
    let check = |is_hasty| {
        let mut model = Model::new();
        let mut scope = model.variables(3, 0..=1);
        scope.extend(model.variables(60, [0]));
        model.add(Even { scope, is_hasty });
        check_model(&model, BACKTRACK)
    };
    check(false).unwrap();
    let failure = check(true).unwrap_err();
    assert_eq!(failure.part(), &Part::Explanation);
    let text = failure.to_string();
    assert!(text.starts_with("an explanation is wrong: it says that x"), "{text}");
    assert!(text.contains(" follows from [") && text.contains("is a solution"), "{text}");
}

#[test]
fn a_wrong_rewrite_and_a_free_auxiliary_variable_are_caught() {
    for (slip, words) in
        [(Slip::LooseRewrite, "not a solution"), (Slip::FreeAuxiliary, "more than once")]
    {
        let failure = check_less(slip).unwrap_err();
        assert_eq!(failure.part(), &Part::Lowering);
        assert!(failure.to_string().contains(words), "{failure}");
    }
}

fn latin_square(size: usize) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let cells = model.variables(size * size, 1..=size as i64);
    for line in 0..size {
        model.add(AllDifferent::new(cells[line * size..][..size].to_vec()));
        model.add(AllDifferent::new(cells[line..].iter().copied().step_by(size)));
    }
    (model, cells)
}

#[test]
fn one_faulty_or_wrongly_implied_constraint_is_found_in_a_large_model() {
    let (square, cells) = latin_square(6);
    check_model(&square, BACKTRACK).unwrap();

    let mut faulty = square.clone();
    faulty.add(Less([cells[3], cells[20]], Slip::Propagator));
    let failure = check_model(&faulty, BACKTRACK).unwrap_err();
    assert_eq!((failure.part(), failure.model().constraints().len()), (&Part::Propagator, 1));

    let mut presumptuous = square;
    presumptuous.add_implied(Less([cells[0], cells[1]], Slip::Nothing));
    assert_eq!(check_model(&presumptuous, BACKTRACK).unwrap_err().part(), &Part::Lowering);
}

#[derive(Clone, Copy, Debug)]
enum Vice {
    IgnoresBytes,
    IgnoresDomains,
    IgnoresSolutionLimit,
    IgnoresTheSink,
    HidesTimeOuts,
    ReversesEveryOtherSearch,
}

struct Vicious<Inner>(Vice, Inner);

impl Strategy for Vicious<Backtrack> {
    fn name(&self) -> &str {
        "vicious"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(Vicious(self.0, self.1.compile(model, deadline)?)))
    }
}

impl Plan for Vicious<Box<dyn Plan>> {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(Vicious(self.0, (self.1.searcher(), false)))
    }
}

impl Searcher for Vicious<(Box<dyn Searcher + '_>, bool)> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        let (inner, is_odd) = &mut self.1;
        *is_odd = !*is_odd;
        match self.0 {
            Vice::IgnoresBytes => {
                inner.search(Givens::from_domains(givens.domains()), limits, sink)
            }
            Vice::IgnoresDomains => inner.search(Givens::from_bytes(givens.bytes()), limits, sink),
            Vice::IgnoresSolutionLimit => inner.search(givens, &limits.with_solutions(0), sink),
            Vice::IgnoresTheSink => inner.search(givens, limits, &mut |values| {
                let _ = sink(values);
                ControlFlow::Continue(())
            }),
            Vice::HidesTimeOuts => {
                let outcome = inner.search(givens, limits, sink);
                let gave_up = outcome.status.gave_up();
                if gave_up { Outcome::new(Status::Exhausted, outcome.solutions) } else { outcome }
            }
            Vice::ReversesEveryOtherSearch => {
                let mut all = Vec::new();
                inner.search(givens, &Limits::NONE, &mut |values| {
                    all.insert(if *is_odd { all.len() } else { 0 }, values.to_vec());
                    ControlFlow::Continue(())
                });
                let mut tracker = Tracker::new(limits, sink);
                let ending = all.iter().try_for_each(|values| tracker.solution(values));
                tracker.finish(ending)
            }
        }
    }

    fn optimize(
        &mut self,
        goal: Objective,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        self.1.0.optimize(goal, givens, limits, sink)
    }
}

#[test]
fn each_way_for_a_strategy_to_go_wrong_is_caught() {
    for (vice, words) in [
        (Vice::IgnoresBytes, "not a solution"),
        (Vice::IgnoresDomains, "not a solution"),
        (Vice::IgnoresSolutionLimit, "must stop at"),
        (Vice::IgnoresTheSink, "must stop at"),
        (Vice::HidesTimeOuts, "loses the solution"),
        (Vice::ReversesEveryOtherSearch, "on a fresh searcher"),
    ] {
        let failure = check_strategy(&Vicious(vice, Backtrack::new())).unwrap_err();
        assert_eq!(failure.part(), &Part::Strategy("vicious".into()));
        assert!(failure.to_string().contains(words), "{vice:?}: {failure}");
    }
}
