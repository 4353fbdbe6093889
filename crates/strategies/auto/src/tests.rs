use super::*;
use crate::local_turns::{Share, Walker};
use crate::relay::{Opener, Relay};
use crate::schedule::Schedule;
use arcwise_core::lowering::lower_with_propagators;
use arcwise_core::{
    AllDifferent, Givens, Limits, Linear, Objective, Predicate, Relation, SearchHint, Status,
    Store, ValueOrder, Var, VariableOrder, stop_if,
};
use arcwise_dlx::Dlx;
use arcwise_propagate::{Decision, Propagate};
use arcwise_simd::Simd;
use arcwise_solve::{Conclusion, Solver};
use arcwise_sudoku::{Cell, Rules, Shape};
use arcwise_testkit::Checker;
use std::sync::atomic::{AtomicU64, Ordering};

type Compiled = Result<Box<dyn Plan>, CompileError>;

/// One of the plans of `auto` on any model, so impatient that it often hands over.
struct Impatient<F>(F);

impl<F: Fn(&Model, Deadline) -> Compiled + Send + Sync> Strategy for Impatient<F> {
    fn name(&self) -> &str {
        "impatient"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Compiled {
        self.0(model, deadline)
    }
}

#[test]
fn it_keeps_the_contract_of_a_strategy() {
    Checker::new().with_rounds(60).check_strategy(&Auto::new()).unwrap();
}

/// The relay, with turns of `work` and maybe a first try for `dlx`.
fn relay(work: u64, dlx_nodes: Option<u64>) -> impl Strategy {
    Impatient(move |model: &Model, deadline| -> Compiled {
        let options = Auto::new().options();
        let propagate =
            compile_propagate(model, lower_with_propagators(model, deadline)?, options, deadline)?;
        let schedule = Schedule { opening: work, propagate: work, finishing: work, learn: work };
        let mut relay = Relay::new(model, propagate, options, schedule);
        let plan = Dlx::new().compile(model, deadline).ok();
        relay.opener = plan.zip(dlx_nodes).map(|(plan, nodes)| Opener { plan, nodes });
        Ok(Box::new(relay))
    })
}

#[test]
fn no_solution_is_lost_or_repeated_when_the_strategy_changes() {
    for (work, dlx_nodes) in [(1, None), (100, None), (40, Some(3)), (40, Some(100))] {
        Checker::new()
            .with_seed(work)
            .with_rounds(40)
            .check_strategy(&relay(work, dlx_nodes))
            .unwrap();
    }
}

/// The relay with `local` in it from the start, and the others all but idle at first.
fn relay_with_local(turn: u64) -> impl Strategy {
    Impatient(move |model: &Model, deadline| -> Compiled {
        let options = Auto::new().options();
        let propagate =
            compile_propagate(model, lower_with_propagators(model, deadline)?, options, deadline)?;
        let schedule = Schedule { opening: 0, propagate: 100, finishing: 100, learn: 100 };
        let mut relay = Relay::new(model, propagate, options, schedule);
        relay.walker = Some(Walker::new(
            0,
            Share { fewest_open: 1, fewest_nodes: 5, restarts: 0, head_start: 0, turn },
        ));
        Ok(Box::new(relay))
    })
}

#[test]
fn counts_stay_exact_when_local_search_joins_in() {
    let model = Rules::new(Shape::new(4).unwrap()).model();
    for turn in [300, 100_000] {
        let strategy = relay_with_local(turn);
        Checker::new().with_rounds(10).check_model(&model, &[&strategy]).unwrap();
        let mut answer = Solver::new(&model, &strategy).unwrap().solve(Givens::NONE, &Limits::NONE);
        assert_eq!((answer.outcome.status, answer.solutions.len()), (Status::Exhausted, 288));
        answer.solutions.sort();
        answer.solutions.dedup();
        assert_eq!(answer.solutions.len(), 288);
    }
}

#[test]
fn local_search_brings_solutions_and_the_others_bring_proofs() {
    let conclusion = |model: &Model, nodes| {
        let solver = Solver::new(model, &relay_with_local(1_000_000)).unwrap();
        solver.solve(Givens::NONE, &Limits::FIRST.with_nodes(nodes)).conclusion()
    };
    // No tree fills an empty grid in so few nodes.
    let empty = Rules::new(Shape::new(9).unwrap()).model();
    assert_eq!(conclusion(&empty, 5), Conclusion::Satisfied);
    assert_eq!(conclusion(&empty, 4), Conclusion::Unknown, "`local` stays out");
    // Propagation alone does not see that a ring of five cannot alternate.
    let mut ring = Model::new();
    let nodes = ring.variables(5, 0..=1);
    (0..5).for_each(|at| ring.add(AllDifferent::new([nodes[at], nodes[(at + 1) % 5]])));
    assert_eq!(conclusion(&ring, 100), Conclusion::Unsatisfiable);
}

#[test]
fn an_empty_large_grid_is_filled_in_few_nodes() {
    let model = Rules::new(Shape::new(25).unwrap()).model();
    for strategy in [&Auto::new() as &dyn Strategy, &Dlx::new()] {
        let solver = Solver::new(&model, strategy).unwrap();
        let answer = solver.solve(Givens::NONE, &Limits::FIRST.with_nodes(100_000));
        assert_eq!(model.check(Givens::NONE, &answer.solutions[0]), Ok(()));
    }
}

#[test]
fn no_solution_is_lost_or_repeated_when_the_listed_form_takes_over() {
    let check_first = Impatient(|model: &Model, deadline| -> Compiled {
        Ok(Box::new(CheckFirst::new(
            model,
            Propagate::new().compile(model, deadline)?,
            0,
            Options::default(),
        )))
    });
    Checker::new().with_rounds(100).check_strategy(&check_first).unwrap();
}

#[test]
fn a_hinted_or_optimising_search_has_a_way_out() {
    // The contradiction is among the last variables, and comes again under each choice of the rest.
    let mut model = Model::new();
    let (loose, tight) = (model.variables(40, 0..=1), model.variables(3, 0..=1));
    for (first, second) in [(0, 1), (1, 2), (0, 2)] {
        model.add(Linear::new([(1, tight[first]), (-1, tight[second])], Relation::NotEqual, 0));
    }
    model.add_hint(SearchHint::new(loose.clone(), VariableOrder::Listed, ValueOrder::Min));
    let mut optimising = model.clone();
    optimising.set_objective(Objective::Maximize(loose[0]));
    for model in [model, optimising] {
        let conclusion = |strategy: &dyn Strategy| {
            let solver = Solver::new(&model, strategy).unwrap();
            solver.solve(Givens::NONE, &Limits::NONE.with_nodes(5000)).conclusion()
        };
        assert_eq!(conclusion(&Propagate::new()), Conclusion::Unknown);
        assert_eq!(conclusion(&relay(1000, None)), Conclusion::Unsatisfiable);
    }
}

#[test]
fn pigeons_that_stall_dlx_are_refuted() {
    let mut model = Model::new();
    let mut pigeons = model.variables(20, 1..=19);
    pigeons.extend(model.variables(2, 1..=40));
    model.add(AllDifferent::new(pigeons));
    let solver = Solver::new(&model, &Auto::new()).unwrap();
    let outcome = solver.solve(Givens::NONE, &Limits::NONE.with_nodes(20_000)).outcome;
    assert_eq!((outcome.status, outcome.solutions), (Status::Exhausted, 0));
}

#[test]
fn predicates_are_not_listed_for_a_search_that_is_easy_without() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let mut model = Model::new();
    let row = model.variables(39, 1..=9);
    for window in row.windows(6) {
        model.add(Predicate::new(window.to_vec(), |values| {
            CALLS.fetch_add(1, Ordering::Relaxed);
            values.iter().sum::<i64>() % 3 == 0
        }));
    }
    let mut optimising = model.clone();
    optimising.set_objective(Objective::Maximize(row[0]));
    let solver = Solver::new(&model, &Auto::new()).unwrap();
    assert_eq!(
        solver.count_batch(&[Givens::NONE], &Limits::NONE.with_solutions(99))[0].solutions,
        99
    );
    let best = Solver::new(&optimising, &Auto::new()).unwrap().solve(Givens::NONE, &Limits::NONE);
    assert_eq!((best.conclusion(), best.objective()), (Conclusion::Optimal, Some(9)));
    assert!(CALLS.load(Ordering::Relaxed) < 9_u64.pow(6), "one listing would take fewer calls");
}

