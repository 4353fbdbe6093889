//! Columns for variables and literals, and rows over them.

use super::images::{Image, Variables};
use super::sum::Sum;
use crate::fact::{Lit, Term};
use crate::relaxation::subtours::Circuit;
use crate::variables::Reading;
use arcwise_core::{Domain, Literal, Var};
use arcwise_simplex::Row;
use std::collections::BTreeMap;

/// No bound or coefficient is larger, so that floating point tells neighbouring integers apart.
const LARGEST: i128 = 1 << 40;
/// A program takes no more rows once it has this many entries.
const MAX_ENTRIES: usize = 1_000_000;

#[derive(Clone, Copy)]
pub(in crate::relaxation) struct Column {
    /// What it stands for on the trail, if anything.
    pub term: Option<Term>,
    pub range: (i64, i64),
    /// The variable of which it is a value. At most one such column of a variable is 1.
    pub owner: Option<Var>,
}

#[derive(Default)]
pub(in crate::relaxation) struct Program {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub circuits: Vec<Circuit>,
}

#[derive(Clone, Default)]
struct Encoding {
    integer: Option<usize>,
    /// The columns that are 1 when the variable has a value.
    values: BTreeMap<i64, usize>,
}

pub(super) struct Builder<'a> {
    reading: Reading<'a>,
    domains: &'a [Domain],
    images: &'a [Option<Image>],
    encodings: Vec<Encoding>,
    /// By Boolean variable: the column of its positive literal.
    booleans: Vec<Option<usize>>,
    program: Program,
    entries: usize,
}

impl<'a> Builder<'a> {
    /// `None` unless any objective is an open integer of a modest size, which becomes column 0.
    pub fn new(
        reading: Reading<'a>,
        variables: &'a Variables,
        objective: Option<Var>,
    ) -> Option<Self> {
        let Variables { domains, images } = variables;
        let mut builder = Self {
            reading,
            domains,
            images,
            encodings: vec![Encoding::default(); domains.len()],
            booleans: vec![None; reading.trail.boolean_count()],
            program: Program::default(),
            entries: 0,
        };
        let Some(objective) = objective else { return Some(builder) };
        let is_integer = matches!(reading.bounded(objective), Some(Term::Integer(_)));
        (is_integer && !builder.var(objective).terms.is_empty()).then_some(builder)
    }

