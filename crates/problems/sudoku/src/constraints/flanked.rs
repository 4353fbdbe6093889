//! A line whose two ends decide what the cells between them may hold.

use super::{Decomposed, Filtered, mask};
use arcwise_core::{Automaton, Clause, Constraint, Literal, Rewriter, Store, Table, Var};
use smallvec::SmallVec;

/// `allowed(low, high)` takes the values of the ends, the smaller first. It gives the mask of
/// values for the other cells, or `None` if the ends may not hold these.
pub(crate) fn flanked(
    mut line: Vec<Var>,
    largest: i64,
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
    let machine = Automaton::new(line, 0, step, |_| true);
    let by_value = move |scope: &[Var], to: &mut Rewriter| by_value(scope, largest, allowed, to);
    Filtered::new(Decomposed::new(machine, largest as usize, by_value), Some(filter))
}

/// The ends set a flag for each value, which a cell between them needs in order to hold it.
fn by_value(
    scope: &[Var],
    largest: i64,
    allowed: impl Fn(i64, i64) -> Option<u64>,
    rewriter: &mut Rewriter,
) {
    let &[first, last, ref middle @ ..] = scope else { return };
    let pairs = (1..=largest).flat_map(|a| (1..=largest).map(move |b| (a, b)));
    let cases: Vec<_> = pairs.filter_map(|(a, b)| Some((a, b, allowed(a, b)?))).collect();
    for value in 1..=largest {
        let is_allowed = Literal::equals(rewriter.variable(0..=1), 1);
        let rows = cases.iter().map(|&(a, b, values)| [a, b, (values >> value & 1) as i64]);
        rewriter.add(Table::new([first, last, is_allowed.var()], rows));
        for &cell in middle {
            rewriter.add(Clause::new([!Literal::equals(cell, value), is_allowed]));
        }
    }
}
