//! Adds constraints to an engine that is at its root.

use super::{Engine, Listener, Slot};
use crate::fact::{Fact, Lit, Term, View};
use crate::propagators::Propagator;
use crate::sums::{Addend, Weighted};
use crate::trail::Cause;
use arcwise_core::Conflict;
use std::sync::Arc;

/// An event that wakes a propagator.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trigger {
    BecomesTrue(Lit),
    Rises(View),
}

impl Trigger {
    /// The least value of `term` goes.
    pub fn rise_of(term: Term) -> Self {
        match term {
            Term::Flag { lit, .. } => Self::BecomesTrue(lit),
            Term::Integer(view) => Self::Rises(view),
        }
    }
}

impl Engine {
    pub fn add_fact(&mut self, fact: Fact) -> Result<(), Conflict> {
        self.trail.enforce(fact, Cause::Decision)
    }

    pub fn add_clause(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result<(), Conflict> {
        let mut lits: smallvec::SmallVec<[Lit; 8]> =
            lits.into_iter().filter(|&lit| !self.trail.is_true(!lit)).collect();
        lits.sort_unstable();
        lits.dedup();
        if lits.iter().any(|&lit| self.trail.is_true(lit)) || !lits.is_sorted_by(|a, b| *a != !*b) {
            return Ok(());
        }
        match lits[..] {
            [] => Err(Conflict),
            [only] => self.add_fact(Fact::Lit(only)),
            _ => {
                self.grow();
                self.clauses.attach(&lits, 0);
                Ok(())
            }
        }
    }

    /// At most one of `lits` is true, and if it `is_exact`, one is.
    pub fn add_group(
        &mut self,
        lits: impl IntoIterator<Item = Lit>,
        is_exact: bool,
    ) -> Result<(), Conflict> {
        let mut lits: Vec<_> = lits.into_iter().filter(|&lit| !self.trail.is_true(!lit)).collect();
        lits.sort_unstable();
        let is_plain = lits.is_sorted_by(|a, b| a.var() < b.var())
            && lits.iter().all(|&it| self.trail.is_open(it));
        if is_plain && lits.len() > 2 {
            self.grow();
            self.clauses.groups.add(&lits, is_exact);
            return Ok(());
        }
        if is_exact {
            self.add_clause(lits.iter().copied())?;
        }
        match lits[..] {
            [] | [_] => {}
            [a, b] => self.add_clause([!a, !b])?,
            _ => self.add_weighted(
                lits.iter().map(|&it| (Addend::Lit(it), 1)).collect(),
                1,
                Lit::TRUE,
            ),
        }
        Ok(())
    }

    /// `condition` implies that the weighted sum of `terms` is at most `constant`. The weights are
    /// within 64 bits, and the sum far within 128.
    pub fn add_sum(
        &mut self,
        terms: impl IntoIterator<Item = (i128, Term)>,
        mut constant: i128,
        condition: Lit,
    ) -> Result<(), Conflict> {
        let (mut addends, mut least, mut most) = (Vec::new(), 0, 0);
        for (weight, term) in terms {
            // `-x` is `!x + 1`.
            let term = if weight < 0 { !term } else { term };
            constant += weight.min(0);
            let weight = weight.abs();
            let [low, high] =
                [self.trail.least(term), self.trail.most(term)].map(|it| weight * i128::from(it));
            match (term, u64::try_from(high.saturating_sub(low))) {
                _ if low == high => constant -= low,
                (Term::Flag { lit, .. }, Ok(step)) => {
                    addends.push((Addend::Lit(lit), step));
                    (constant, most) = (constant - low, most + high - low);
                }
                _ => {
                    addends.push((Addend::View(self.view_of(term)?), weight as u64));
                    (least, most) = (least + low, most + high);
                }
            }
        }
        if most <= constant || self.trail.is_true(!condition) {
            return Ok(());
        }
        let lits = || {
            addends
                .iter()
                .filter_map(|it| if let Addend::Lit(lit) = it.0 { Some(lit) } else { None })
        };
        let weights = addends.iter().map(|it| i128::from(it.1));
        let (lightest, is_boolean) =
            (weights.clone().min().unwrap_or(0), lits().count() == addends.len());
        match addends[..] {
            _ if constant < least => self.add_clause([!condition]),
            _ if is_boolean && most - lightest <= constant => {
                self.add_clause(lits().chain([condition]).map(|lit| !lit))
            }
            _ if is_boolean && constant < lightest => {
                lits().try_for_each(|lit| self.add_clause([!condition, !lit]))
            }
            _ if is_boolean
                && self.trail.is_true(condition)
                && weights.max() <= Some(constant)
                && constant < 2 * lightest =>
            {
                self.add_group(lits(), false)
            }
            [(Addend::View(view), weight)] => {
                let fact = Term::Integer(view).at_most(constant.div_euclid(weight.into()) as i64);
                let lit = self.trail.literal(fact);
                self.add_clause([!condition, lit])
            }
            _ => {
                self.add_weighted(addends, constant, condition);
                Ok(())
            }
        }
    }

    fn add_weighted(&mut self, addends: Vec<(Addend, u64)>, constant: i128, condition: Lit) {
        self.grow();
        self.notify();
        let weighted = |&(addend, weight): &(Addend, u64)| {
            let span = match addend {
                Addend::Lit(_) => 1,
                Addend::View(view) => self.trail.max(view).abs_diff(self.trail.min(view)),
            };
            Weighted { addend, weight, reach: weight.saturating_mul(span) }
        };
        let sum =
            self.sums.add(addends.iter().map(weighted).collect(), constant, condition, &self.trail);
        let on_condition = self.trail.is_open(condition).then_some((Addend::Lit(condition), 0));
        for (addend, weight) in addends.into_iter().chain(on_condition) {
            let listeners = match addend {
                Addend::Lit(lit) => &mut self.lit_listeners[lit.index()],
                Addend::View(view) => &mut self.view_listeners[view.index()],
            };
            listeners.push(Listener::Sum { sum, weight });
        }
    }

    /// At a fixpoint of any level, narrows once by `terms <= constant`, which the model implies. The
    /// sum is kept for as long as the level, to explain itself.
    pub fn apply_local_sum(
        &mut self,
        terms: Vec<Weighted>,
        constant: i128,
    ) -> Result<(), Conflict> {
        self.work += 12 * terms.len() as u64;
        let sum = self.sums.add(terms, constant, Lit::TRUE, &self.trail);
        self.sums.queue.pop_back();
        let (level, start) = (self.trail.level(), self.trail.events.len());
        let narrowed = self.sums.propagate(sum, &mut self.trail, &mut self.work);
        if level > 0 {
            self.local_levels.push(level);
            return narrowed;
        }
        // The root is never undone, and needs no reasons.
        self.sums.pop();
        self.trail.events[start..].iter_mut().for_each(|event| event.cause = Cause::Decision);
        narrowed.map_err(|_| self.trail.fail(Fact::Lit(Lit::FALSE), Cause::Decision))
    }

    /// An integer that equals `term`, which is not fixed.
    fn view_of(&mut self, term: Term) -> Result<View, Conflict> {
        match term {
            Term::Integer(view) => Ok(view),
            Term::Flag { lit, low, high } => self.integer_with(&[(low, !lit), (high, lit)]),
        }
    }

    /// A new integer that has each of `values` exactly when its literal is true. Just one is.
    pub fn integer_with(&mut self, values: &[(i64, Lit)]) -> Result<View, Conflict> {
        let view = self.trail.new_integer(&values.iter().map(|entry| entry.0).collect());
        for &(value, lit) in values {
            let own = self.trail.equality(view, value);
            self.add_clause([!lit, own])?;
            self.add_clause([lit, !own])?;
        }
        Ok(view)
    }

    /// `cost` is about the number of variables that a run reads.
    pub fn add_propagator(
        &mut self,
        propagator: impl Propagator + 'static,
        cost: usize,
        triggers: impl IntoIterator<Item = Trigger>,
    ) {
        self.grow();
        let number = self.slots.len() as u32;
        let cost = u32::try_from(cost + 4).unwrap_or(u32::MAX);
        let slot = Slot { propagator: Arc::new(propagator), cost, is_queued: true };
        self.queues[slot.queue()].push_back(number);
        self.slots.push(slot);
        for trigger in triggers {
            let listeners = match trigger {
                Trigger::BecomesTrue(lit) if !self.trail.is_open(lit) => continue,
                Trigger::BecomesTrue(lit) => &mut self.lit_listeners[lit.index()],
                Trigger::Rises(view) => &mut self.view_listeners[view.index()],
            };
            listeners.push(Listener::Propagator(number));
        }
    }
}
