//! Bounds reasoning on a weighted sum of any length.

use super::{Comparison, Condition, Reduced};
use crate::engine::{
    Builder, Cost, Memory, RunStatus, StatefulPropagator, Trailed, UntrailedArray, Wake,
};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

/// A sum whose terms cannot add up to this is worked in `i64`, with room for differences.
const LARGEST_SMALL_SUM: i128 = 1 << 61;

/// From this length, it pays to set the fixed terms aside.
const SHORTEST_SHRINKING_SUM: usize = 7;

pub(super) fn post(builder: &mut Builder, reduced: &Reduced) {
    let store = &builder.store;
    let reach = |&(coefficient, var): &(i128, Var)| {
        coefficient.abs()
            * i128::from(store.min(var).unsigned_abs().max(store.max(var).unsigned_abs()))
    };
    if reduced.terms.iter().map(reach).sum::<i128>() >= LARGEST_SMALL_SUM {
        post_as::<i128, false>(builder, reduced);
    } else if reduced.terms.len() >= SHORTEST_SHRINKING_SUM {
        post_as::<i64, true>(builder, reduced);
    } else {
        post_as::<i64, false>(builder, reduced);
    }
}

fn post_as<N: Number, const SHRINKS: bool>(builder: &mut Builder, reduced: &Reduced) {
    let Reduced { ref terms, comparison, constant, condition } = *reduced;
    let (mut order, mut open_count, mut rest) = Default::default();
    if SHRINKS {
        order = builder.memory.new_untrailed(0..terms.len() as u32);
        open_count = builder.memory.new_trailed(terms.len() as u64);
        rest = builder.memory.new_trailed(constant as u64);
    }
    let propagator = LinearBounds::<N, SHRINKS> {
        terms: terms.iter().map(|&(coefficient, var)| (N::from_wide(coefficient), var)).collect(),
        comparison,
        constant: N::from_wide(constant),
        condition,
        order,
        open_count,
        rest,
    };
    let watches = terms.iter().map(|&(coefficient, var)| match comparison {
        Comparison::Equal => (var, Wake::BoundMoves),
        Comparison::NotEqual => (var, Wake::Fixed),
        Comparison::AtMost if coefficient > 0 => (var, Wake::MinRises),
        Comparison::AtMost => (var, Wake::MaxFalls),
    });
    builder.add(propagator, Cost::of_reading(terms.len()), watches.chain(condition.watch()));
}

/// An integer type in which no step of the reasoning can overflow.
trait Number:
    Copy
    + Ord
    + From<i64>
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
{
    const ZERO: Self;
    /// The value is known to fit.
    fn from_wide(value: i128) -> Self;
    /// The value is known to fit.
    fn to_i64(self) -> i64;
}

impl Number for i64 {
    const ZERO: Self = 0;

    fn from_wide(value: i128) -> Self {
        value as i64
    }

    fn to_i64(self) -> i64 {
        self
    }
}

impl Number for i128 {
    const ZERO: Self = 0;

    fn from_wide(value: i128) -> Self {
        value
    }

    fn to_i64(self) -> i64 {
        self as i64
    }
}

/// If `SHRINKS`, fixed terms are set aside until the search backtracks.
struct LinearBounds<N, const SHRINKS: bool> {
    terms: Box<[(N, Var)]>,
    comparison: Comparison,
    constant: N,
    condition: Condition,
    /// If it shrinks, the numbers of the terms, the open ones first.
    order: UntrailedArray,
    /// If it shrinks, how many terms are open.
    open_count: Trailed,
    /// If it shrinks, the constant less the other terms.
    rest: Trailed,
}

/// The slack of a sum against its constant. A negative one means that it is out of reach.
struct Slack<N> {
    /// How far the sum can rise from its least value before it passes the constant.
    up: N,
    /// How far it can fall from its greatest value.
    down: N,
    /// The most that one term can move.
    widest: N,
}

impl<N: Number> Slack<N> {
    fn of_empty_sum(constant: N) -> Self {
        Self { up: constant, down: -constant, widest: N::ZERO }
    }

    #[inline]
    fn add(&mut self, coefficient: N, min: i64, max: i64) {
        let (a, b) = (coefficient * N::from(min), coefficient * N::from(max));
        let (least, most) = (a.min(b), a.max(b));
        self.up = self.up - least;
        self.down = self.down + most;
        self.widest = self.widest.max(most - least);
    }

    /// Whether all terms but one, at most, are fixed.
    fn has_one_open(&self) -> bool {
        self.up + self.down == self.widest
    }
}

