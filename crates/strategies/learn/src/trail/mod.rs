//! What is known at a node, in the order that it was learnt, and why.
//!
//! An *event* makes a literal true or raises a bound. Bounds are events in their own right, so a
//! bound needs a literal only once a clause mentions it. That literal is then a *rung* of its
//! view's ladder: it becomes true with the event that passes it, and has no event of its own.
//!
//! ```text
//! events   0 root | 1 b | 2 x >= 4 | 3 x != 3 | 4 x >= 7 | ...
//! ladder of x       [x >= 2] [x >= 4] [x >= 6] [x >= 9]
//! true since            2        2        4       open
//! ```
//!
//! A bound is always a value that the variable may take, and a value's literal agrees with the
//! bounds. So making an open literal true never fails.

mod levels;
mod literals;
mod narrowing;

use crate::fact::{Fact, Lit, Term, View};
use arcwise_core::Domain;

/// No bound event.
const NONE: u32 = u32::MAX;

/// Why an event happened.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    Decision,
    /// The clause at this address, whose first literal it is.
    Clause(u32),
    /// The other members of this exact group, which are false.
    Group(u32),
    /// This one literal.
    Implied(Lit),
    /// The agreement of a variable's bounds with its holes and its values' literals.
    Domain,
    /// The facts in this range of [`Trail::premises`].
    Stored(u32, u32),
    /// A sum, and the place in it of the term that was narrowed.
    Sum(u32, u32),
    /// A propagator, which explains when asked, and a note of its own.
    Propagator(u32, u32),
}

#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Lit(Lit),
    /// An index into [`Trail::raises`].
    Raise(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Event {
    pub subject: Subject,
    pub level: u32,
    pub cause: Cause,
}

/// The details of a bound event.
#[derive(Clone, Copy)]
pub(crate) struct Raise {
    pub view: View,
    pub from: i64,
    pub to: i64,
    position: u32,
    /// The view's raise before this one.
    previous: u32,
    /// An earlier one still: the view's raise number `n` points to `n` without its lowest set bit, as
    /// in a Fenwick tree. So a long history is quick to search.
    far: u32,
}

/// What a Boolean variable says.
#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Plain,
    AtLeast(View, i64),
    Equals(View, i64),
    /// It was a rung, and its number is free.
    Retired,
}

/// The literals of one view, each list ascending.
#[derive(Clone, Default)]
struct Links {
    ladder: Vec<(i64, Lit)>,
    values: Vec<(i64, Lit)>,
    /// Each hole in the initial domain: its first value, and the first after it.
    gaps: Vec<(i64, i64)>,
}

/// The lengths of the trail's lists at the start of a level.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub events: usize,
    pub lits: usize,
    pub raises: usize,
    premises: usize,
}

#[derive(Clone)]
pub(crate) struct Trail {
    /// By literal.
    is_true: Vec<bool>,
    /// By Boolean variable: the event that assigned it, which is 0 at the root.
    positions: Vec<u32>,
    meanings: Vec<Meaning>,
    /// By Boolean variable: whether it is a rung that only learnt clauses can mention.
    is_spare: Vec<bool>,
    retired: Vec<u32>,
    /// By view.
    mins: Vec<i64>,
    root_mins: Vec<i64>,
    latest: Vec<u32>,
    raise_counts: Vec<u32>,
    links: Vec<Links>,
    pub events: Vec<Event>,
    /// The true literals, rungs included, in order.
    pub lits: Vec<Lit>,
    pub raises: Vec<Raise>,
    pub premises: Vec<Fact>,
    marks: Vec<Mark>,
    /// By level: the rungs that were made after an event of that level had passed them.
    latecomers: Vec<Vec<Lit>>,
    /// What the last conflict was about to make true, and why.
    pub failure: (Fact, Cause),
}

impl Trail {
    pub fn new() -> Self {
        let root = Event { subject: Subject::Lit(Lit::TRUE), level: 0, cause: Cause::Decision };
        Self {
            is_true: vec![true, false],
            positions: vec![0],
            meanings: vec![Meaning::Plain],
            is_spare: vec![false],
            retired: Vec::new(),
            mins: Vec::new(),
            root_mins: Vec::new(),
            latest: Vec::new(),
            raise_counts: Vec::new(),
            links: Vec::new(),
            events: vec![root],
            lits: Vec::new(),
            raises: Vec::new(),
            premises: Vec::new(),
            marks: Vec::new(),
            latecomers: Vec::new(),
            failure: (Fact::TRUE, Cause::Decision),
        }
    }

    /// Adds an integer variable. `domain` is not empty.
    pub fn new_integer(&mut self, domain: &Domain) -> View {
        let view = View(self.mins.len() as u32);
        let pairs = domain.ranges().zip(domain.ranges().skip(1));
        let gaps: Vec<_> = pairs.map(|(below, above)| (below.end() + 1, *above.start())).collect();
        let mirrored = gaps.iter().rev().map(|&(first, after)| (-after, -first)).collect();
        for (min, gaps) in [(domain.min(), gaps), (domain.max().map(|max| !max), mirrored)] {
            self.mins.push(min.unwrap_or_default());
            self.root_mins.push(min.unwrap_or_default());
            self.latest.push(NONE);
            self.raise_counts.push(0);
            self.links.push(Links { gaps, ..Links::default() });
        }
        view
    }

    pub fn boolean_count(&self) -> usize {
        self.meanings.len()
    }

    pub fn view_count(&self) -> usize {
        self.mins.len()
    }

