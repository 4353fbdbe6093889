//! How often values occur.

use super::global::{Arguments, Global, constraint};
use crate::expression::{Operand, sum};
use crate::filters::Occurrences;
use crate::rewriting::in_time;
use arcwise_core::syntax::describe_list;
use arcwise_core::{Domain, Expr, Linear, NoRewrite, Relation, Rewriter, Var};
use std::collections::BTreeMap;

/// The counts that `value` may yet have among `entries`.
fn possible_counts(entries: &[Option<i64>], value: i64) -> Domain {
    let count = |wanted| entries.iter().filter(|&&entry| entry == wanted).count() as i64;
    (count(Some(value))..=count(Some(value)) + count(None)).into()
}

/// A value occurs a certain number of times.
#[derive(Clone)]
pub struct Count {
    /// The entries, the value, then the count.
    arguments: Arguments,
}

impl Count {
    /// Exactly `count` of `entries` equal `value`.
    pub fn new(
        entries: impl IntoIterator<Item = impl Into<Expr>>,
        value: impl Into<Expr>,
        count: impl Into<Expr>,
    ) -> Self {
        Self { arguments: Arguments::joined(entries, [value.into(), count.into()]).0 }
    }

    fn parts<T>(arguments: &[T]) -> (&[T], &T, &T) {
        let (entries, rest) = arguments.split_at(arguments.len() - 2);
        (entries, &rest[0], &rest[1])
    }
}

impl Global for Count {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        let (entries, &value, &count) = Self::parts(values);
        value
            .zip(count)
            .is_none_or(|(value, count)| possible_counts(entries, value).contains(count))
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let (entries, &value, &count) = Self::parts(variables);
        let values = rewriter.domain(value);
        match values.min().filter(|_| values.size() == 1) {
            Some(value) => rewriter.add(Occurrences::new(entries, value, count)),
            None => rewriter.add(sum(entries.iter().map(|it| it.equals(value))).equals(count)),
        }
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        let (entries, value, count) = Self::parts(texts);
        format!("{} has {value}: {count}", describe_list(entries))
    }
}

/// Each of some values occurs a certain number of times.
///
/// Values that are not listed may occur freely. One that is listed twice must meet both counts.
#[derive(Clone)]
pub struct GlobalCardinality {
    /// The entries, then the counts unless there are `ranges`.
    arguments: Arguments,
    length: usize,
    values: Vec<i64>,
    ranges: Option<Vec<Domain>>,
}

impl GlobalCardinality {
    /// `counts` pairs each value with how many of `entries` equal it.
    pub fn new(
        entries: impl IntoIterator<Item = impl Into<Expr>>,
        counts: impl IntoIterator<Item = (i64, impl Into<Expr>)>,
    ) -> Self {
        let (values, counts): (_, Vec<_>) = counts.into_iter().unzip();
        let (arguments, length) = Arguments::joined(entries, counts);
        Self { arguments, length, values, ranges: None }
    }

    /// `counts` pairs each value with the counts that it may have, such as `2..=3`.
    pub fn within(
        entries: impl IntoIterator<Item = impl Into<Expr>>,
        counts: impl IntoIterator<Item = (i64, impl Into<Domain>)>,
    ) -> Self {
        let (values, ranges) = counts.into_iter().map(|(value, it)| (value, it.into())).unzip();
        let arguments = Arguments::new(entries);
        Self { length: arguments.len(), arguments, values, ranges: Some(ranges) }
    }
}

impl Global for GlobalCardinality {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        let (entries, counts) = values.split_at(self.length);
        self.values.iter().enumerate().all(|(at, &value)| {
            let possible = possible_counts(entries, value);
            match &self.ranges {
                Some(ranges) => !possible.intersection(&ranges[at]).is_empty(),
                None => counts[at].is_none_or(|count| possible.contains(count)),
            }
        })
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let (entries, counts) = variables.split_at(self.length);
        let length = self.length as i64;
        let mut count_of = BTreeMap::new();
        for (at, &value) in self.values.iter().enumerate() {
            let count = match &self.ranges {
                Some(ranges) => rewriter.variable(ranges[at].intersection(&(0..=length).into())),
                None => counts[at],
            };
            let candidates =
                entries.iter().copied().filter(|&it| rewriter.domain(it).contains(value));
            rewriter.add(Occurrences::new(&candidates.collect::<Vec<_>>(), value, count));
            count_of.insert(value, count);
            in_time(rewriter)?;
        }
        // No entry counts twice, and each counts once if it has no other value to take.
        let listed: Domain = self.values.iter().copied().collect();
        let is_closed =
            entries.iter().all(|&it| rewriter.domain(it).difference(&listed).is_empty());
        let relation = if is_closed { Relation::Equal } else { Relation::AtMost };
        rewriter.add(Linear::sum(count_of.into_values(), relation, length));
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        let (entries, counts) = texts.split_at(self.length);
        let count = |(at, value): (usize, &i64)| match &self.ranges {
            Some(ranges) => format!("{value}: {}", ranges[at]),
            None => format!("{value}: {}", counts[at]),
        };
        let counts: Vec<_> = self.values.iter().enumerate().map(count).collect();
        format!("{} has {}", describe_list(entries), counts.join(", "))
    }
}

constraint!(Count, GlobalCardinality);
