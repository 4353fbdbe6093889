//! What a sum needs besides its bounds on a grid with too many values for a strategy to list their sets.

use super::{Group, mask};
use arcwise_core::{Conflict, Store, Var};
use smallvec::SmallVec;

/// An open cell: its variable, its weight, and the number of its group.
type Term = (Var, i64, usize);

/// The `groups` add up to `total`.
pub(super) fn filter(groups: &[Group], mut total: i64, store: &mut Store) -> Result<(), Conflict> {
    let mut open = SmallVec::<[Term; 8]>::new();
    for (number, Group { weight, vars }) in groups.iter().enumerate() {
        for &var in vars {
            match store.value(var) {
                Some(value) => total -= weight * value,
                None => open.push((var, *weight, number)),
            }
        }
    }
    match open[..] {
        [a, b] => keep_supported([a, b], None, total, store),
        [a, b, c] => keep_supported([a, b], Some(c), total, store),
        [(_, 1, first), .., (_, _, last)] if first == last => {
            keep_within_reach(&open, total, store)
        }
        _ => Ok(()),
    }
}

/// Keeps the candidates that some solution uses.
fn keep_supported(
    [first, second]: [Term; 2],
    third: Option<Term>,
    total: i64,
    store: &mut Store,
) -> Result<(), Conflict> {
    let (weight, group) = third.map_or((0, usize::MAX), |term| (term.1, term.2));
    let unless_grouped = |a: usize, b: usize, value: usize| !(u64::from(a == b) << value);
    let mut supported = [0; 3];
    for z in mask::values(third.map_or(1, |term| store.mask(term.0))) {
        let seconds = store.mask(second.0) & unless_grouped(second.2, group, z);
        let firsts = store.mask(first.0) & unless_grouped(first.2, group, z);
        for y in mask::values(seconds) {
            let rest = total - weight * z as i64 - second.1 * y as i64;
            let x = if first.1 == 1 { rest } else { rest / first.1 };
            let bit = mask::range(x, x) & firsts & unless_grouped(first.2, second.2, y);
            if bit != 0 && x * first.1 == rest {
                supported = [supported[0] | bit, supported[1] | 1 << y, supported[2] | 1 << z];
            }
        }
    }
    let mut terms = [first, second].into_iter().chain(third).zip(supported);
    terms.try_for_each(|(term, kept)| store.retain_mask(term.0, kept))
}

/// The cells all differ, so beside any one of them the rest take at least the smallest values left.
fn keep_within_reach(open: &[Term], total: i64, store: &mut Store) -> Result<(), Conflict> {
    let left = open.iter().fold(0, |all, term| all | store.mask(term.0));
    let sum_of_first = |values| mask::values(values).take(open.len() - 1).sum::<usize>() as i64;
    let greatest = 63 * (open.len() as i64 - 1) - sum_of_first(left.reverse_bits());
    let kept = mask::range(total - greatest, total - sum_of_first(left));
    open.iter().try_for_each(|term| store.retain_mask(term.0, kept))
}

#[cfg(test)]
mod tests {
    use crate::constraints::{CageSum, Group};
    use arcwise_backtrack::Backtrack;
    use arcwise_core::{Givens, Limits, Model, Strategy};
    use arcwise_propagate::Propagate;
    use arcwise_solve::Solver;

    #[test]
    fn sums_of_many_values_lose_no_solution() {
        let shapes = [&[(1, 4)][..], &[(1, 2), (-1, 1)], &[(-2, 2), (3, 1)], &[(1, 2), (1, 2)]];
        for (shape, total) in shapes.into_iter().flat_map(|it| [3, 11, 30, 61].map(|n| (it, n))) {
            let mut model = Model::new();
            let values = [1, 2, 3, 5, 9, 14, 15, 16, 17];
            let group = |&(weight, count)| Group { weight, vars: model.variables(count, values) };
            let groups = shape.iter().map(group).collect();
            model.add(CageSum::new(groups, total, 17));
            let count = |strategy: &dyn Strategy| {
                let solver = Solver::new(&model, strategy).unwrap();
                solver.solve(Givens::NONE, &Limits::NONE).outcome.solutions
            };
            assert_eq!(count(&Propagate::new()), count(&Backtrack::new()), "{shape:?} = {total}");
        }
    }
}
