//! What an expression stands for. Unlike a [`Value`], it may mention `infinity`.

use crate::draft::{Draft, Value};
use crate::error::Cause;
use arcwise_core::{Domain, Var};
use std::sync::Arc;

/// An integer or an infinity, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bound {
    Below,
    At(i64),
    Above,
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    Finite(Value),
    /// Never `Bound::At`.
    Infinity(Bound),
    InfiniteSet(Arc<InfiniteSet>),
    /// An array that holds sets or infinities.
    List(Arc<[Term]>),
}

/// The integers up to `below`, those of `between`, and those from `above` on.
#[derive(Debug)]
pub(super) struct InfiniteSet {
    pub(super) below: Option<i64>,
    pub(super) between: Domain,
    pub(super) above: Option<i64>,
}

impl InfiniteSet {
    /// Its part within 64 bits.
    fn cut(&self) -> Domain {
        let ends = [self.below.map(|end| i64::MIN..=end), self.above.map(|end| end..=i64::MAX)];
        Domain::from_ranges(self.between.ranges().chain(ends.into_iter().flatten()))
    }
}

impl Term {
    pub(super) fn integer(integer: impl Into<i64>) -> Self {
        Self::Finite(Value::Integer(integer.into()))
    }

    pub(super) fn booleans() -> Self {
        Self::set(&[[Bound::At(0), Bound::At(1)]])
    }

    /// The union of `ranges`.
    pub(super) fn set(ranges: &[[Bound; 2]]) -> Self {
        let (mut below, mut between, mut above) = (None, Vec::new(), None);
        let mut reach_up = |low: i64| above = Some(above.map_or(low, |other| low.min(other)));
        for range in ranges {
            match *range {
                [Bound::At(low), Bound::At(high)] => between.push(low..=high),
                [Bound::Below, Bound::At(high)] => below = below.max(Some(high)),
                [Bound::At(low), Bound::Above] => reach_up(low),
                [Bound::Below, Bound::Above] => {
                    below = below.max(Some(0));
                    reach_up(0);
                }
                [Bound::Above, _] | [_, Bound::Below] => {}
            }
        }
        let between = Domain::from_ranges(between);
        match (below, above) {
            (None, None) => Self::Finite(Value::Set(Arc::new(between))),
            _ => Self::InfiniteSet(Arc::new(InfiniteSet { below, between, above })),
        }
    }

    /// An array of constants for as long as it can be, so that a large table makes no variables.
    pub(super) fn array(
        mut entries: impl Iterator<Item = Result<Self, Cause>>,
        draft: &mut Draft,
    ) -> Result<Self, Cause> {
        let mut integers = Vec::new();
        let mut variables: Vec<Var> = Vec::new();
        while let Some(entry) = entries.next() {
            match entry? {
                Self::Finite(Value::Integer(integer)) if variables.is_empty() => {
                    integers.push(integer);
                }
                Self::Finite(scalar @ (Value::Integer(_) | Value::Variable(_))) => {
                    variables.extend(integers.drain(..).map(|integer| draft.constant(integer)));
                    variables.push(draft.variable_of(&scalar)?);
                }
                other => {
                    let variables = variables.into_iter().map(Value::Variable);
                    let start = integers.into_iter().map(Value::Integer).chain(variables);
                    let all = start.map(Self::Finite).chain([other]).map(Ok).chain(entries);
                    return Self::list(all.collect::<Result<_, _>>()?);
                }
            }
        }
        Ok(Self::Finite(if variables.is_empty() {
            Value::Integers(integers.into())
        } else {
            Value::Variables(variables.into())
        }))
    }

    fn list(entries: Arc<[Self]>) -> Result<Self, Cause> {
        let is_scalar = |entry: &Self| entry.length().is_none() && !entry.is_set();
        if entries.iter().all(Self::is_set) || entries.iter().all(is_scalar) {
            Ok(Self::List(entries))
        } else {
            Err(Cause::Expected("an array of integers, of Booleans or of sets"))
        }
    }

    pub(super) fn is_set(&self) -> bool {
        matches!(self, Self::Finite(Value::Set(_)) | Self::InfiniteSet(_))
    }

    /// `None` unless it is an array.
    pub(super) fn length(&self) -> Option<usize> {
        match self {
            Self::Finite(Value::Integers(entries)) => Some(entries.len()),
            Self::Finite(Value::Variables(entries)) => Some(entries.len()),
            Self::List(entries) => Some(entries.len()),
            _ => None,
        }
    }

    /// The entry of an array at `index`, from 1.
    pub(super) fn entry(&self, index: i64) -> Result<Self, Cause> {
        let length = self.length().ok_or(Cause::Expected("an array before `[`"))?;
        let at = usize::try_from(index).ok().and_then(|index| index.checked_sub(1));
        let entry = at.and_then(|at| match self {
            Self::Finite(Value::Integers(entries)) => entries.get(at).copied().map(Self::integer),
            Self::Finite(Value::Variables(entries)) => {
                entries.get(at).copied().map(Value::Variable).map(Self::Finite)
            }
            Self::List(entries) => entries.get(at).cloned(),
            _ => None,
        });
        entry.ok_or(Cause::Index { index, length })
    }

    pub(super) fn bound(&self) -> Result<Bound, Cause> {
        match self {
            Self::Infinity(bound) => Ok(*bound),
            _ => self.clone().into_value()?.integer().map(Bound::At),
        }
    }

    /// An infinite set is cut to 64 bits.
    pub(super) fn into_value(self) -> Result<Value, Cause> {
        match self {
            Self::Finite(value) => Ok(value),
            Self::InfiniteSet(set) => Ok(Value::Set(Arc::new(set.cut()))),
            Self::List(entries) if entries.iter().all(Self::is_set) => Ok(Value::Sets),
            Self::Infinity(_) | Self::List(_) => Err(Cause::Infinity),
        }
    }
}
