//! Mixed-integer rounding of a sum of rows, in exact arithmetic.

use crate::row::{Row, norm};

/// A cut counts in steps of this fraction of the divisor, which keeps its coefficients small.
const STEPS: i128 = 5040;
const MAX_COEFFICIENT: i128 = 1 << 24;

/// A quantity that is a natural number in every solution.
#[derive(Clone, Copy)]
enum Distance {
    /// `sign * (limit - column)`, for an end of the column's range.
    Column(usize),
    /// `sign * (limit - sum)`, for a limit of the row.
    Row(usize),
}

#[derive(Clone, Copy)]
struct Term {
    distance: Distance,
    sign: i128,
    limit: i128,
    coefficient: i128,
    /// The distance in the solution to be cut off.
    value: f64,
    /// The most that the distance can be, if that is known.
    most: Option<i128>,
}

/// What rounding reads: a fractional solution, and the rows and ranges of the integer ones.
#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    pub(crate) rows: &'a [Row],
    pub(crate) ranges: &'a [(i64, i64)],
    pub(crate) point: &'a [f64],
}

/// `sum of coefficient * distance = total`.
pub(crate) struct Equation {
    terms: Vec<Term>,
    total: i128,
}

impl Equation {
    /// The weighted sum of rows, with each row and column measured from its nearer limit.
    pub(crate) fn new(weights: &[(usize, i64)], program: Program) -> Option<Self> {
        let (mut terms, mut total, mut entries) = (Vec::new(), 0i128, Vec::new());
        for &(index, weight) in weights {
            let (row, weight) = (&program.rows[index], i128::from(weight));
            let (sum, (low, high)) = (row.activity(program.point), row.limits());
            let (sign, limit) =
                if high - sum <= sum - low { (1, row.high?) } else { (-1, row.low?) };
            total = total.checked_add(weight * i128::from(limit))?;
            if row.low != row.high {
                let (distance, value) = (Distance::Row(index), (limit as f64 - sum).abs());
                terms.push(Term {
                    distance,
                    sign,
                    limit: limit.into(),
                    coefficient: sign * weight,
                    value,
                    most: None,
                });
            }
            entries.extend(
                row.terms
                    .iter()
                    .map(|&(column, coefficient)| (column, weight * i128::from(coefficient))),
            );
        }
        for (column, coefficient) in merge(entries)? {
            let ((low, high), value) = (program.ranges[column], program.point[column]);
            let (sign, limit) =
                if high as f64 - value < value - low as f64 { (1, high) } else { (-1, low) };
            total = total.checked_sub(i128::from(coefficient) * i128::from(limit))?;
            if low < high {
                terms.push(Term {
                    distance: Distance::Column(column),
                    sign,
                    limit: limit.into(),
                    coefficient: -sign * i128::from(coefficient),
                    value: (limit as f64 - value).abs(),
                    most: Some(i128::from(high) - i128::from(low)),
                });
            }
        }
        // Far from overflow in what follows.
        (total.unsigned_abs() < 1 << 100).then_some(Self { terms, total })
    }

    pub(crate) fn len(&self) -> usize {
        self.terms.len()
    }

    /// The magnitudes of the coefficients of the distances that are not zero in the solution.
    pub(crate) fn divisors(&self) -> impl Iterator<Item = i128> {
        self.terms.iter().filter(|term| term.value > 1e-4).map(|term| term.coefficient.abs())
    }

    /// The rounding of `sign` times the equation by `divisor`, as a coefficient for each term and a
    /// bound on their sum.
    fn round(&self, sign: i128, divisor: i128) -> Option<(Vec<i128>, i128)> {
        // Noise leaves coefficients just under a multiple, where rounding down would lose much.
        let mut total = sign * self.total;
        let mut coefficients = Vec::with_capacity(self.terms.len());
        for term in &self.terms {
            let mut coefficient = sign * term.coefficient;
            let short = (-coefficient).rem_euclid(divisor);
            if let Some(cost) = term
                .most
                .and_then(|most| most.checked_mul(short))
                .filter(|&cost| cost < divisor >> 12)
            {
                (coefficient, total) = (coefficient + short, total + cost);
            }
            coefficients.push(coefficient);
        }
        let remainder = total.rem_euclid(divisor);
        if 100 * (divisor - remainder) < divisor {
            return None;
        }
        let rounded = |value: i128| {
            let over = (value.rem_euclid(divisor) - remainder).max(0);
            value.div_euclid(divisor) * STEPS + over * STEPS / (divisor - remainder)
        };
        Some((coefficients.into_iter().map(rounded).collect(), rounded(total)))
    }

    /// The rounding by one of `divisors` that the solution violates most, if it violates any.
    pub(crate) fn best_cut(&self, divisors: &[i128], program: Program) -> Option<Row> {
        let (mut best, mut best_depth) = (None, 1e-4);
        for (&divisor, sign) in divisors
            .iter()
            .filter(|&&divisor| divisor > 1)
            .flat_map(|divisor| [(divisor, 1), (divisor, -1)])
        {
            let Some((coefficients, bound)) = self.round(sign, divisor) else { continue };
            let sum: f64 =
                coefficients.iter().zip(&self.terms).map(|(&a, term)| a as f64 * term.value).sum();
            let depth =
                (sum - bound as f64) / norm(coefficients.iter().map(|&a| a as f64)).max(1.0);
            if depth > best_depth {
                (best, best_depth) = (Some((coefficients, bound)), depth);
            }
        }
        let (coefficients, bound) = best?;
        self.over_columns(&coefficients, bound, program.rows)
    }

    /// Writes out the distances, and divides by the coefficients' common factor.
    fn over_columns(&self, coefficients: &[i128], mut bound: i128, rows: &[Row]) -> Option<Row> {
        let mut entries = Vec::new();
        for (term, &coefficient) in self.terms.iter().zip(coefficients).filter(|pair| *pair.1 != 0)
        {
            let factor = i128::from(i64::try_from(-term.sign * coefficient).ok()?);
            bound = bound.checked_add(factor * term.limit)?;
            match term.distance {
                Distance::Column(column) => entries.push((column, factor)),
                Distance::Row(row) => entries.extend(
                    rows[row].terms.iter().map(|&(column, a)| (column, factor * i128::from(a))),
                ),
            }
        }
        let mut terms = merge(entries)?;
        let common = terms.iter().fold(0, |common, term| gcd(common, term.1.unsigned_abs()));
        let common = i64::try_from(common).ok().filter(|&common| common > 0)?;
        terms.iter_mut().for_each(|term| term.1 /= common);
        let high = bound.div_euclid(common.into()).try_into().ok()?;
        terms.iter().all(|term| i128::from(term.1).abs() <= MAX_COEFFICIENT).then_some(Row {
            terms,
            low: None,
            high: Some(high),
        })
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Sums the entries of each column, unless one overflows, and leaves out the zeros.
fn merge(mut entries: Vec<(usize, i128)>) -> Option<Vec<(usize, i64)>> {
    entries.sort_unstable_by_key(|entry| entry.0);
    let mut terms = Vec::new();
    for run in entries.chunk_by(|a, b| a.0 == b.0) {
        let sum = run.iter().try_fold(0i128, |sum, entry| sum.checked_add(entry.1))?;
        if sum != 0 {
            terms.push((run[0].0, sum.try_into().ok()?));
        }
    }
    Some(terms)
}
