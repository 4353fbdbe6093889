//! The literals that stand for each variable: its choices, a ladder, bits, or several of these.

use crate::circuit::{Bit, Circuit, Overrun, constant_bits};
use crate::ladder::Ladder;
use arcwise_core::lowering::Choices;
use arcwise_core::{Domain, Literal, Var};
use rustc_hash::FxHashMap;

/// A variable with no more values gets a literal for each as soon as a constraint has a use for one.
pub(crate) const FEW_VALUES: u64 = 64;

/// The least and the greatest value of `domain`, or zeros if it has none.
pub(crate) fn bounds(domain: &Domain) -> [i128; 2] {
    [domain.min(), domain.max()].map(|end| end.unwrap_or(0).into())
}

/// The encodings of the variables. Where one has several, clauses keep them equal.
pub(crate) struct Integers {
    pub(crate) choices: Choices,
    pub(crate) domains: Vec<Domain>,
    ladders: Vec<Option<Box<Ladder>>>,
    /// The distance from the least value, lowest bit first.
    words: Vec<Option<Vec<Bit>>>,
    /// The literals that clauses have asked of variables without choices.
    equalities: FxHashMap<(Var, i64), Bit>,
}

impl Integers {
    /// Until it is given a ladder or a word, a variable without choices has no encoding.
    pub(crate) fn new(choices: Choices, domains: Vec<Domain>) -> Self {
        let ladders = domains.iter().map(|_| None).collect();
        let words = vec![None; domains.len()];
        Self { choices, domains, ladders, words, equalities: FxHashMap::default() }
    }

    /// Whether `var` has a literal for each value.
    #[inline]
    pub(crate) fn is_listed(&self, var: Var) -> bool {
        !self.choices.of(var).is_empty()
    }

    pub(crate) fn ladder(&self, var: Var) -> Option<&Ladder> {
        self.ladders[var.index()].as_deref()
    }

    pub(crate) fn word(&self, var: Var) -> &[Bit] {
        self.words[var.index()].as_deref().unwrap_or_default()
    }

    /// Gives `var`, which has a value and no word of its own, a ladder.
    pub(crate) fn add_ladder(&mut self, var: Var, circuit: &mut Circuit) -> Result<(), Overrun> {
        if self.ladder(var).is_none() {
            let values = self.domains[var.index()].iter().map(i128::from).collect();
            let equals: Vec<_> = self.choices.of(var).map(Bit::made).collect();
            self.ladders[var.index()] = Some(Box::new(match equals.is_empty() {
                true => Ladder::new(values, circuit),
                false => Ladder::over(values, &equals, circuit),
            }));
        }
        circuit.check()
    }

    /// Gives `var` a word, tied to its other encodings.
    pub(crate) fn add_word(&mut self, var: Var, circuit: &mut Circuit) -> Result<(), Overrun> {
        if self.words[var.index()].is_some() {
            return Ok(());
        } else if self.is_listed(var) {
            self.add_ladder(var, circuit)?;
        }
        if let Some(ladder) = self.ladder(var) {
            self.words[var.index()] = Some(ladder.in_binary(circuit));
            return circuit.check();
        }
        let [low, high] = bounds(&self.domains[var.index()]);
        let span = constant_bits(high.abs_diff(low));
        let word: Vec<_> = span.iter().map(|_| circuit.fresh()).collect();
        // It would pass the span at the highest bit where the two differ.
        for place in (0..span.len()).filter(|&place| span[place] == Bit::FALSE) {
            let set_above = (place + 1..span.len()).filter(|&above| span[above] == Bit::TRUE);
            circuit.clause(set_above.chain([place]).map(|at| !word[at]));
        }
        self.words[var.index()] = Some(word);
        self.confine(var, &self.domains[var.index()], Bit::TRUE, circuit)
    }

    /// Whether `var`, which has a ladder or a word, is at least `bound`.
    pub(crate) fn at_least(&self, var: Var, bound: i128, circuit: &mut Circuit) -> Bit {
        let [low, high] = bounds(&self.domains[var.index()]);
        match self.ladder(var) {
            Some(ladder) => ladder.times(1).at_least(bound),
            None if bound <= low || bound > high => Bit::Known(bound <= low),
            None => circuit.at_most(&constant_bits(bound.abs_diff(low)), self.word(var)),
        }
    }

    /// Bits of which one is true unless `var` is `value`.
    pub(crate) fn differs_from(&self, var: Var, value: i64) -> Vec<Bit> {
        let domain = &self.domains[var.index()];
        if !domain.contains(value) {
            return vec![Bit::TRUE];
        } else if let Some(choice) = self.choices.find(var, value) {
            return vec![!Bit::made(choice)];
        } else if let Some(ladder) = self.ladder(var) {
            return ladder.times(1).differs_from(value.into()).into();
        }
        let distance = i128::from(value) - bounds(domain)[0];
        (0..).zip(self.word(var)).map(|(place, bit)| bit.is(distance >> place & 1 == 0)).collect()
    }

    /// The bit that stands for `literal`.
    pub(crate) fn bit(&mut self, literal: Literal, circuit: &mut Circuit) -> Bit {
        let (var, value) = (literal.var(), literal.value());
        let is_equal = if self.is_listed(var) {
            self.choices.find(var, value).map_or(Bit::FALSE, Bit::made)
        } else if let Some(&known) = self.equalities.get(&(var, value)) {
            known
        } else {
            let matches: Vec<_> = self.differs_from(var, value).iter().map(|&bit| !bit).collect();
            *self.equalities.entry((var, value)).or_insert(circuit.and(&matches))
        };
        is_equal.is(literal.is_positive())
    }

    /// If `condition` holds, `var` is in `allowed`.
    pub(crate) fn confine(
        &self,
        var: Var,
        allowed: &Domain,
        condition: Bit,
        circuit: &mut Circuit,
    ) -> Result<(), Overrun> {
        if self.is_listed(var) && self.ladder(var).is_none() {
            let outside =
                self.choices.of(var).filter(|&it| !allowed.contains(self.choices.value(it)));
            outside.for_each(|choice| circuit.clause([!condition, !Bit::made(choice)]));
            return circuit.check();
        }
        Domain::from(i64::MIN..=i64::MAX).difference(allowed).ranges().try_for_each(|gap| {
            let entered = self.at_least(var, i128::from(*gap.start()), circuit);
            let left = self.at_least(var, i128::from(*gap.end()) + 1, circuit);
            circuit.clause([!condition, !entered, left]);
            circuit.check()
        })
    }

    /// The value of `var` in a solution.
    pub(crate) fn read(&self, var: Var, holds: impl Fn(Bit) -> bool) -> i64 {
        if let Some(choice) = self.choices.of(var).find(|&it| holds(Bit::made(it))) {
            return self.choices.value(choice);
        }
        let in_binary = || {
            let bits = self.word(var).iter().rev();
            let distance = bits.fold(0, |above, &bit| 2 * above + i128::from(holds(bit)));
            bounds(&self.domains[var.index()])[0] + distance
        };
        self.ladder(var).map_or_else(in_binary, |ladder| ladder.read(&holds)) as i64
    }
}
