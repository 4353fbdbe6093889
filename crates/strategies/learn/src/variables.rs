//! The model's variables, as the trail holds them.

use crate::fact::{Fact, Lit, Term};
use crate::trail::Trail;
use arcwise_core::Var;
use arcwise_core::engine::{Atom, Branchable, Domains};

/// A variable of the lowered model.
#[derive(Clone)]
pub(crate) enum Variable {
    Bounded(Term),
    /// A literal for each value, ascending, of which exactly one is true. Nothing reads its bounds,
    /// so it has none to keep up.
    Listed(Box<[(i64, Lit)]>),
}

/// The variables on a trail.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub variables: &'a [Variable],
    pub trail: &'a Trail,
}

impl<'a> Reading<'a> {
    #[inline]
    pub fn min(self, var: Var) -> i64 {
        match &self.variables[var.index()] {
            Variable::Bounded(term) => self.trail.least(*term),
            Variable::Listed(values) => self.left(values).next().unwrap_or_default(),
        }
    }

    #[inline]
    pub fn max(self, var: Var) -> i64 {
        match &self.variables[var.index()] {
            Variable::Bounded(term) => self.trail.most(*term),
            Variable::Listed(values) => self.left(values).next_back().unwrap_or_default(),
        }
    }

    #[inline]
    pub fn is_fixed(self, var: Var) -> bool {
        self.min(var) == self.max(var)
    }

    fn left(self, values: &'a [(i64, Lit)]) -> impl DoubleEndedIterator<Item = i64> {
        values.iter().filter(move |entry| !self.trail.is_true(!entry.1)).map(|entry| entry.0)
    }

    #[inline]
    pub fn contains(self, var: Var, value: i64) -> bool {
        match self.variables[var.index()] {
            Variable::Bounded(Term::Integer(view)) => self.trail.contains(view, value),
            _ => self.equality(var, value).is_some_and(|lit| !self.trail.is_true(!lit)),
        }
    }

    /// The literal of `var == value`, if it has one.
    #[inline]
    pub fn equality(self, var: Var, value: i64) -> Option<Lit> {
        Some(match &self.variables[var.index()] {
            Variable::Bounded(Term::Integer(view)) => {
                return self.trail.value_literal(*view, value);
            }
            Variable::Bounded(Term::Flag { lit, high, .. }) if value == *high => *lit,
            Variable::Bounded(Term::Flag { lit, low, .. }) if value == *low => !*lit,
            Variable::Bounded(Term::Flag { .. }) => Lit::FALSE,
            Variable::Listed(values) => {
                values.binary_search_by_key(&value, |it| it.0).map_or(Lit::FALSE, |at| values[at].1)
            }
        })
    }

    /// The least value of `var` that is not below `bound`.
    #[inline]
    pub fn at_least(self, var: Var, bound: i64) -> Option<i64> {
        match &self.variables[var.index()] {
            Variable::Bounded(Term::Integer(view)) => {
                let mut value = bound.max(self.trail.min(*view));
                while value <= self.trail.max(*view) {
                    let Some(next) = self.trail.skip(*view, value) else { return Some(value) };
                    value = next;
                }
                None
            }
            Variable::Bounded(_) => {
                [self.min(var), self.max(var)].into_iter().find(|&it| it >= bound)
            }
            Variable::Listed(values) => {
                self.left(&values[values.partition_point(|entry| entry.0 < bound)..]).next()
            }
        }
    }

    pub fn values(self, var: Var) -> impl Iterator<Item = i64> {
        std::iter::successors(Some(self.min(var)), move |value| {
            self.at_least(var, value.checked_add(1)?)
        })
    }

    pub fn size(self, var: Var) -> u64 {
        match &self.variables[var.index()] {
            Variable::Bounded(Term::Integer(view)) => self.trail.size(*view),
            Variable::Bounded(_) => 2 - u64::from(self.is_fixed(var)),
            Variable::Listed(values) => self.left(values).count() as u64,
        }
    }

    /// The term of a variable whose bounds some constraint reads.
    #[inline]
    pub fn term(self, var: Var) -> Term {
        self.bounded(var).expect("a variable whose bounds are read is never listed")
    }

    #[inline]
    pub fn bounded(self, var: Var) -> Option<Term> {
        if let Variable::Bounded(term) = self.variables[var.index()] { Some(term) } else { None }
    }

    /// The decision that `var`, which is open, takes `value`, which it has. Where that has no literal,
    /// it is the first half of it.
    pub fn towards(self, var: Var, value: i64) -> Fact {
        match self.equality(var, value) {
            Some(lit) => Fact::Lit(lit),
            None if self.min(var) < value => self.term(var).at_least(value),
            None => self.term(var).at_most(value),
        }
    }

    /// Adds true facts that imply `atom`, on a variable that has a [term](Self::term). Returns
    /// `false` if it is not true here, where a value with no literal can only go at a bound.
    #[inline]
    pub fn premises(self, Atom { var, low, high, is_inside }: Atom, out: &mut Vec<Fact>) -> bool {
        let term = self.term(var);
        let (min, max) = (self.trail.least(term), self.trail.most(term));
        let literal = || self.equality(var, low).filter(|_| low == high);
        if let Some(lit) = literal() {
            out.push(Fact::Lit(if is_inside { lit } else { !lit }));
            return self.trail.is_true(if is_inside { lit } else { !lit });
        }
        if is_inside {
            out.extend(
                [term.at_least(low), term.at_most(high)].into_iter().filter(|&it| it != Fact::TRUE),
            );
            return low <= min && max <= high;
        }
        if high < min || max < low {
            out.push(if high < min { term.at_least(high + 1) } else { term.at_most(low - 1) });
            return true;
        }
        let Term::Integer(view) = term else { return low > min && high < max };
        let values = self.trail.values(view);
        let within =
            values[values.partition_point(|it| it.0 < low)..].iter().take_while(|it| it.0 <= high);
        out.extend(within.map(|entry| Fact::Lit(!entry.1)));
        self.at_least(var, low).is_none_or(|next| next > high)
    }
}

impl Domains for Reading<'_> {
    #[inline]
    fn min(&self, var: Var) -> i64 {
        Reading::min(*self, var)
    }

    #[inline]
    fn max(&self, var: Var) -> i64 {
        Reading::max(*self, var)
    }

    #[inline]
    fn contains(&self, var: Var, value: i64) -> bool {
        Reading::contains(*self, var, value)
    }
}

impl Branchable for Reading<'_> {
    #[inline]
    fn size(&self, var: Var) -> u64 {
        Reading::size(*self, var)
    }

    fn runs(&self, var: Var) -> impl Iterator<Item = (i64, i64)> {
        let reading = *self;
        let run_from = move |low: i64| match reading.bounded(var) {
            Some(Term::Integer(view)) => (low, reading.trail.end_of_run(view, low)),
            _ => (low, low),
        };
        std::iter::successors(Some(run_from(reading.min(var))), move |run| {
            reading.at_least(var, run.1.checked_add(1)?).map(run_from)
        })
    }

    fn at_least(&self, var: Var, bound: i64) -> Option<i64> {
        Reading::at_least(*self, var, bound)
    }

    /// One pass over the literals, where asking whether it is fixed would take another.
    #[inline]
    fn open_size(&self, var: Var) -> Option<u64> {
        Some(Reading::size(*self, var)).filter(|&size| size > 1)
    }
}