    #[inline]
    pub fn meaning(&self, var: usize) -> Meaning {
        self.meanings[var]
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.is_true[lit.index()]
    }

    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        !(self.is_true(lit) | self.is_true(!lit))
    }

    #[inline]
    pub fn holds(&self, fact: Fact) -> bool {
        match fact {
            Fact::Lit(lit) => self.is_true(lit),
            Fact::AtLeast(view, bound) => self.min(view) >= bound,
        }
    }

    #[inline]
    pub fn min(&self, view: View) -> i64 {
        self.mins[view.index()]
    }

    #[inline]
    pub fn max(&self, view: View) -> i64 {
        !self.min(!view)
    }

    #[inline]
    pub fn root_min(&self, view: View) -> i64 {
        self.root_mins[view.index()]
    }

    #[inline]
    pub fn least(&self, term: Term) -> i64 {
        match term {
            Term::Flag { lit, low, high } => {
                if self.is_true(lit) {
                    high
                } else {
                    low
                }
            }
            Term::Integer(view) => self.min(view),
        }
    }

    #[inline]
    pub fn most(&self, term: Term) -> i64 {
        !self.least(!term)
    }

    /// Whether `view` may be `value`.
    #[inline]
    pub fn contains(&self, view: View, value: i64) -> bool {
        (self.min(view)..=self.max(view)).contains(&value) && self.skip(view, value).is_none()
    }

    /// How many values `view` has, saturated.
    pub fn size(&self, view: View) -> u64 {
        let (range, links) = (self.min(view)..=self.max(view), &self.links[view.index()]);
        let gaps = links.gaps.iter().filter(|gap| range.contains(&gap.0));
        let removed = links.values.iter().filter(|it| range.contains(&it.0) && self.is_true(!it.1));
        let missing = gaps.map(|gap| gap.1.abs_diff(gap.0)).sum::<u64>() + removed.count() as u64;
        (range.end().abs_diff(*range.start()) - missing).saturating_add(1)
    }

    /// If `value` is known to be missing, a larger one below which all from it on are.
    #[inline]
    pub fn skip(&self, view: View, value: i64) -> Option<i64> {
        let is_removed = self.value_literal(view, value).is_some_and(|lit| self.is_true(!lit));
        if is_removed { Some(value + 1) } else { self.end_of_gap(view, value) }
    }

    /// The value after the hole of the initial domain that `value` is in, if it is in one.
    #[inline]
    pub fn end_of_gap(&self, view: View, value: i64) -> Option<i64> {
        let gaps = &self.links[view.index()].gaps;
        let gap = gaps.get(gaps.partition_point(|gap| gap.1 <= value))?;
        (gap.0 <= value).then_some(gap.1)
    }

    /// The last value of `view` before the first hole above `value`, which it has.
    pub fn end_of_run(&self, view: View, value: i64) -> i64 {
        let Links { gaps, values, .. } = &self.links[view.index()];
        let gap = gaps.get(gaps.partition_point(|gap| gap.0 <= value));
        let end = gap.map_or(i64::MAX, |gap| gap.0 - 1).min(self.max(view));
        let above = values[values.partition_point(|entry| entry.0 <= value)..].iter();
        let removed = above.take_while(|entry| entry.0 <= end).find(|entry| self.is_true(!entry.1));
        removed.map_or(end, |entry| entry.0 - 1)
    }

    /// The event from which a true `fact` has held.
    #[inline]
    pub fn position(&self, fact: Fact) -> usize {
        match fact {
            Fact::Lit(lit) => self.positions[lit.var()] as usize,
            Fact::AtLeast(view, bound) if bound <= self.root_min(view) => 0,
            Fact::AtLeast(view, bound) => {
                let mut raise = &self.raises[self.latest[view.index()] as usize];
                while raise.from >= bound {
                    let far = self.raises.get(raise.far as usize).filter(|far| far.to >= bound);
                    raise = far.unwrap_or_else(|| &self.raises[raise.previous as usize]);
                }
                raise.position as usize
            }
        }
    }

    /// Whether `lit` was true before the event at `position`.
    #[inline]
    pub fn was_true(&self, lit: Lit, position: usize) -> bool {
        self.is_true(lit) && (self.positions[lit.var()] as usize) < position
    }

    /// The lower bound of `view` before the event at `position`.
    #[inline]
    pub fn min_before(&self, view: View, position: usize) -> i64 {
        let (mut min, mut at) = (self.min(view), self.latest[view.index()]);
        while let Some(raise) = self.raises.get(at as usize)
            && raise.position as usize >= position
        {
            let far = self.raises.get(raise.far as usize);
            let is_far_late = far.is_some_and(|far| far.position as usize >= position);
            (min, at) = (raise.from, if is_far_late { raise.far } else { raise.previous });
        }
        min
    }

    pub fn least_before(&self, term: Term, position: usize) -> i64 {
        match term {
            Term::Flag { lit, low, high } => {
                if self.was_true(lit, position) {
                    high
                } else {
                    low
                }
            }
            Term::Integer(view) => self.min_before(view, position),
        }
    }

    /// The least value of `term` before any decision.
    pub fn root_least(&self, term: Term) -> i64 {
        self.least_before(term, self.marks.first().map_or(usize::MAX, |mark| mark.events))
    }

    /// Why `view` last rose.
    pub fn latest_cause(&self, view: View) -> Option<Cause> {
        let raise = self.raises.get(self.latest[view.index()] as usize)?;
        Some(self.events[raise.position as usize].cause)
    }

    /// All that the event at `position` made true.
    #[inline]
    pub fn fact_at(&self, position: usize) -> Fact {
        match self.events[position].subject {
            Subject::Lit(lit) => Fact::Lit(lit),
            Subject::Raise(at) => {
                let Raise { view, to, .. } = self.raises[at as usize];
                Fact::AtLeast(view, to)
            }
        }
    }
}
