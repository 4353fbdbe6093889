//! Linear constraints: as sums, and where variables have few values, as clauses on those.

use super::Encoder;
use crate::fact::{Lit, Term};
use crate::variables::Variable;
use arcwise_core::{Conflict, Linear, NormalSum, Relation, Var};

/// An equation of variables whose values have literals anyway links that many of them.
const MOST_LINKED: u64 = 1024;

impl Encoder {
    pub(super) fn linear(&mut self, linear: &Linear) -> Result<(), Conflict> {
        let condition = linear.condition().map_or(Lit::TRUE, |literal| self.literal(literal));
        let known = |var: Var| self.domain(var).min().filter(|_| self.domain(var).size() == 1);
        let sum = NormalSum::new(linear.terms(), linear.constant(), known);
        let relation = linear.relation();
        match relation {
            Relation::Equal if !sum.is_solvable() => return self.engine.add_clause([!condition]),
            Relation::NotEqual if !sum.is_solvable() => return Ok(()),
            _ => {}
        }
        let is_equation = relation == Relation::Equal;
        if self.survey.is_by_values(linear) {
            self.by_values(&sum, is_equation, condition)?;
            let has_bounds = |&(_, var): &(i64, Var)| {
                matches!(self.variables[var.index()], Variable::Bounded(Term::Integer(_)))
            };
            if !is_equation || sum.terms.len() < 2 || !sum.terms.iter().all(has_bounds) {
                return Ok(());
            }
        } else if is_equation && condition == Lit::TRUE {
            self.link_values(&sum)?;
        }
        let divisor = i128::from(sum.divisor().max(1));
        let terms: Vec<_> =
            sum.terms.iter().map(|&(by, var)| (i128::from(by) / divisor, self.term(var))).collect();
        let mut compare = |sign: i128, margin: i128, condition| {
            let constant = (sign * sum.constant - margin).div_euclid(divisor);
            self.engine.add_sum(
                terms.iter().map(|&(by, term)| (sign * by, term)),
                constant,
                condition,
            )
        };
        match relation {
            Relation::AtMost => compare(1, 0, condition),
            Relation::AtLeast => compare(-1, 0, condition),
            Relation::Equal => compare(1, 0, condition).and_then(|()| compare(-1, 0, condition)),
            Relation::NotEqual => self.differs(&terms, sum.constant / divisor, condition),
        }
    }

    /// The sum is below the constant or above it, each with a literal that says just that.
    fn differs(
        &mut self,
        terms: &[(i128, Term)],
        constant: i128,
        condition: Lit,
    ) -> Result<(), Conflict> {
        let below = self.engine.trail.new_literal();
        let above = if condition == Lit::TRUE { !below } else { self.engine.trail.new_literal() };
        let mut sides = vec![(1, 1, below), (-1, 1, above)];
        if above != !below {
            sides.extend([(-1, 0, !below), (1, 0, !above)]);
        }
        for (sign, margin, side) in sides {
            let terms = terms.iter().map(|&(by, term)| (sign * by, term));
            self.engine.add_sum(terms, sign * constant - margin, side)?;
        }
        self.engine.add_clause([!condition, below, above])
    }

    /// The literal that `weight * var` is `rest`.
    fn completion(&mut self, (weight, var): (i64, Var), rest: i128) -> Lit {
        let value = quotient(rest, weight);
        value.map_or(Lit::FALSE, |value| self.equality(var, value))
    }

    /// An equation, or its opposite, of at most two variables.
    fn by_values(
        &mut self,
        sum: &NormalSum,
        is_equation: bool,
        condition: Lit,
    ) -> Result<(), Conflict> {
        let signed = |lit: Lit| if is_equation { lit } else { !lit };
        let mut terms = sum.terms.clone();
        terms.sort_by_key(|term| self.survey.size(term.1));
        let [first, second] = match terms[..] {
            [first, second] => [first, second],
            [only] => {
                let completes = self.completion(only, sum.constant);
                return self.engine.add_clause([!condition, signed(completes)]);
            }
            _ => return self.engine.add_clause([!condition, signed(Lit::TRUE)]),
        };
        for ((weight, var), other) in
            [(first, second), (second, first)].into_iter().take(1 + usize::from(is_equation))
        {
            for (value, lit) in self.values(var) {
                let completes =
                    self.completion(other, sum.constant - i128::from(weight) * i128::from(value));
                self.engine.add_clause([!condition, !lit, signed(completes)])?;
            }
        }
        Ok(())
    }

    /// Carries holes across an equation in which one variable settles the others, as the index into
    /// a matrix does, if some constraint reads that variable's values.
    fn link_values(&mut self, sum: &NormalSum) -> Result<(), Conflict> {
        let mut terms = sum.terms.clone();
        terms.sort_by_key(|term| self.survey.size(term.1));
        let is_read = |var: Var| {
            self.survey.needs_values[var.index()] && self.survey.size(var) <= MOST_LINKED
        };
        match terms[..] {
            [a, b] if is_read(a.1) && is_read(b.1) => self.by_values(sum, true, Lit::TRUE),
            [(a, x), (b, y), (c, z)]
                if is_read(z) && self.survey.size(x) * self.survey.size(y) <= MOST_LINKED =>
            {
                let pairs =
                    self.domain(x).iter().flat_map(|x| self.domain(y).iter().map(move |y| [x, y]));
                let row = |[x, y]: [i64; 2]| {
                    let rest = sum.constant
                        - i128::from(a) * i128::from(x)
                        - i128::from(b) * i128::from(y);
                    Some([quotient(rest, c)?, x, y])
                };
                let mut rows: Vec<_> = pairs.filter_map(row).collect();
                rows.sort_unstable();
                if rows.is_sorted_by(|a, b| a[0] < b[0]) {
                    self.table(&[z, x, y], rows.iter().map(|row| &row[..]))?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

/// `None` unless it is exact, and fits.
fn quotient(dividend: i128, divisor: i64) -> Option<i64> {
    let divisor = i128::from(divisor);
    i64::try_from(dividend / divisor).ok().filter(|_| dividend % divisor == 0)
}
