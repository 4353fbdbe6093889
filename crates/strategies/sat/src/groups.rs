//! "At most one" as clauses.

use varisat::{ExtendFormula, Lit};

/// Up to here a clause for each pair is best. Beyond, their number would swamp the solver.
const LONGEST_PAIRWISE: usize = 25;

/// The members that one commander stands for.
const TROOP: usize = 10;

/// What becomes of a group that is too long for pairs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GroupEncoding {
    /// Chen's, which takes the fewest clauses: the members lie in a square, of which one row and
    /// one column are allowed.
    Product,
    /// Klieber and Kwon's: a commander is true exactly when one of a run of members is. Neighbouring
    /// options of an exact cover tend to fail together, and a learnt clause then names just that.
    Commander,
}

/// The literals determine its auxiliary variables, given that one is true if `is_required`.
fn at_most_one(literals: &[Lit], is_required: bool, formula: &mut impl ExtendFormula) {
    if literals.len() <= LONGEST_PAIRWISE {
        for (place, &first) in literals.iter().enumerate() {
            literals[..place].iter().for_each(|&second| formula.add_clause(&[!first, !second]));
        }
        return;
    }
    let side = literals.len().isqrt() + 1;
    let rows: Vec<_> = formula.new_lit_iter(literals.len().div_ceil(side)).collect();
    let columns: Vec<_> = formula.new_lit_iter(side).collect();
    for (place, &literal) in literals.iter().enumerate() {
        formula.add_clause(&[!literal, rows[place / side]]);
        formula.add_clause(&[!literal, columns[place % side]]);
    }
    if !is_required {
        for (members, &row) in literals.chunks(side).zip(&rows) {
            formula.add_clause(&[members, &[!row]].concat());
        }
        for (first, &column) in columns.iter().enumerate() {
            let members = literals[first..].iter().copied().step_by(side);
            formula.add_clause(&members.chain([!column]).collect::<Vec<_>>());
        }
    }
    at_most_one(&rows, is_required, formula);
    at_most_one(&columns, is_required, formula);
}

/// At most one of `literals`, and at least one if `is_required`. They determine any new variable.
pub(crate) fn encode_group(
    literals: &[Lit],
    is_required: bool,
    encoding: GroupEncoding,
    formula: &mut impl ExtendFormula,
) {
    if encoding == GroupEncoding::Commander && literals.len() > LONGEST_PAIRWISE {
        let command = |troop: &[Lit]| {
            let commander = formula.new_lit();
            encode_group(&[troop, &[!commander]].concat(), true, encoding, formula);
            commander
        };
        let commanders: Vec<_> = literals.chunks(TROOP).map(command).collect();
        return encode_group(&commanders, is_required, encoding, formula);
    }
    if is_required {
        formula.add_clause(literals);
    }
    at_most_one(literals, is_required, formula);
}
