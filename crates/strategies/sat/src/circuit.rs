//! Clauses and gates over bits that may be constant.
//!
//! Each gate is defined in both directions, so its inputs determine it.

use arcwise_core::Deadline;
use std::ops::Not;
use varisat::{CnfFormula, ExtendFormula, Lit};

/// A formula may have this many clauses, which takes the solver about a gigabyte.
pub(crate) const MOST_CLAUSES: usize = 1 << 24;

/// The literal that says that `choice` is made. The choices are the first variables.
pub(crate) fn made(choice: u32) -> Lit {
    Lit::from_index(choice as usize, true)
}

/// A literal, or a truth that needs none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bit {
    Known(bool),
    Open(Lit),
}

impl Bit {
    pub(crate) const FALSE: Self = Self::Known(false);
    pub(crate) const TRUE: Self = Self::Known(true);

    /// Whether `choice` is made.
    pub(crate) fn made(choice: u32) -> Self {
        Self::Open(made(choice))
    }

    pub(crate) fn literal(self) -> Option<Lit> {
        if let Self::Open(literal) = self { Some(literal) } else { None }
    }

    /// The bit that is true when this one is `value`.
    pub(crate) fn is(self, value: bool) -> Self {
        if value { self } else { !self }
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(value) => Self::Known(!value),
            Self::Open(literal) => Self::Open(!literal),
        }
    }
}

/// The formula has too many clauses, or the deadline has passed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overrun;

/// A formula that is being written.
pub(crate) struct Circuit {
    pub(crate) clauses: CnfFormula,
    deadline: Deadline,
    most_clauses: usize,
    scratch: Vec<Lit>,
}

impl Circuit {
    /// The first `taken` variables have a meaning already.
    pub(crate) fn new(taken: usize, most_clauses: usize, deadline: Deadline) -> Self {
        let mut clauses = CnfFormula::new();
        clauses.set_var_count(taken);
        Self { clauses, deadline, most_clauses, scratch: Vec::new() }
    }

    /// Every loop whose length the model decides calls this.
    pub(crate) fn check(&self) -> Result<(), Overrun> {
        let is_over = self.clauses.len() > self.most_clauses || self.deadline.has_passed();
        if is_over { Err(Overrun) } else { Ok(()) }
    }

    pub(crate) fn fresh(&mut self) -> Bit {
        Bit::Open(self.clauses.new_lit())
    }

    pub(crate) fn clause(&mut self, bits: impl IntoIterator<Item = Bit>) {
        self.scratch.clear();
        for bit in bits {
            match bit {
                Bit::Known(true) => return,
                Bit::Known(false) => {}
                Bit::Open(literal) => self.scratch.push(literal),
            }
        }
        self.clauses.add_clause(&self.scratch);
    }

    pub(crate) fn and(&mut self, inputs: &[Bit]) -> Bit {
        let mut open = inputs.iter().copied().filter(|&input| input != Bit::TRUE);
        if inputs.contains(&Bit::FALSE) {
            return Bit::FALSE;
        } else if open.clone().nth(1).is_none() {
            return open.next().unwrap_or(Bit::TRUE);
        }
        let all = self.fresh();
        open.clone().for_each(|input| self.clause([!all, input]));
        self.clause(open.map(Not::not).chain([all]));
        all
    }

    pub(crate) fn xor(&mut self, a: Bit, b: Bit) -> Bit {
        if let (Bit::Known(flips), other) | (other, Bit::Known(flips)) = (a, b) {
            return other.is(!flips);
        }
        let odd = self.fresh();
        for (x, y) in [(false, false), (false, true), (true, false), (true, true)] {
            self.clause([!a.is(x), !b.is(y), odd.is(x != y)]);
        }
        odd
    }

    pub(crate) fn majority(&mut self, inputs: [Bit; 3]) -> Bit {
        if let Some((known, [a, b])) = split_known(inputs) {
            return self.and(&[a.is(!known), b.is(!known)]).is(!known);
        }
        let ([a, b, c], most) = (inputs, self.fresh());
        for [x, y] in [[a, b], [a, c], [b, c]] {
            self.clause([!x, !y, most]);
            self.clause([x, y, !most]);
        }
        most
    }

    /// The sum and the carry.
    pub(crate) fn full_adder(&mut self, inputs: [Bit; 3]) -> [Bit; 2] {
        let carry = self.majority(inputs);
        if let Some((known, [a, b])) = split_known(inputs) {
            return [self.xor(a, b).is(!known), carry];
        }
        let ([a, b, c], sum) = (inputs, self.fresh());
        for case in 0..8 {
            let [x, y, z] = [1, 2, 4].map(|mask| case & mask != 0);
            self.clause([!a.is(x), !b.is(y), !c.is(z), sum.is(x ^ y ^ z)]);
        }
        // These follow, but unit propagation would not see it: equal outputs fix every input.
        for input in inputs {
            self.clause([!sum, !carry, input]);
            self.clause([sum, carry, !input]);
        }
        [sum, carry]
    }

    /// Whether one binary number is at most another. The lowest bits come first.
    pub(crate) fn at_most(&mut self, left: &[Bit], right: &[Bit]) -> Bit {
        aligned(left, right).fold(Bit::TRUE, |below, [a, b]| self.majority([!a, b, below]))
    }
}

/// One input that is known, and the other two.
fn split_known(inputs: [Bit; 3]) -> Option<(bool, [Bit; 2])> {
    (0..3).find_map(|at| match inputs[at] {
        Bit::Known(known) => Some((known, [inputs[(at + 1) % 3], inputs[(at + 2) % 3]])),
        Bit::Open(_) => None,
    })
}

/// The bits of two numbers in pairs, with zeros above the shorter.
pub(crate) fn aligned<'a>(left: &'a [Bit], right: &'a [Bit]) -> impl Iterator<Item = [Bit; 2]> {
    let pair = move |at| [left, right].map(|bits| bits.get(at).copied().unwrap_or(Bit::FALSE));
    (0..left.len().max(right.len())).map(pair)
}

/// `number` in binary, lowest bit first.
pub(crate) fn constant_bits(number: u128) -> Vec<Bit> {
    (0..u128::BITS - number.leading_zeros()).map(|at| Bit::Known(number >> at & 1 == 1)).collect()
}
