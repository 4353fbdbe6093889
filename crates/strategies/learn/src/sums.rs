//! Weighted sums that may not exceed a constant.
//!
//! Views and negated literals make every weight positive. Each sum's slack follows the trail, so a
//! sum runs only when it can narrow something, and reads only the terms that are wide enough to.

use crate::fact::{Fact, Lit, Term, View};
use crate::trail::{Cause, Trail};
use arcwise_core::Conflict;

/// The place that stands for a sum's condition.
const CONDITION: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Addend {
    /// 1 if it is true, and 0 if not.
    Lit(Lit),
    View(View),
}

#[derive(Clone, Copy)]
pub(crate) struct Weighted {
    pub addend: Addend,
    pub weight: u64,
    /// How far the term could move when the sum was added, saturated.
    pub reach: u64,
}

/// The part of a sum that every event on one of its terms reads.
#[derive(Clone, Copy)]
struct Gauge {
    /// The constant less the least that the terms can add up to.
    slack: i128,
    widest: u64,
    condition: Lit,
    is_queued: bool,
}

#[derive(Clone)]
struct Sum {
    /// Its range of [`Sums::terms`], widest first.
    terms: std::ops::Range<u32>,
    constant: i128,
}

#[derive(Clone, Default)]
pub(crate) struct Sums {
    gauges: Vec<Gauge>,
    sums: Vec<Sum>,
    terms: Vec<Weighted>,
    pub queue: std::collections::VecDeque<u32>,
}

impl Addend {
    #[inline]
    pub fn min(self, trail: &Trail) -> i64 {
        match self {
            Self::Lit(lit) => trail.is_true(lit).into(),
            Self::View(view) => trail.min(view),
        }
    }
}

#[inline]
fn times(weight: u64, value: impl Into<i128>) -> i128 {
    i128::from(weight) * value.into()
}

/// `amount / weight` for an amount that is not negative. Division of `i128` is slow.
#[inline]
fn steps(amount: i128, weight: u64) -> i128 {
    match u64::try_from(amount) {
        _ if weight == 1 => amount,
        Ok(amount) => (amount / weight).into(),
        Err(_) => amount / i128::from(weight),
    }
}

impl Sums {
    /// Adds that `condition` implies `terms <= constant`, and gives its number. Every event so far
    /// must have been [noticed](Self::notice).
    pub fn add(
        &mut self,
        mut terms: Vec<Weighted>,
        constant: i128,
        condition: Lit,
        trail: &Trail,
    ) -> u32 {
        terms.sort_by_key(|term| std::cmp::Reverse(term.reach));
        let least: i128 = terms.iter().map(|term| times(term.weight, term.addend.min(trail))).sum();
        let widest = terms.first().map_or(0, |term| term.reach);
        self.gauges.push(Gauge { slack: constant - least, widest, condition, is_queued: true });
        let start = self.terms.len() as u32;
        self.terms.extend(terms);
        self.sums.push(Sum { terms: start..self.terms.len() as u32, constant });
        self.queue.push_back(self.sums.len() as u32 - 1);
        self.sums.len() as u32 - 1
    }

    /// Takes back the latest sum, which is not in the queue.
    pub fn pop(&mut self) {
        self.gauges.pop();
        self.terms.truncate(self.sums.pop().map_or(0, |sum| sum.terms.start as usize));
    }

    pub fn len(&self) -> usize {
        self.sums.len()
    }

    #[inline]
    fn terms(&self, sum: u32) -> &[Weighted] {
        let range = &self.sums[sum as usize].terms;
        &self.terms[range.start as usize..range.end as usize]
    }

    /// A term of `sum` has risen by `weight` times `rise`. For its condition, `weight` is 0.
    #[inline]
    pub fn notice(&mut self, sum: u32, weight: u64, rise: u64, trail: &Trail) {
        let gauge = &mut self.gauges[sum as usize];
        gauge.slack -= times(weight, rise);
        let can_narrow = match gauge.slack < 0 {
            true => !trail.is_true(!gauge.condition),
            false => gauge.may_cut(gauge.widest) && trail.is_true(gauge.condition),
        };
        if can_narrow && !gauge.is_queued {
            gauge.is_queued = true;
            self.queue.push_back(sum);
        }
    }

    /// Takes back a [`notice`](Self::notice).
    #[inline]
    pub fn undo(&mut self, sum: u32, weight: u64, rise: u64) {
        self.gauges[sum as usize].slack += times(weight, rise);
    }

    pub fn clear_queue(&mut self) {
        self.queue.drain(..).for_each(|sum| self.gauges[sum as usize].is_queued = false);
    }