#[test]
fn the_kernel_loses_and_repeats_nothing_when_it_hands_over() {
    let mut diagonal = Rules::new(Shape::CLASSIC);
    diagonal.add_named("diagonal").unwrap();
    for rules in [Rules::new(Shape::CLASSIC), diagonal] {
        let model = rules.model();
        let simd = Solver::new(&model, &Simd::new()).unwrap();
        let grid = &simd.solve(Givens::NONE, &Limits::FIRST).solutions[0];
        // Each loses clues until it has more than plenty of solutions.
        let puzzles = [2, 5, 7, 13].map(|stride| {
            let mut cells: Vec<u8> = grid.iter().map(|&value| value as u8).collect();
            (0..81).find(|step| {
                cells[step * stride % 81] = 0;
                let givens = Givens::from_bytes(&cells);
                simd.count_batch(&[givens], &Limits::NONE)[0].solutions > 40
            });
            cells
        });
        let puzzles = puzzles.each_ref().map(|cells| Givens::from_bytes(cells));
        let expected = simd.solve_batch(&puzzles, &Limits::NONE);
        for patience in [1, 4, 20] {
            let kernel = Impatient(|model: &Model, deadline| -> Compiled {
                Ok(Box::new(Kernel::new(
                    model,
                    SimdPlan::new(model, deadline)?,
                    Options::default(),
                    patience,
                )))
            });
            let solver = Solver::new(&model, &kernel).unwrap();
            let batch = solver.solve_batch(&puzzles, &Limits::NONE);
            let counts = solver.count_batch(&puzzles, &Limits::NONE.with_solutions(30));
            for (index, answer) in batch.iter().enumerate() {
                assert_eq!(*answer, solver.solve(puzzles[index], &Limits::NONE));
                let [mut found, mut all] =
                    [answer, &expected[index]].map(|it| it.solutions.clone());
                found.sort();
                all.sort();
                assert!(found == all && answer.outcome.status == Status::Exhausted);
                assert_eq!(counts[index].solutions, all.len().min(30) as u64);
            }
        }
    }
}

