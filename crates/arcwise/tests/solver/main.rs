//! What `Solver` promises, on every strategy.

mod cancelling;
mod conclusions;
mod wrong_answers;

use arcwise::{Auto, BuiltIn, Linear, Model, Relation, Strategy};

/// The general strategies, and `auto`.
fn strategies() -> Vec<Box<dyn Strategy>> {
    BuiltIn::general().into_iter().chain([Box::new(Auto::new()) as _]).collect()
}

/// One more pigeon than holes, stated pair by pair, which no strategy refutes in a lifetime.
fn pigeons() -> Model {
    let mut model = Model::new();
    let pigeons = model.variables(21, 1..=20);
    for (place, &first) in pigeons.iter().enumerate() {
        for &second in &pigeons[..place] {
            model.add(Linear::new([(1, first), (-1, second)], Relation::NotEqual, 0));
        }
    }
    model
}
