//! States a lowered model as exact cover.
//!
//! A variable is a primary item, and its choices are the first options. But a 0/1 variable that only
//! sums read is a single option, which a solution takes or leaves, and the sums are the items.

mod diagrams;
mod sums;

use crate::booleans::Booleans;
use crate::lists::Lists;
use crate::matrix::{Matrix, MatrixBuilder};
use crate::values::{Decoding, Role};
use arcwise_core::lowering::{Forms, Lowered, encode_choices};
use arcwise_core::{CompileError, Constraint, Deadline, Model, Var};
use std::sync::Arc;
use sums::SumEncoder;

pub(crate) struct Encoding {
    pub(crate) matrix: Matrix,
    pub(crate) decoding: Decoding,
    pub(crate) checks: Vec<Arc<dyn Constraint>>,
    /// The options that may still be open when every item is covered.
    pub(crate) optional: Vec<u32>,
}

pub(crate) fn encode(
    model: &Model,
    lowered: &Lowered,
    booleans: &Booleans,
    deadline: Deadline,
) -> Result<Encoding, CompileError> {
    let shapes = shapes(booleans);
    let is_listed = |var: Var| matches!(shapes[var.index()], Shape::Primary | Shape::Dependent);
    let places = booleans.rest.iter().copied();
    let rest = encode_choices(model, lowered, places, is_listed, Forms::BASIC, deadline)?;
    let (choices, mut matrix) = (rest.choices, MatrixBuilder::default());
    matrix.add_options(choices.count());

    let (mut singles, mut roles) = (Vec::new(), Vec::with_capacity(shapes.len()));
    let mut flag_count = 0;
    for (var, shape) in (0..).map(Var::new).zip(&shapes) {
        roles.push(match shape {
            Shape::Primary => Role::Item(matrix.add_primary(choices.of(var))),
            // It gets its number below.
            Shape::Dependent => Role::Item(0),
            Shape::Flag => {
                flag_count += 1;
                Role::Flag(flag_count - 1)
            }
            Shape::Single => {
                singles.push(var);
                Role::Single(matrix.add_options(1))
            }
        });
    }
    let listed = (0..shapes.len()).filter(|&var| is_listed(Var::new(var))).count();
    for group in &rest.groups[listed..] {
        let options = group.members.iter().copied();
        match group.is_required {
            true => _ = matrix.add_primary(options),
            false => matrix.add_secondary(options),
        }
    }
    deadline.check()?;
    let (flags, optional) =
        SumEncoder::new(&mut matrix, &choices, &roles, singles.len()).add(booleans, deadline)?;
    for var in (0..shapes.len()).filter(|&var| shapes[var] == Shape::Dependent) {
        roles[var] = Role::Item(matrix.add_dependent(choices.of(Var::new(var))));
    }
    diagrams::add_diagrams(&mut matrix, &rest.diagrams, &choices, deadline)?;
    let matrix = matrix.finish(deadline)?;
    let flags_of = Lists::transposed(flags.iter(), matrix.option_count);
    let flag_variables = booleans.flags.iter().map(|flag| flag.var).collect();
    let decoding = Decoding { choices, roles, singles, flags, flags_of, flag_variables };
    deadline.check().map(|()| Encoding { matrix, decoding, checks: rest.checks, optional })
}

/// What a variable becomes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Primary,
    /// An item that a sum will settle. With its two options, it would always look like the best
    /// to branch on.
    Dependent,
    Single,
    Flag,
}

fn shapes(booleans: &Booleans) -> Vec<Shape> {
    let Booleans { is_boolean, needs_zero, cardinalities, .. } = booleans;
    let shape = |(&is_boolean, &needs_zero): (&bool, &bool)| {
        let is_single = is_boolean && !needs_zero && !cardinalities.is_empty();
        if is_single { Shape::Single } else { Shape::Primary }
    };
    let mut shapes: Vec<_> = is_boolean.iter().zip(needs_zero).map(shape).collect();
    let required = cardinalities.iter().filter(|sum| sum.least > 0).flat_map(|sum| &sum.bits);
    for var in required.map(|bit| bit.var().index()).filter(|&var| needs_zero[var]) {
        shapes[var] = Shape::Dependent;
    }
    for flag in &booleans.flags {
        shapes[flag.var.index()] = Shape::Flag;
    }
    shapes
}