#[test]
fn extra_regions_that_stall_the_kernel_are_answered() {
    let mut rules = Rules::new(Shape::CLASSIC);
    rules.add_named("disjoint-groups").unwrap();
    let mut model = rules.model();
    for region in [
        "r1c7 r5c3",
        "r2c3 r1c8 r4c9",
        "r6c1 r9c1 r2c1",
        "r3c9 r7c7 r8c5 r8c4 r4c1",
        "r5c3 r3c3 r4c3 r6c4 r5c5 r9c5 r3c6 r5c7 r3c8",
        "r3c2 r5c6 r2c6",
        "r7c9 r3c6 r8c5 r1c7 r1c3",
        "r3c9 r5c7 r6c1 r2c5 r6c4 r9c1 r2c4 r3c3 r9c4",
        "r1c6 r9c3",
        "r5c3 r4c7 r8c8 r8c7 r7c6",
    ] {
        let var = |name: &str| -> Var { Shape::CLASSIC.var(name.parse::<Cell>().unwrap()) };
        model.add(AllDifferent::new(region.split(' ').map(var)));
    }
    let mut cells = [0; 81];
    (cells[19], cells[41], cells[62]) = (4, 5, 4);
    let limits = Limits::FIRST.with_nodes(2 * kernel::PATIENCE);
    let status = |strategy: &dyn Strategy| {
        let solver = Solver::new(&model, strategy).unwrap();
        solver.solve(Givens::from_bytes(&cells), &limits).outcome.status
    };
    assert_eq!(status(&Simd::new()), Status::OutOfNodes);
    assert!(!status(&Auto::new()).gave_up());
}

#[test]
fn pencilmarks_that_mislead_every_heuristic_are_proved_unique() {
    // By Tom Dillon.
    let rows = [
        "18 124689 12345789 134689 123456789 12346789 123456789 123456789 145689",
        "12348 123456789 12345789 123456789 123456789 234789 234578 234567 123456789",
        "123456789 1245678 123456789 12345678 145679 123456789 1235678 24567 124567",
        "1234689 123456789 12345789 1234568 145689 123456789 123456789 123456789 14589",
        "12345679 12345679 123579 12345679 13456789 1235789 135789 12345679 123456789",
        "12346789 23467 123456789 12368 123456789 123456789 12345678 12345678 123456789",
        "1346 123456789 123456789 13456 14569 12345689 123456789 123467 123456789",
        "123456789 23456789 235789 123456789 123456789 235789 378 123456789 123789",
        "123456789 2456789 578 23456789 12456789 25789 1235789 123456789 125789",
    ];
    let digits = |cell: &str| cell.bytes().map(|digit| i64::from(digit - b'0')).collect();
    let cells = rows.iter().flat_map(|row| row.split(' ')).map(digits);
    let domains: Vec<_> = (0..).map(Var::new).zip(cells).collect();
    let (model, givens) = (Rules::new(Shape::CLASSIC).model(), Givens::from_domains(&domains));
    let limits = Limits::NONE.with_nodes(8 * kernel::PATIENCE);
    let answer = Solver::new(&model, &Auto::new()).unwrap().solve(givens, &limits);
    assert_eq!(model.check(givens, answer.best().unwrap()), Ok(()));
    assert_eq!((answer.outcome.status, answer.outcome.solutions), (Status::Exhausted, 1));
}

#[test]
fn a_listed_form_that_reports_no_bound_leaves_a_true_one() {
    // An exact cover, whose listed form optimises by restarts and so reports no bound. Its first
    // option covers every item at once, and the best solution takes longer.
    let mut model = Model::new();
    let (all, seats) = (model.variable(0..=1), model.variables(36, 0..=1));
    for line in 0..6 {
        let (row, column) = (&seats[6 * line..][..6], seats[line..].iter().step_by(6));
        model.add(Linear::sum(row.iter().copied().chain([all]), Relation::Equal, 1));
        model.add(Linear::sum(column.copied().chain([all]), Relation::Equal, 1));
    }
    let shortcut =
        Propagate::new().with_brancher(move |_: &Store, _: &[Var]| Some(Decision::Equal(all, 1)));
    let checked = shortcut.compile(&model, Deadline::NEVER).unwrap();
    let plan = CheckFirst::new(&model, checked, 0, Options::default());
    let (goal, limits) = (Objective::Minimize(all), Limits::NONE.with_nodes(1));
    let outcome = plan.searcher().optimize(goal, Givens::NONE, &limits, &mut |_| stop_if(false));
    assert_eq!((outcome.status, outcome.solutions), (Status::OutOfNodes, 1));
    assert_eq!(outcome.bound(), Some(0));
}
