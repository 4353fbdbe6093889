//! Finds the constraints of a model that fit on a board.

use super::sums::{LARGEST_WEIGHT, MOST_SUMS, MOST_TERMS};
use super::wiring;
use crate::engine::{Builder, MOST_CELLS, MOST_VALUES};
use arcwise_core::lowering::Primitive;
use arcwise_core::{AllDifferent, Constraint, Linear, Relation, Store, Var};
use std::collections::BTreeMap;

/// The constraints that a board has taken on.
#[derive(Default)]
pub(in crate::propagators) struct Layout {
    /// The least and the greatest value of a cell.
    span: Option<[i64; 2]>,
    cells: BTreeMap<Var, u8>,
    pub(super) variables: Vec<Var>,
    /// The cells of each all-different, and the weighted cells of each equation with its total.
    pub(super) distinct: Vec<Vec<u8>>,
    pub(super) equations: Vec<(Vec<(i64, u8)>, i64)>,
}

impl Layout {
    /// Also says which of `primitives` it has taken.
    pub fn of(primitives: &[Primitive], store: &Store) -> (Self, Vec<bool>) {
        let (mut layout, mut is_taken) = (Self::default(), vec![false; primitives.len()]);
        for (primitive, is_taken) in primitives.iter().zip(&mut is_taken) {
            if let Primitive::AllDifferent(constraint) = primitive {
                *is_taken = layout.take_all_different(constraint, store);
            }
        }
        // A board that held only a part of a large model would be read for every change to that part.
        if layout.variables.len() > MOST_CELLS || layout.distinct.len() < 2 {
            return (Self::default(), vec![false; primitives.len()]);
        }
        for (primitive, is_taken) in primitives.iter().zip(&mut is_taken) {
            if let Primitive::Linear(linear) = primitive {
                *is_taken = layout.take_equation(linear, store);
            }
        }
        (layout, is_taken)
    }

    /// Makes cells of `scope`, if its values fit.
    fn enrol(&mut self, scope: &[Var], store: &Store) -> Option<Vec<u8>> {
        let ends = scope.iter().map(|&var| [store.min(var), store.max(var)]).chain(self.span);
        let span = ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        self.span = Some(span.filter(|span| span[1].abs_diff(span[0]) < MOST_VALUES as u64)?);
        let cell = |&var: &Var| {
            *self.cells.entry(var).or_insert_with(|| {
                self.variables.push(var);
                (self.variables.len() - 1) as u8
            })
        };
        Some(scope.iter().map(cell).collect())
    }

    fn take_all_different(&mut self, constraint: &AllDifferent, store: &Store) -> bool {
        let is_plain = constraint.offsets().windows(2).all(|pair| pair[0] == pair[1]);
        let fits = is_plain && (2..=MOST_VALUES).contains(&constraint.scope().len());
        let cells = if fits { self.enrol(constraint.scope(), store) } else { None };
        cells.map(|cells| self.distinct.push(cells)).is_some()
    }

    fn take_equation(&mut self, linear: &Linear, store: &Store) -> bool {
        let scope = linear.scope();
        let new = scope.iter().filter(|var| !self.cells.contains_key(var)).count();
        let largest = linear.terms().map(|term| term.0.unsigned_abs()).max().unwrap_or(0);
        let fits = (linear.relation(), linear.condition()) == (Relation::Equal, None)
            && 2 * new <= scope.len()
            && self.variables.len() + new <= MOST_CELLS
            && self.equations.len() < MOST_SUMS
            && (2..=MOST_TERMS).contains(&scope.len())
            // A pair with weights has an exact propagator of its own.
            && largest <= if scope.len() == 2 { 1 } else { LARGEST_WEIGHT as u64 };
        let Some(cells) = fits.then(|| self.enrol(scope, store)).flatten() else { return false };
        let weights = linear.terms().map(|term| term.0);
        self.equations.push((weights.zip(cells).collect(), linear.constant()));
        true
    }

    pub fn post(self, builder: &mut Builder) {
        match (self.span, self.variables.len()) {
            (None, _) => {}
            (Some(span), ..=128) => wiring::post::<1>(self, span, builder),
            (Some(span), _) => wiring::post::<2>(self, span, builder),
        }
    }
}
