//! Adds a strategy, and races it.

use arcwise::lab::{Race, Verdict, Workload};
use arcwise::{
    AllDifferent, BuiltIn, CompileError, Deadline, Givens, Limits, Model, Outcome, Plan, Searcher,
    Sink, Strategy, Tracker,
};
use std::error::Error;

/// Tries every assignment.
struct Guesser;

#[derive(Clone)]
struct Guessing(Model);

impl Strategy for Guesser {
    fn name(&self) -> &str {
        "guesser"
    }

    fn compile(&self, model: &Model, _: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        model.validate()?;
        Ok(Box::new(Guessing(model.clone())))
    }
}

impl Plan for Guessing {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(self.clone())
    }
}

impl Searcher for Guessing {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        let mut tracker = Tracker::new(limits, sink);
        let mut guesses = vec![Vec::new()];
        for domain in givens.apply(self.0.domains()) {
            let longer =
                |guess: Vec<i64>| domain.iter().map(move |last| [&guess[..], &[last]].concat());
            guesses = guesses.into_iter().flat_map(longer).collect();
        }
        let ending = guesses.iter().try_for_each(|guess| {
            tracker.node()?;
            self.0.check(givens, guess).map_or(Ok(()), |()| tracker.solution(guess))
        });
        tracker.finish(ending)
    }
}

#[test]
fn a_new_strategy_agrees_with_the_others_in_a_race() -> Result<(), Box<dyn Error>> {
    let mut model = Model::new();
    let seats = model.variables(3, 1..=3);
    model.add(AllDifferent::new(seats));
    let mut workload = Workload::new("seating");
    workload.add_problem("three guests", model);

    let rivals = BuiltIn::general();
    let race = Race::new(&workload).strategy(&Guesser).strategies(&rivals);
    let report = race.limit(0).runs(1).run()?.report();
    assert_eq!(report.verdict(), Verdict::Sound);
    assert_eq!(report.rows().len(), rivals.len() + 1);
    assert!(report.to_string().contains("guesser"));
    Ok(())
}
