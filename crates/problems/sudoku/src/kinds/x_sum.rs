//! The sum of as many cells as the first of them says.

use super::outside;
use crate::constraints::{Cases, Combinations, Distinct, Filtered, mask};
use crate::drawing::Mark;
use crate::rules::Encoder;
use crate::{Field, Rule, RuleKind};
use arcwise_core::{Automaton, Conflict, Store, Var};

pub(super) static X_SUM: RuleKind = RuleKind::new(
    "x-sum",
    "In a row or column whose first value is X, the first X cells add up to `sum`.",
)
.with_fields(&[Field::CELLS, Field::SUM])
.with_check(outside::check_row_or_column)
.with_constraints(constraints)
.with_marks(|rule, _| vec![Mark::clue(rule.cells(), format!("({})", rule.number("sum")))]);

fn constraints(rule: &Rule, encoder: &mut Encoder<'_>) {
    let (sum, largest) = (rule.number("sum"), encoder.largest());
    // The state is how many cells, and how much of the sum, are still to come.
    let step = move |&(cells, sum_left): &(i64, i64), position, value: i64| {
        let (cells, sum_left) = match (position, cells) {
            (0, _) => (value - 1, sum - value),
            (_, 0) => (0, 0),
            _ => (cells - 1, sum_left - value),
        };
        let least = cells * (cells + 1) / 2;
        (least..=cells * (largest + 1) - least).contains(&sum_left).then_some((cells, sum_left))
    };
    let machine = Automaton::new(encoder.vars(rule.cells()), (0, 0), step, |_| true);
    let filter = Combinations::up_to(largest)
        .map(|sets| move |line: &[Var], store: &mut Store| filter(line, sum, sets, store));
    encoder.add(Filtered::new(Distinct::new(machine), filter));
}

/// A case for each X and each set of values for the other cells of the sum.
fn filter(line: &[Var], sum: i64, sets: &Combinations, store: &mut Store) -> Result<(), Conflict> {
    let mut cases = Cases::new(line, store);
    let all = mask::range(1, line.len() as i64);
    for x in mask::values(cases.candidates(0) & all) {
        let first = 1 << x;
        for others in sets.within(cases.union(1..x) & !first, x - 1, sum - x as i64) {
            cases.admit(all, |position| match position {
                0 => first,
                _ if position < x => others,
                _ => !others & !first,
            });
        }
    }
    cases.apply(store)
}
