//! Models a timetable, with a new constraint, and finds the shortest.

use arcwise::{
    AllDifferent, BuiltIn, Constraint, Domain, Givens, Limits, Linear, Model, Objective,
    Propagator, Relation, Solver, Status, Store, Var, testkit,
};
use std::error::Error;

/// Two lessons have a free hour between them.
struct Apart([Var; 2]);

impl Constraint for Apart {
    fn scope(&self) -> &[Var] {
        &self.0
    }

    fn is_satisfied(&self, hours: &[i64]) -> bool {
        hours[0].abs_diff(hours[1]) >= 2
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        let [first, second] = self.0;
        Some(Box::new(move |store: &mut Store| {
            for (known, other) in [(first, second), (second, first)] {
                if let Some(hour) = store.value(known) {
                    store.retain(other, |value| value.abs_diff(hour) >= 2)?;
                }
            }
            Ok(())
        }))
    }
}

#[test]
fn every_general_strategy_finds_the_shortest_day() -> Result<(), Box<dyn Error>> {
    testkit::check_constraint(Apart(testkit::variables()), 8..=16)?;

    let mut model = Model::new();
    let lessons = model.variables(4, 8..=16);
    let last_hour = model.variable(8..=16);
    model.add(AllDifferent::new(lessons.clone()));
    for other in &lessons[1..] {
        model.add_named("a rest around sport", Apart([lessons[0], *other]));
    }
    for &lesson in &lessons {
        model.add(Linear::new([(1, lesson), (-1, last_hour)], Relation::AtMost, 0));
    }
    model.set_objective(Objective::Minimize(last_hour));

    let sport_is_late = [(lessons[0], Domain::from(10..=16))];
    for strategy in BuiltIn::general() {
        let solver = Solver::new(&model, strategy.as_ref())?;
        let answer = solver.solve(Givens::from_domains(&sport_is_late), &Limits::NONE);
        assert_eq!(answer.outcome.status, Status::Exhausted);
        let best = answer.solutions.last().ok_or("no timetable")?;
        assert_eq!((best[lessons[0]], best[last_hour]), (12, 12), "{}", strategy.name());
    }
    Ok(())
}
