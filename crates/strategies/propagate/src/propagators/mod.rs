//! A propagator for each primitive. Each module's `post` picks the fastest that fits the domains.

mod all_different;
mod board;
mod clause;
mod column;
mod custom;
mod diagram;
mod element;
mod exclusion;
mod linear;
mod pair;
mod table;

use crate::engine::{Builder, Network};
use arcwise_core::lowering::{Lowered, Primitive};
use arcwise_core::{CompileError, Conflict, Constraint, Deadline, Store};
use exclusion::Exclusions;

/// The network of a model, or `None` if the model plainly has no solution.
pub(crate) fn compile(
    lowered: Lowered,
    deadline: Deadline,
) -> Result<Option<Network>, CompileError> {
    let Ok(store) = Store::new(&lowered.domains) else { return Ok(None) };
    let mut builder = Builder::new(store);
    let mut exclusions = Exclusions::default();
    let (layout, is_on_board) = board::Layout::of(&lowered.primitives, &builder.store);
    for (primitive, is_on_board) in lowered.primitives.iter().zip(is_on_board) {
        deadline.check()?;
        if post(&mut builder, &mut exclusions, primitive, is_on_board).is_err() {
            return Ok(None);
        }
    }
    layout.post(&mut builder);
    exclusions.post(&mut builder);
    for (constraint, propagator) in lowered.propagators {
        custom::post_propagator(&mut builder, constraint, propagator);
    }
    deadline.check()?;
    Ok(Some(builder.finish()))
}

fn post(
    builder: &mut Builder,
    exclusions: &mut Exclusions,
    primitive: &Primitive,
    is_on_board: bool,
) -> Result<(), Conflict> {
    match primitive {
        Primitive::AllDifferent(constraint) => {
            all_different::post(builder, exclusions, constraint, is_on_board)
        }
        Primitive::Linear(_) if is_on_board => Ok(()),
        Primitive::Linear(linear) => linear::post(builder, exclusions, linear),
        Primitive::Clause(clause) => {
            clause::post(builder, clause.literals().iter().map(|&literal| literal.into()))
        }
        Primitive::Element(element) => element::post(builder, element),
        Primitive::Table(table) => table::post(builder, table.scope(), table.rows()),
        Primitive::Mdd(mdd) => diagram::post_mdd(builder, mdd),
        Primitive::Check(constraint) => {
            custom::post_check(builder, constraint.clone());
            Ok(())
        }
    }
}
