//! Sums in binary: a network of full adders for each side, and a comparator between the two.
//!
//! It grows with the logarithm of the values, but unit propagation sees little through it.

use super::sum::Sum;
use crate::circuit::{Bit, Circuit, Overrun, aligned, constant_bits};
use crate::integers::{Integers, bounds};
use arcwise_core::{Relation, Var};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Words, each times a weight, and a constant.
#[derive(Default, PartialEq, Eq, Hash)]
struct Side {
    terms: Vec<(u64, Var)>,
    constant: u128,
}

/// The networks so far. The two halves of a reified comparison share theirs.
#[derive(Default)]
pub(crate) struct Adders(FxHashMap<Side, Vec<Bit>>);

impl Adders {
    pub(crate) fn encode(
        &mut self,
        sum: &Sum,
        condition: Bit,
        integers: &mut Integers,
        circuit: &mut Circuit,
    ) -> Result<(), Overrun> {
        // "At least k" is "not at most k - 1".
        let mut constant = sum.constant - i128::from(sum.relation == Relation::AtLeast);
        let mut sides: [Side; 2] = Default::default();
        for &(coefficient, var) in &sum.terms {
            integers.add_word(var, circuit)?;
            constant -= i128::from(coefficient) * bounds(&integers.domains[var.index()])[0];
            sides[usize::from(coefficient < 0)].terms.push((coefficient.unsigned_abs(), var));
        }
        sides[usize::from(constant > 0)].constant = constant.unsigned_abs();
        let [left, right] = sides.map(|side| self.total(side, integers, circuit));
        let (left, right) = (left?, right?);
        match sum.relation {
            Relation::AtMost | Relation::AtLeast => {
                let is_at_most = circuit.at_most(&left, &right);
                circuit.clause([!condition, is_at_most.is(sum.relation == Relation::AtMost)]);
            }
            Relation::Equal => aligned(&left, &right).for_each(|[a, b]| {
                circuit.clause([!condition, !a, b]);
                circuit.clause([!condition, a, !b]);
            }),
            Relation::NotEqual => {
                let differ: Vec<_> =
                    aligned(&left, &right).map(|[a, b]| circuit.xor(a, b)).collect();
                circuit.clause(differ.into_iter().chain([!condition]));
            }
        }
        circuit.check()
    }

    /// The bits of `side`, lowest first.
    fn total(
        &mut self,
        side: Side,
        integers: &Integers,
        circuit: &mut Circuit,
    ) -> Result<Vec<Bit>, Overrun> {
        if let Some(known) = self.0.get(&side) {
            return Ok(known.clone());
        }
        let constant = constant_bits(side.constant);
        let (mut total, mut column) = (Vec::new(), VecDeque::new());
        let width =
            |&(weight, var): &(u64, Var)| weight.ilog2() as usize + integers.word(var).len();
        let places = side.terms.iter().map(width).fold(constant.len(), usize::max);
        // At the start of each round, `column` holds the carries from the place below.
        while total.len() < places || !column.is_empty() {
            let (place, carries) = (total.len(), std::mem::take(&mut column));
            column.extend(constant.get(place));
            for &(weight, var) in &side.terms {
                let shifts =
                    (0..=place.min(weight.ilog2() as usize)).filter(|by| weight >> by & 1 == 1);
                column.extend(shifts.filter_map(|by| integers.word(var).get(place - by)));
                circuit.check()?;
            }
            column.extend(carries);
            column.retain(|&bit| bit != Bit::FALSE);
            total.push(compress(&mut column, circuit)?);
        }
        self.0.insert(side, total.clone());
        Ok(total)
    }
}

/// Adds up the bits of one place. Gives the bit that stays there, and leaves the carries.
fn compress(column: &mut VecDeque<Bit>, circuit: &mut Circuit) -> Result<Bit, Overrun> {
    let mut carries = VecDeque::new();
    while column.len() > 1 {
        let inputs = [(); 3].map(|()| column.pop_front().unwrap_or(Bit::FALSE));
        let [sum, carry] = circuit.full_adder(inputs);
        column.push_back(sum);
        carries.push_back(carry);
        circuit.check()?;
    }
    Ok(std::mem::replace(column, carries).pop_front().unwrap_or(Bit::FALSE))
}
