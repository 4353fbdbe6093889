//! "At most one" as clauses.

use varisat::{ExtendFormula, Lit};

/// Up to here a clause for each pair is best. Beyond, their number would swamp the solver.
const LONGEST_PAIRWISE: usize = 25;

pub(crate) fn at_most_one(literals: &[Lit], formula: &mut impl ExtendFormula) {
    if literals.len() <= LONGEST_PAIRWISE {
        for (place, &first) in literals.iter().enumerate() {
            literals[..place].iter().for_each(|&second| formula.add_clause(&[!first, !second]));
        }
        return;
    }
    // Chen's product encoding: lay the literals out in a square, and allow one row and one column.
    let side = literals.len().isqrt() + 1;
    let rows: Vec<_> = formula.new_lit_iter(literals.len().div_ceil(side)).collect();
    let columns: Vec<_> = formula.new_lit_iter(side).collect();
    for (place, &literal) in literals.iter().enumerate() {
        formula.add_clause(&[!literal, rows[place / side]]);
        formula.add_clause(&[!literal, columns[place % side]]);
    }
    at_most_one(&rows, formula);
    at_most_one(&columns, formula);
}

/// At most one of `literals`, and at least one if `is_required`.
pub(crate) fn encode_group(literals: &[Lit], is_required: bool, formula: &mut impl ExtendFormula) {
    if is_required {
        formula.add_clause(literals);
    }
    at_most_one(literals, formula);
}
