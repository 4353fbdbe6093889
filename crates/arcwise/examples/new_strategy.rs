//! A new strategy, forward checking: checked with the test kit, then raced against the others.

use arcwise::chess::{Board, Queens};
use arcwise::lab::{Race, Verdict, Workload};
use arcwise::{
    BuiltIn, CompileError, Constraint, Deadline, Domain, Givens, Limits, Model, Outcome, Plan,
    Searcher, Sink, Status, Strategy, Tracker, testkit,
};
use std::error::Error;

/// Drops the values that clash with the decided variables, then decides the one with fewest left.
struct ForwardChecking;

impl Strategy for ForwardChecking {
    fn name(&self) -> &str {
        "forward"
    }

    fn compile(&self, model: &Model, _: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        model.validate()?;
        if model.domains().iter().any(|domain| domain.size() > 1000) {
            return Err(CompileError::Unsupported("a domain has over 1000 values".into()));
        }
        Ok(Box::new(ForwardPlan(model.clone())))
    }
}

/// What all threads share.
struct ForwardPlan(Model);

impl Plan for ForwardPlan {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(ForwardSearcher(&self.0))
    }
}

/// One thread's working memory. This one needs none.
struct ForwardSearcher<'a>(&'a Model);

impl Searcher for ForwardSearcher<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        let mut tracker = Tracker::new(limits, sink);
        let ending = explore(self.0, givens.apply(self.0.domains()), &mut tracker);
        tracker.finish(ending)
    }
}

fn explore(model: &Model, start: Vec<Domain>, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
    let mut branches = vec![start];
    while let Some(mut domains) = branches.pop() {
        tracker.node()?;
        model.constraints().iter().for_each(|constraint| prune(constraint.as_ref(), &mut domains));
        let undecided = (0..domains.len()).filter(|&var| domains[var].size() != 1);
        if let Some(var) = undecided.min_by_key(|&var| domains[var].size()) {
            for value in domains[var].clone().iter().rev() {
                domains[var] = [value].into();
                branches.push(domains.clone());
            }
        } else {
            let values: Vec<_> = domains.iter().filter_map(Domain::min).collect();
            if model.check(Givens::NONE, &values).is_ok() {
                tracker.solution(&values)?;
            }
        }
    }
    Ok(())
}

/// Keeps the values that the constraint thinks possible next to those that are decided.
fn prune(constraint: &dyn Constraint, domains: &mut [Domain]) {
    let decided = |domain: &Domain| domain.min().filter(|_| domain.size() == 1);
    let scope = constraint.scope();
    let mut partial: Vec<_> = scope.iter().map(|var| decided(&domains[var.index()])).collect();
    for (place, var) in scope.iter().enumerate() {
        let possible = domains[var.index()].iter().filter(|&value| {
            partial[place] = Some(value);
            constraint.is_possible(&partial)
        });
        domains[var.index()] = possible.collect();
        partial[place] = decided(&domains[var.index()]);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    testkit::Checker::new().with_rounds(50).check_strategy(&ForwardChecking)?;

    let mut workload = Workload::new("queens");
    for size in 4..=8 {
        workload.add_problem(&format!("{size} queens"), Queens::new(Board::new(size)?).model());
    }
    let rivals = BuiltIn::general();
    let race = Race::new(&workload).strategy(&ForwardChecking).strategies(&rivals);
    let report = race.run()?.report();
    println!("{report}");
    assert_eq!(report.verdict(), Verdict::Sound);
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
