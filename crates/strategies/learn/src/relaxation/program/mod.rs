//! The linear program of a model: rows that every solution satisfies.
//!
//! A constraint that has no useful rows, or whose numbers are too large, is left out.

mod arithmetic;
mod builder;
mod cliques;
mod constraints;
mod images;
mod sum;
mod values;

use crate::variables::Reading;
use arcwise_core::{Constraint, Deadline, Var};
use builder::Builder;
pub(super) use builder::{Column, Program};

/// The program for the root of a search, with any objective as column 0. `None` if that is in no row.
pub(super) fn formulate(
    constraints: &[&dyn Constraint],
    reading: Reading<'_>,
    objective: Option<Var>,
    deadline: Deadline,
) -> Option<Program> {
    let sums = constraints.iter().filter_map(|&constraint| constraints::cast(constraint));
    let variables = images::Variables::new(reading, sums, objective);
    let mut builder = Builder::new(reading, &variables, objective)?;
    constraints::relax(&mut builder, constraints, deadline);
    deadline.check().ok()?;
    let mut program = builder.finish();
    cliques::merge(&mut program);
    if objective.is_some() { keep_connected(program) } else { Some(program) }
}

/// Keeps what a chain of rows links to the objective.
fn keep_connected(program: Program) -> Option<Program> {
    let Program { columns, mut rows, mut circuits } = program;
    let mut rows_of = vec![Vec::new(); columns.len()];
    for (index, row) in rows.iter().enumerate() {
        row.terms.iter().for_each(|term| rows_of[term.0].push(index));
    }
    let (mut is_row_kept, mut is_kept) = (vec![false; rows.len()], vec![false; columns.len()]);
    let mut pending = vec![0];
    while let Some(column) = pending.pop() {
        for index in std::mem::take(&mut rows_of[column]) {
            if !std::mem::replace(&mut is_row_kept[index], true) {
                pending.extend(rows[index].terms.iter().map(|term| term.0));
            }
        }
        is_kept[column] = true;
    }
    // A circuit that the objective reaches is kept whole.
    circuits.retain(|circuit| {
        circuit.arcs.iter().filter_map(|arc| arc.column).any(|column| is_kept[column])
    });
    circuits
        .iter()
        .flat_map(|circuit| &circuit.arcs)
        .filter_map(|arc| arc.column)
        .for_each(|column| is_kept[column] = true);
    let (mut kept, mut places) = (Vec::new(), Vec::new());
    for (column, is_kept) in columns.into_iter().zip(is_kept) {
        places.push(kept.len());
        kept.extend(is_kept.then_some(column));
    }
    let mut is_row_kept = is_row_kept.into_iter();
    rows.retain(|_| is_row_kept.next() == Some(true));
    rows.iter_mut().flat_map(|row| &mut row.terms).for_each(|term| term.0 = places[term.0]);
    for arc in circuits.iter_mut().flat_map(|circuit| &mut circuit.arcs) {
        arc.column = arc.column.map(|column| places[column]);
    }
    (!rows.is_empty()).then_some(Program { columns: kept, rows, circuits })
}