    /// Runs a sum that has just left the queue.
    #[inline]
    pub fn propagate(
        &mut self,
        sum: u32,
        trail: &mut Trail,
        work: &mut u64,
    ) -> Result<(), Conflict> {
        self.gauges[sum as usize].is_queued = false;
        let gauge = self.gauges[sum as usize];
        if gauge.slack < 0 {
            return trail.enforce(Fact::Lit(!gauge.condition), Cause::Sum(sum, CONDITION));
        }
        if !trail.is_true(gauge.condition) {
            return Ok(());
        }
        for (place, term) in (0..).zip(self.terms(sum)).take_while(|it| gauge.may_cut(it.1.reach)) {
            *work += 1;
            match term.addend {
                Addend::Lit(lit) if trail.is_open(lit) && gauge.slack < term.weight.into() => {
                    trail.assign(!lit, Cause::Sum(sum, place));
                }
                Addend::Lit(_) => {}
                Addend::View(view) => {
                    let (min, max) = (trail.min(view), trail.max(view));
                    if times(term.weight, max.abs_diff(min)) > gauge.slack {
                        let most = (i128::from(min) + steps(gauge.slack, term.weight)) as i64;
                        trail.enforce(Fact::AtLeast(!view, !most), Cause::Sum(sum, place))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Why the term at `place` had to be as small as `fact` says, before the event at `position`.
    /// Whatever the sum overshoots by is spent on leaving out, or weakening, the other terms' bounds.
    pub fn explain(
        &self,
        (sum, place): (u32, u32),
        fact: Fact,
        position: usize,
        trail: &Trail,
        out: &mut Vec<Fact>,
    ) {
        let terms = self.terms(sum);
        let before = |addend| match addend {
            Addend::Lit(lit) => trail.was_true(lit, position).into(),
            Addend::View(view) => trail.min_before(view, position),
        };
        let mut excess = -self.sums[sum as usize].constant - 1;
        for (at, term) in (0..).zip(terms) {
            let value = match (term.addend, fact) {
                (addend, _) if at != place => before(addend),
                (Addend::View(_), Fact::AtLeast(_, bound)) => -bound,
                _ => 1,
            };
            excess += times(term.weight, value);
        }
        debug_assert!(excess >= 0);
        if place != CONDITION {
            out.push(Fact::Lit(self.gauges[sum as usize].condition));
        }
        for (at, term) in terms.iter().enumerate().rev() {
            let value = before(term.addend);
            match term.addend {
                _ if at == place as usize => {}
                Addend::Lit(lit) if value == 0 || trail.position(Fact::Lit(lit)) == 0 => {}
                Addend::Lit(_) if excess >= term.weight.into() => excess -= i128::from(term.weight),
                Addend::Lit(lit) => out.push(Fact::Lit(lit)),
                Addend::View(view) => {
                    let rise = i128::from(value) - i128::from(trail.root_min(view));
                    let spared = if excess < term.weight.into() {
                        0
                    } else {
                        steps(excess, term.weight).min(rise)
                    };
                    excess -= times(term.weight, spared);
                    if spared < rise {
                        out.push(Fact::AtLeast(view, (i128::from(value) - spared) as i64));
                    }
                }
            }
        }
    }

    pub fn length(&self, sum: u32) -> usize {
        self.terms(sum).len()
    }

    /// If the latest raises go round a cycle such as `x + d <= y`, `y <= x` with `d` positive, the
    /// facts that close it. Left alone, the bounds would creep across the whole domains.
    pub fn positive_cycle(&self, trail: &Trail) -> Option<Vec<Fact>> {
        let mut view = trail.raises.last()?.view;
        let (mut path, mut places) = (Vec::new(), rustc_hash::FxHashMap::default());
        let start = loop {
            if let Some(start) = places.insert(view, path.len()) {
                break start;
            }
            let (other, gain, premises) = self.push_on(view, trail)?;
            path.push((gain, premises));
            view = other;
        };
        let gain = path[start..].iter().try_fold(0_i128, |gain, step| gain.checked_add(step.0))?;
        (gain > 0).then(|| path.drain(start..).flat_map(|step| step.1).collect())
    }

    /// Reads the sum that last raised `view` as `view >= other + gain`, for the `other` of the same
    /// weight that rose last. Gives those two, and the facts that the reading rests on.
    fn push_on(&self, view: View, trail: &Trail) -> Option<(View, i128, Vec<Fact>)> {
        let Cause::Sum(sum, place) = trail.latest_cause(view)? else { return None };
        let (terms, place) = (self.terms(sum), place as usize);
        let weight = terms.get(place).filter(|term| term.addend == Addend::View(!view))?.weight;
        let bound = |view| Term::Integer(view).at_least(trail.min(view));
        let peers = terms.iter().enumerate().filter_map(|(at, term)| match term.addend {
            Addend::View(other) if at != place && term.weight == weight => Some((at, other)),
            _ => None,
        });
        let (pusher, other) = peers.max_by_key(|peer| trail.position(bound(peer.1)))?;
        let mut limit = self.sums[sum as usize].constant;
        let mut premises = vec![Fact::Lit(self.gauges[sum as usize].condition)];
        for (_, term) in terms.iter().enumerate().filter(|it| it.0 != place && it.0 != pusher) {
            limit -= times(term.weight, term.addend.min(trail));
            premises.extend(match term.addend {
                Addend::Lit(lit) => trail.is_true(lit).then_some(Fact::Lit(lit)),
                Addend::View(view) => Some(bound(view)),
            });
        }
        // `!view + other <= k` says that `view >= other - k - 1`.
        Some((other, -limit.div_euclid(weight.into()) - 1, premises))
    }
}

impl Gauge {
    /// Whether a term that can move by `reach` may have to be narrowed.
    #[inline]
    fn may_cut(&self, reach: u64) -> bool {
        self.slack < reach.into() || reach == u64::MAX
    }
}
