//! A line whose two ends decide what the cells between them may hold.

use super::{Filtered, mask};
use arcwise_core::{Automaton, Constraint, Store, Var};
use smallvec::SmallVec;

/// `allowed(low, high)` takes the values of the ends, the smaller first. It gives the mask of
/// values for the other cells, or `None` if the ends may not hold these.
pub(crate) fn flanked(
    mut line: Vec<Var>,
    allowed: impl Fn(i64, i64) -> Option<u64> + Copy + Send + Sync + 'static,
) -> impl Constraint {
    let allowed = move |a: i64, b: i64| allowed(a.min(b), a.max(b));
    // Both ends go first. The state is the value of one, and from then on the mask.
    line.rotate_right(1);
    let step = move |&state: &u64, position, value| match position {
        0 => Some(value as u64),
        1 => allowed(state as i64, value),
        _ => (state & mask::range(value, value) != 0).then_some(state),
    };
    let filter = move |scope: &[Var], store: &mut Store| {
        let [first, last, middle @ ..] = scope else { return Ok(()) };
        let candidates: SmallVec<[u64; 16]> = middle.iter().map(|&var| store.mask(var)).collect();
        let (mut firsts, mut lasts, mut others) = (0, 0, 0);
        for a in mask::values(store.mask(*first)) {
            for b in mask::values(store.mask(*last)) {
                if let Some(values) = allowed(a as i64, b as i64)
                    && candidates.iter().all(|mask| mask & values != 0)
                {
                    (firsts, lasts, others) = (firsts | 1 << a, lasts | 1 << b, others | values);
                }
            }
        }
        store.retain_mask(*first, firsts)?;
        store.retain_mask(*last, lasts)?;
        middle.iter().try_for_each(|&var| store.retain_mask(var, others))
    };
    Filtered::new(Automaton::new(line, 0, step, |_| true), Some(filter))
}
