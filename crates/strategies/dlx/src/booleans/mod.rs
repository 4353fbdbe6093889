//! Finds the constraints on 0/1 variables that exact cover can state without a diagram.

mod flags;
mod merge;
mod reading;

use arcwise_core::lowering::{Lowered, Primitive};
use arcwise_core::{CompileError, Deadline, Literal, Var};
use reading::Reader;
use std::ops::Not;

/// The statement that a 0/1 variable is 1, or that it is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bit(u32);

impl Bit {
    pub(crate) fn new(var: Var, is_one: bool) -> Self {
        Self(2 * var.index() as u32 + u32::from(is_one))
    }

    pub(crate) fn var(self) -> Var {
        Var::new(self.0 as usize / 2)
    }

    pub(crate) fn is_one(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Between `least` and `most` of `bits` hold. None can if `least > most`.
pub(crate) struct Cardinality {
    /// Ascending and distinct, and no fewer than `most`.
    pub(crate) bits: Vec<Bit>,
    pub(crate) least: usize,
    pub(crate) most: usize,
}

impl Cardinality {
    pub(crate) fn is_at_most_one(&self) -> bool {
        (self.least, self.most) == (0, 1)
    }

    fn is_clause(&self) -> bool {
        self.least == 1 && self.most == self.bits.len() && self.most > 1
    }
}

/// None of `bits` holds if `condition` does.
pub(crate) struct Veto {
    pub(crate) condition: Bit,
    pub(crate) bits: Vec<Bit>,
}

/// `condition` implies `literal`, whose variable is not 0/1.
pub(crate) struct Implication {
    pub(crate) condition: Bit,
    pub(crate) literal: Literal,
}

/// A variable that is 1 exactly when one of `bits` holds, and that is otherwise only a term of
/// at-most-one sums. It is a colour of those items, and needs no option.
pub(crate) struct Flag {
    pub(crate) var: Var,
    pub(crate) bits: Vec<Bit>,
}

/// A lowered model's primitives, sorted by what they become.
#[derive(Default)]
pub(crate) struct Booleans {
    pub(crate) cardinalities: Vec<Cardinality>,
    pub(crate) vetoes: Vec<Veto>,
    pub(crate) implications: Vec<Implication>,
    pub(crate) flags: Vec<Flag>,
    /// The places of the other primitives.
    pub(crate) rest: Vec<usize>,
    /// Whether each variable's domain is `0..=1`.
    pub(crate) is_boolean: Vec<bool>,
    /// Whether each variable is read by a primitive of `rest`, or stated to be 0 somewhere. Its
    /// value 0 then needs an option too.
    pub(crate) needs_zero: Vec<bool>,
}

impl Booleans {
    pub(crate) fn of(lowered: &Lowered, deadline: Deadline) -> Result<Self, CompileError> {
        let domains = &lowered.domains;
        let is_boolean = domains.iter().map(|it| (it.min(), it.max()) == (Some(0), Some(1)));
        let is_boolean: Vec<_> = is_boolean.collect();
        let mut found = Self { needs_zero: vec![false; domains.len()], ..Self::default() };
        let reader = Reader { domains, is_boolean: &is_boolean };
        for (place, primitive) in lowered.primitives.iter().enumerate() {
            deadline.check()?;
            if reader.read(primitive, &mut found).is_none() {
                found.rest.push(place);
                let scope = primitive.as_constraint().scope();
                scope.iter().for_each(|var| found.needs_zero[var.index()] = true);
            }
        }
        found.is_boolean = is_boolean;
        merge::merge(&mut found.cardinalities, deadline)?;
        flags::extract(&mut found, deadline)?;
        found.note_zeros();
        deadline.check().map(|()| found)
    }

    fn note_zeros(&mut self) {
        let sums = self.cardinalities.iter().flat_map(|each| &each.bits);
        let vetoes = self.vetoes.iter().flat_map(|each| each.bits.iter().chain([&each.condition]));
        let conditions = self.implications.iter().map(|each| &each.condition);
        for bit in sums.chain(vetoes).chain(conditions).filter(|bit| !bit.is_one()) {
            self.needs_zero[bit.var().index()] = true;
        }
    }

    /// A quick test that every [whole model](Self::is_whole_model) passes.
    pub(crate) fn may_be_whole_model(lowered: &Lowered) -> bool {
        lowered.primitives.iter().all(|primitive| match primitive {
            Primitive::Linear(linear) => {
                linear.terms().all(|(_, var)| lowered.domains[var.index()].size() <= 2)
            }
            other => matches!(other, Primitive::Clause(_)),
        })
    }

    /// Whether every constraint became an item, and every 0/1 variable one option or a colour.
    pub(crate) fn is_whole_model(&self) -> bool {
        self.rest.is_empty() && !self.cardinalities.is_empty() && !self.needs_zero.contains(&true)
    }
}
