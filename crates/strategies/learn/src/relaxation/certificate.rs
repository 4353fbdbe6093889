//! Narrows by an exact inequality over the columns, as a sum of the engine.

use super::program::Column;
use crate::engine::Engine;
use crate::fact::Term;
use crate::sums::{Addend, Weighted};
use arcwise_core::Conflict;
use arcwise_simplex::Inequality;

/// A term that can move the sum by less than this is rounding noise, and is taken at its least.
const NOISE: i128 = 1 << 14;

/// Gives whether anything was narrowed.
pub(super) fn apply(
    inequality: &Inequality,
    columns: &[Column],
    engine: &mut Engine,
) -> Result<bool, Conflict> {
    let (trail, mut constant) = (&engine.trail, inequality.bound);
    let (mut terms, mut least, mut widest) = (Vec::with_capacity(inequality.terms.len()), 0, 0);
    for &(index, coefficient) in &inequality.terms {
        let (Column { term, range: (low, high), .. }, weight) =
            (columns[index], i128::from(coefficient.unsigned_abs()));
        let Some(term) = term.filter(|_| weight * i128::from(high - low) >= NOISE) else {
            constant -=
                i128::from(coefficient) * i128::from(if coefficient > 0 { low } else { high });
            continue;
        };
        let (addend, span) = match if coefficient > 0 { term } else { !term } {
            Term::Flag { lit, .. } => (Addend::Lit(lit), u64::from(trail.is_open(lit))),
            Term::Integer(view) => (Addend::View(view), trail.max(view).abs_diff(trail.min(view))),
        };
        // `-x` is `!x + 1` for a view, and `!x - 1` for a literal.
        if coefficient < 0 {
            constant += if matches!(addend, Addend::Lit(_)) { weight } else { -weight };
        }
        least += weight * i128::from(addend.min(trail));
        // Below the root, a better bound on the objective alone would narrow nothing else.
        if index != 0 || trail.level() == 0 {
            widest = widest.max(weight * i128::from(span));
        }
        let weight = weight as u64;
        terms.push(Weighted { addend, weight, reach: weight.saturating_mul(high.abs_diff(low)) });
    }
    engine.work += 6 * inequality.terms.len() as u64;
    if constant - least >= widest {
        return Ok(false);
    }
    let events = trail.events.len();
    engine.apply_local_sum(terms, constant).map(|()| engine.trail.events.len() > events)
}
