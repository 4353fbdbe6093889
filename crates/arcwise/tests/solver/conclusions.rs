use crate::strategies;
use arcwise::{
    AllDifferent, Auto, Conclusion, Givens, Limits, Linear, Model, Objective, Relation, Solver, Var,
};
use std::ops::ControlFlow;

/// Four different values, weighted 4, 3, 2 and 1: the total is from 20 to 80.
fn weighted(goal: fn(Var) -> Objective) -> (Model, Var) {
    let mut model = Model::new();
    let (values, total) = (model.variables(4, 1..=9), model.variable(0..=100));
    model.add(AllDifferent::new(values.clone()));
    model.add(Linear::new(
        [4, 3, 2, 1].into_iter().zip(values).chain([(-1, total)]),
        Relation::Equal,
        0,
    ));
    model.set_objective(goal(total));
    (model, total)
}

#[test]
fn the_optimum_lies_between_the_best_and_the_bound_wherever_a_search_stops() {
    let goals = [(Objective::Minimize as fn(_) -> _, 20), (Objective::Maximize, 80)];
    for strategy in strategies() {
        for (goal, optimum) in goals {
            let (model, total) = weighted(goal);
            let solver = Solver::new(&model, strategy.as_ref()).unwrap();
            let beyond = goal(total).better_than(optimum);
            for nodes in [0, 1, 5, 20, 60] {
                let limits = Limits::NONE.with_nodes(nodes).with_solutions(4);
                let answer = solver.solve(Givens::NONE, &limits);
                let bound = answer.bound().unwrap();
                assert!(bound == optimum || beyond.contains(bound), "{}", strategy.name());
                let conclusion = match answer.objective() {
                    None => Conclusion::Unknown,
                    Some(value) if value == bound => Conclusion::Optimal,
                    Some(_) => Conclusion::Feasible,
                };
                assert_eq!(answer.conclusion(), conclusion);
            }
        }
        let (model, total) = weighted(Objective::Minimize);
        let answer = Solver::new(&model, &*strategy).unwrap().solve(Givens::NONE, &Limits::NONE);
        assert_eq!((answer.conclusion(), answer.bound()), (Conclusion::Optimal, Some(20)));
        assert_eq!(answer.best().unwrap()[total], 20);
    }
}

#[test]
fn the_bound_starts_from_propagation_and_follows_what_is_refuted() {
    let solver = Solver::new(&weighted(Objective::Minimize).0, &Auto::new()).unwrap();
    let bound = |nodes| solver.solve(Givens::NONE, &Limits::NONE.with_nodes(nodes)).bound();
    let bounds: Vec<_> = (0..200).filter_map(bound).collect();
    assert_eq!((bounds[0], bounds[199]), (10, 20));
    assert!(bounds.is_sorted() && bounds.iter().any(|bound| (11..20).contains(bound)));
}

#[test]
fn a_model_with_no_objective_is_satisfied_or_not() {
    let mut model = Model::new();
    let pair = model.variables(2, 1..=3);
    model.add(AllDifferent::new(pair));
    let solver = Solver::new(&model, &Auto::new()).unwrap();
    let mut streamed = Vec::new();
    let answer = solver.solve_each(Givens::NONE, &Limits::NONE, |solution| {
        streamed.push(solution.clone());
        ControlFlow::Continue(())
    });
    assert_eq!(streamed, solver.solve(Givens::NONE, &Limits::NONE).solutions);
    assert_eq!((answer.outcome.solutions, &answer.solutions[..]), (6, &streamed[5..]));
    assert_eq!((answer.conclusion().to_string(), answer.bound()), ("satisfied".into(), None));
    let clashing = solver.solve(Givens::from_bytes(&[1, 1]), &Limits::NONE);
    assert_eq!(clashing.conclusion().to_string(), "unsatisfiable");
}
