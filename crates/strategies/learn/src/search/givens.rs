//! What one search adds to the plan's engine.

use crate::engine::Engine;
use crate::fact::{Fact, Term};
use crate::variables::Variable;
use arcwise_core::{Conflict, Domain, Givens, Var};

/// Entries past the first `model_variables` are ignored.
pub(super) fn apply(
    engine: &mut Engine,
    givens: Givens<'_>,
    model_variables: usize,
) -> Result<(), Conflict> {
    for (var, value) in givens.fixed().filter(|given| given.0.index() < model_variables) {
        match engine.reading().equality(var, value) {
            Some(lit) => engine.add_fact(Fact::Lit(lit))?,
            None => restrict(engine, var, &[value].into())?,
        }
    }
    let mut domains = givens.domains().iter().filter(|given| given.0.index() < model_variables);
    domains.try_for_each(|(var, allowed)| restrict(engine, *var, allowed))
}

fn restrict(engine: &mut Engine, var: Var, allowed: &Domain) -> Result<(), Conflict> {
    let values = match &engine.variables[var.index()] {
        Variable::Listed(values) => values.to_vec(),
        Variable::Bounded(Term::Flag { lit, low, high }) => vec![(*low, !*lit), (*high, *lit)],
        Variable::Bounded(Term::Integer(view)) => engine.trail.values(*view).to_vec(),
    };
    for (_, lit) in values.into_iter().filter(|entry| !allowed.contains(entry.0)) {
        engine.add_fact(Fact::Lit(!lit))?;
    }
    let Variable::Bounded(term @ Term::Integer(_)) = engine.variables[var.index()] else {
        return Ok(());
    };
    let present = Domain::from(engine.trail.least(term)..=engine.trail.most(term));
    for gap in present.difference(allowed).ranges() {
        let ends = [term.at_least(*gap.start()), term.at_most(*gap.end())];
        let outside = ends.map(|end| !engine.trail.literal(end));
        engine.add_clause(outside)?;
    }
    Ok(())
}

/// A term that equals `var`, even if it has kept no bounds so far.
pub(super) fn term_for(engine: &mut Engine, var: Var) -> Result<Term, Conflict> {
    match engine.variables[var.index()].clone() {
        Variable::Bounded(term) => Ok(term),
        Variable::Listed(values) => engine.integer_with(&values).map(Term::Integer),
    }
}