    pub fn domain(&self, var: Var) -> &'a Domain {
        &self.domains[var.index()]
    }

    pub fn bounds(&self, var: Var) -> (i128, i128) {
        let domain = self.domain(var);
        (domain.min().unwrap_or(0).into(), domain.max().unwrap_or(0).into())
    }

    pub fn is_full(&self) -> bool {
        self.entries > MAX_ENTRIES
    }

    /// The variable whose columns `var` uses.
    pub fn source(&self, var: Var) -> Var {
        self.images[var.index()].map_or(var, |image| image.source)
    }

    /// Whether some of the values of `var` have columns, or need none.
    pub fn is_encoded(&self, var: Var) -> bool {
        self.domain(var).size() <= 2 || !self.encodings[self.source(var).index()].values.is_empty()
    }

    fn add_column(&mut self, term: Option<Term>, range: (i64, i64)) -> usize {
        self.program.columns.push(Column { term, range, owner: None });
        self.entries += 4;
        self.program.columns.len() - 1
    }

    /// A new 0/1 column that stands for nothing on the trail.
    pub fn hidden(&mut self) -> Sum {
        Sum::column(self.add_column(None, (0, 1)))
    }

    fn boolean(&mut self, lit: Lit) -> usize {
        let term = Term::flag(Lit::of(lit.var(), true));
        let column =
            self.booleans[lit.var()].unwrap_or_else(|| self.add_column(Some(term), (0, 1)));
        *self.booleans[lit.var()].insert(column)
    }

    fn lit(&mut self, lit: Lit) -> Sum {
        let column = Sum::column(self.boolean(lit));
        if lit.is_positive() { column } else { column.complement() }
    }

    pub fn var(&mut self, var: Var) -> Sum {
        if let Some(Image { source, scale, offset }) = self.images[var.index()] {
            return self.var(source) * scale + Sum::constant(offset);
        }
        match (self.bounds(var), self.reading.bounded(var)) {
            ((low, high), _) if low == high => Sum::constant(low),
            ((low, high), _) if low < -LARGEST || high > LARGEST => {
                Sum { overflowed: true, ..Sum::default() }
            }
            ((low, high), Some(Term::Flag { lit, .. })) => {
                self.lit(lit) * (high - low) + Sum::constant(low)
            }
            ((low, high), term) => {
                let known = self.encodings[var.index()].integer;
                let column =
                    known.unwrap_or_else(|| self.add_column(term, (low as i64, high as i64)));
                Sum::column(*self.encodings[var.index()].integer.insert(column))
            }
        }
    }

    /// 1 if `var` has `value`, else 0.
    pub fn equals(&mut self, var: Var, value: i64) -> Sum {
        self.literal(Literal::equals(var, value))
    }

    /// 1 if `literal` holds, else 0.
    pub fn literal(&mut self, literal: Literal) -> Sum {
        let (var, value, (low, high)) =
            (literal.var(), literal.value(), self.bounds(literal.var()));
        let equals = match (self.reading.equality(var, value), self.reading.bounded(var)) {
            _ if !self.domain(var).contains(value) => Sum::default(),
            _ if low == high => Sum::constant(1),
            (Some(lit), Some(Term::Flag { .. })) => self.lit(lit),
            (lit, _) => Sum::column(self.value_column(var, value, lit)),
        };
        if literal.is_positive() { equals } else { equals.complement() }
    }

    /// `lit` is the engine's literal for that value, if it has one.
    fn value_column(&mut self, var: Var, value: i64, lit: Option<Lit>) -> usize {
        let (var, value) =
            self.images[var.index()].map_or((var, value), |it| (it.source, it.preimage(value)));
        let lit = lit.or(self.reading.equality(var, value)).filter(|lit| lit.is_positive());
        let column = match (self.encodings[var.index()].values.get(&value), lit) {
            (Some(&column), _) => column,
            (None, Some(lit)) => self.boolean(lit),
            (None, None) => self.add_column(None, (0, 1)),
        };
        if let Some(lit) = lit {
            self.program.columns[column].term.get_or_insert(Term::flag(lit));
            let known = *self.booleans[lit.var()].get_or_insert(column);
            self.equal(Sum::column(known), Sum::column(column));
        }
        self.program.columns[column].owner = Some(var);
        self.encodings[var.index()].values.insert(value, column);
        column
    }

    /// The most that `sum` can be.
    pub fn most(&self, sum: &Sum) -> i128 {
        let most = |&(column, coefficient): &(usize, i128)| {
            let (low, high) = self.program.columns[column].range;
            coefficient.saturating_mul(if coefficient > 0 { high } else { low }.into())
        };
        sum.terms.iter().map(most).fold(sum.constant, i128::saturating_add)
    }

    pub fn equal(&mut self, left: Sum, right: Sum) {
        let mut sum = left - right;
        sum.merge();
        self.add_row(sum, true);
    }

    pub fn at_most(&mut self, left: Sum, right: Sum) {
        let mut sum = left - right;
        sum.merge();
        let excess = self.most(&sum);
        if excess <= 0 {
            return;
        }
        // A 0/1 column that satisfies the row by itself needs no larger coefficient than does that.
        for (column, coefficient) in &mut sum.terms {
            if self.program.columns[*column].range == (0, 1) && coefficient.abs() > excess {
                sum.constant += (*coefficient - excess).max(0);
                *coefficient = coefficient.signum() * excess;
            }
        }
        self.add_row(sum, false);
    }

    /// `left <= right` if `condition`, which is 0 or 1, is 1.
    pub fn at_most_if(&mut self, condition: Sum, left: Sum, right: Sum) {
        let mut sum = left - right;
        sum.merge();
        let big = self.most(&sum).max(0);
        self.at_most(sum, condition.complement() * big);
    }

    /// Adds that the merged `sum` is zero, or at most zero, unless its numbers are too large.
    fn add_row(&mut self, sum: Sum, is_equation: bool) {
        let mut common = sum.terms.iter().fold(0, |common, term| gcd(common, term.1.abs()));
        if is_equation {
            common = gcd(common, sum.constant.abs());
        }
        let fits = |number: i128| number.abs() / common <= LARGEST;
        if sum.overflowed
            || sum.terms.is_empty()
            || !fits(sum.constant)
            || !sum.terms.iter().all(|term| fits(term.1))
        {
            return;
        }
        self.entries += sum.terms.len() + 4;
        let terms = sum
            .terms
            .iter()
            .map(|&(column, coefficient)| (column, (coefficient / common) as i64))
            .collect();
        let high = Some((-sum.constant).div_euclid(common) as i64);
        self.program.rows.push(Row { terms, low: high.filter(|_| is_equation), high });
    }

    pub fn add_circuit(&mut self, circuit: Circuit) {
        self.program.circuits.push(circuit);
    }

    /// Ties the columns of each variable to one another, and gives up the program.
    pub fn finish(mut self) -> Program {
        for var in (0..self.domains.len()).map(Var::new) {
            if !self.encodings[var.index()].values.is_empty() {
                self.tie(var);
            }
        }
        self.program
    }

    fn tie(&mut self, var: Var) {
        let Encoding { integer, values } = std::mem::take(&mut self.encodings[var.index()]);
        let rest = self.domain(var).difference(&values.keys().copied().collect());
        let any: Sum = values.values().map(|&column| Sum::column(column)).sum();
        let listed: Sum = values.iter().map(|(&value, &column)| Sum::column(column) * value).sum();
        if rest.is_empty() {
            self.equal(any.clone(), Sum::constant(1));
        } else {
            self.at_most(any.clone(), Sum::constant(1));
        }
        let Some(integer) = integer.map(Sum::column) else { return };
        let with_rest =
            |value: Option<i64>| listed.clone() + any.clone().complement() * value.unwrap_or(0);
        if rest.size() <= 1 {
            self.equal(integer, with_rest(rest.min()));
        } else {
            self.at_most(with_rest(rest.min()), integer.clone());
            self.at_most(integer, with_rest(rest.max()));
        }
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
