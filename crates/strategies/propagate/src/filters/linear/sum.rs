//! Bounds reasoning on a weighted sum of any length.

use super::{Comparison, Condition, Normal};
use crate::engine::{Builder, Cost, Filter, Memory, Progress, Wake};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

/// A sum whose terms cannot add up to this is worked in `i64`, with room for differences.
const LARGEST_SMALL_SUM: i128 = 1 << 61;

/// From this length, it pays to set the fixed terms aside.
const SHORTEST_SHRINKING_SUM: usize = 7;

pub(super) fn post(builder: &mut Builder, normal: &Normal) {
    let store = &builder.store;
    let reach = |&(coefficient, var): &(i128, Var)| {
        coefficient.abs()
            * i128::from(store.min(var).unsigned_abs().max(store.max(var).unsigned_abs()))
    };
    if normal.terms.iter().map(reach).sum::<i128>() >= LARGEST_SMALL_SUM {
        post_as::<i128, false>(builder, normal);
    } else if normal.terms.len() >= SHORTEST_SHRINKING_SUM {
        post_as::<i64, true>(builder, normal);
    } else {
        post_as::<i64, false>(builder, normal);
    }
}

fn post_as<N: Number, const SHRINKS: bool>(builder: &mut Builder, normal: &Normal) {
    let Normal { ref terms, comparison, constant, condition } = *normal;
    let (mut order, mut state) = (0, 0);
    if SHRINKS {
        order = builder.memory.reserve_notes(0..terms.len() as u32);
        state = builder.memory.reserve_cells([terms.len() as u64, constant as u64]);
    }
    let filter = Sum::<N, SHRINKS> {
        terms: terms.iter().map(|&(coefficient, var)| (N::from_wide(coefficient), var)).collect(),
        comparison,
        constant: N::from_wide(constant),
        condition,
        order,
        state,
    };
    let watches = terms.iter().map(|&(coefficient, var)| match comparison {
        Comparison::Equal => (var, Wake::BoundMoves),
        Comparison::NotEqual => (var, Wake::Fixed),
        Comparison::AtMost if coefficient > 0 => (var, Wake::MinRises),
        Comparison::AtMost => (var, Wake::MaxFalls),
    });
    builder.add(filter, Cost::of_reading(terms.len()), watches.chain(condition.watch()));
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

struct Sum<N, const SHRINKS: bool> {
    terms: Box<[(N, Var)]>,
    comparison: Comparison,
    constant: N,
    condition: Condition,
    /// If it shrinks, notes: the numbers of the terms, the open ones first.
    order: usize,
    /// If it shrinks, two cells: how many terms are open, and the constant less the other terms.
    state: usize,
}

/// Where a sum stands against its constant.
struct Survey<N> {
    /// How far the sum can rise from its least value before it passes the constant.
    room_up: N,
    /// How far it can fall from its greatest value.
    room_down: N,
    /// The most that one term can move.
    widest: N,
}

impl<N: Number> Survey<N> {
    fn of_nothing(constant: N) -> Self {
        Self { room_up: constant, room_down: -constant, widest: N::ZERO }
    }

    #[inline]
    fn add(&mut self, coefficient: N, min: i64, max: i64) {
        let (a, b) = (coefficient * N::from(min), coefficient * N::from(max));
        let (least, most) = (a.min(b), a.max(b));
        self.room_up = self.room_up - least;
        self.room_down = self.room_down + most;
        self.widest = self.widest.max(most - least);
    }

    /// Whether all terms but one, at most, are fixed.
    fn has_one_open(&self) -> bool {
        self.room_up + self.room_down == self.widest
    }
}

impl<N: Number, const SHRINKS: bool> Sum<N, SHRINKS> {
    #[inline]
    fn survey(&self, store: &SearchStore, memory: &mut Memory) -> Survey<N> {
        if !SHRINKS {
            let mut survey = Survey::of_nothing(self.constant);
            for &(coefficient, var) in &self.terms {
                survey.add(coefficient, store.min(var), store.max(var));
            }
            return survey;
        }
        let mut open = memory.get(self.state) as usize;
        let mut constant = N::from(memory.get(self.state + 1) as i64);
        let mut survey = Survey::of_nothing(constant);
        let order = &mut memory.notes[self.order..][..open];
        for position in (0..open).rev() {
            let (coefficient, var) = self.terms[order[position] as usize];
            let (min, max) = (store.min(var), store.max(var));
            survey.add(coefficient, min, max);
            if min == max {
                constant = constant - coefficient * N::from(min);
                open -= 1;
                order.swap(position, open);
            }
        }
        memory.set(self.state, open as u64);
        memory.set(self.state + 1, constant.to_i64() as u64);
        survey
    }

    /// The terms that the last survey did not set aside.
    #[inline]
    fn open_terms(&self, memory: &Memory) -> impl Iterator<Item = (N, Var)> {
        let count = if SHRINKS { memory.get(self.state) as usize } else { self.terms.len() };
        (0..count)
            .map(|at| self.terms[if SHRINKS { memory.notes[self.order + at] as usize } else { at }])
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
                let steps = |room: N| if size == N::from(1) { room } else { room / size };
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
        survey: &Survey<N>,
        store: &SearchStore,
        memory: &Memory,
    ) -> Option<(Var, i64)> {
        let (coefficient, var) =
            self.open_terms(memory).find(|term| store.value(term.1).is_none())?;
        let start = if coefficient > N::ZERO { store.min(var) } else { store.max(var) };
        let value = (N::from(start) + survey.room_up / coefficient).to_i64();
        (survey.room_up % coefficient == N::ZERO && store.contains(var, value))
            .then_some((var, value))
    }
}

impl<N: Number, const SHRINKS: bool> Filter for Sum<N, SHRINKS> {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<Progress, Conflict> {
        let is_enforced = match self.condition.truth(store) {
            Some(false) => return Ok(Progress::Entailed),
            truth => truth.is_some(),
        };
        let survey = self.survey(store, memory);
        let Survey { room_up, room_down, widest } = survey;
        let room = room_up.min(room_down);
        match self.comparison {
            Comparison::AtMost if room_up < N::ZERO => return self.condition.refute(store),
            Comparison::AtMost if room_down <= N::ZERO => return Ok(Progress::Entailed),
            Comparison::AtMost if is_enforced && widest > room_up => {
                self.tighten(room_up, widest, store, memory)?;
            }
            Comparison::Equal if room < N::ZERO => return self.condition.refute(store),
            Comparison::Equal if widest == N::ZERO => return Ok(Progress::Entailed),
            Comparison::Equal if is_enforced && widest > room => {
                self.tighten(room_up, room_down, store, memory)?;
                return Ok(Progress::Unsettled);
            }
            Comparison::Equal
                if survey.has_one_open() && self.completion(&survey, store, memory).is_none() =>
            {
                return self.condition.refute(store);
            }
            Comparison::NotEqual if room < N::ZERO => return Ok(Progress::Entailed),
            Comparison::NotEqual if widest == N::ZERO => return self.condition.refute(store),
            Comparison::NotEqual if survey.has_one_open() => {
                match self.completion(&survey, store, memory) {
                    None => return Ok(Progress::Entailed),
                    Some((var, value)) if is_enforced => {
                        return store.remove(var, value).map(|()| Progress::Entailed);
                    }
                    Some(_) => {}
                }
            }
            _ => {}
        }
        Ok(Progress::Settled)
    }
}