impl<N: Number, const SHRINKS: bool> LinearBounds<N, SHRINKS> {
    #[inline]
    fn slack(&self, store: &SearchStore, memory: &mut Memory) -> Slack<N> {
        if !SHRINKS {
            let mut slack = Slack::of_empty_sum(self.constant);
            for &(coefficient, var) in &self.terms {
                slack.add(coefficient, store.min(var), store.max(var));
            }
            return slack;
        }
        let mut open = memory.get(self.open_count) as usize;
        let mut constant = N::from(memory.get(self.rest) as i64);
        let mut slack = Slack::of_empty_sum(constant);
        let order = &mut memory.untrailed[self.order][..open];
        for position in (0..open).rev() {
            let (coefficient, var) = self.terms[order[position] as usize];
            let (min, max) = (store.min(var), store.max(var));
            slack.add(coefficient, min, max);
            if min == max {
                constant = constant - coefficient * N::from(min);
                open -= 1;
                order.swap(position, open);
            }
        }
        memory.set(self.open_count, open as u64);
        memory.set(self.rest, constant.to_i64() as u64);
        slack
    }

    /// The terms that are not set aside.
    #[inline]
    fn open_terms(&self, memory: &Memory) -> impl Iterator<Item = (N, Var)> {
        let count = if SHRINKS { memory.get(self.open_count) as usize } else { self.terms.len() };
        (0..count).map(|at| {
            self.terms[if SHRINKS { memory.untrailed[self.order][at] as usize } else { at }]
        })
    }

    /// Keeps each term from rising by more than `up` or falling by more than `down`.
    #[inline]
    fn tighten(
        &self,
        up: N,
        down: N,
        store: &mut SearchStore,
        memory: &Memory,
    ) -> Result<(), Conflict> {
        for (coefficient, var) in self.open_terms(memory) {
            let (min, max) = (N::from(store.min(var)), N::from(store.max(var)));
            let (size, up, down) = if coefficient > N::ZERO {
                (coefficient, up, down)
            } else {
                (-coefficient, down, up)
            };
            let width = size * (max - min);
            if width > up.min(down) {
                let steps = |slack: N| if size == N::from(1) { slack } else { slack / size };
                let high = if width > up { min + steps(up) } else { max };
                let low = if width > down { max - steps(down) } else { min };
                store.set_bounds(var, low.to_i64(), high.to_i64())?;
            }
        }
        Ok(())
    }

    /// The one open variable, with the value that makes the sum equal the constant, if it has one.
    fn completion(
        &self,
        slack: &Slack<N>,
        store: &SearchStore,
        memory: &Memory,
    ) -> Option<(Var, i64)> {
        let (coefficient, var) =
            self.open_terms(memory).find(|term| store.value(term.1).is_none())?;
        let start = if coefficient > N::ZERO { store.min(var) } else { store.max(var) };
        let value = (N::from(start) + slack.up / coefficient).to_i64();
        (slack.up % coefficient == N::ZERO && store.contains(var, value)).then_some((var, value))
    }
}

impl<N: Number, const SHRINKS: bool> StatefulPropagator for LinearBounds<N, SHRINKS> {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let is_enforced = match self.condition.truth(store) {
            Some(false) => return Ok(RunStatus::Entailed),
            truth => truth.is_some(),
        };
        let slack = self.slack(store, memory);
        let Slack { up, down, widest } = slack;
        let tightest = up.min(down);
        match self.comparison {
            Comparison::AtMost if up < N::ZERO => return self.condition.refute(store),
            Comparison::AtMost if down <= N::ZERO => return Ok(RunStatus::Entailed),
            Comparison::AtMost if is_enforced && widest > up => {
                self.tighten(up, widest, store, memory)?;
            }
            Comparison::Equal if tightest < N::ZERO => return self.condition.refute(store),
            Comparison::Equal if widest == N::ZERO => return Ok(RunStatus::Entailed),
            Comparison::Equal if is_enforced && widest > tightest => {
                self.tighten(up, down, store, memory)?;
                return Ok(RunStatus::NoFixpoint);
            }
            Comparison::Equal
                if slack.has_one_open() && self.completion(&slack, store, memory).is_none() =>
            {
                return self.condition.refute(store);
            }
            Comparison::NotEqual if tightest < N::ZERO => return Ok(RunStatus::Entailed),
            Comparison::NotEqual if widest == N::ZERO => return self.condition.refute(store),
            Comparison::NotEqual if slack.has_one_open() => {
                match self.completion(&slack, store, memory) {
                    None => return Ok(RunStatus::Entailed),
                    Some((var, value)) if is_enforced => {
                        return store.remove(var, value).map(|()| RunStatus::Entailed);
                    }
                    Some(_) => {}
                }
            }
            _ => {}
        }
        Ok(RunStatus::Fixpoint)
    }
}
