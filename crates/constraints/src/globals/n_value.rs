//! The number of distinct values.

use super::global::{Arguments, Global, constraint};
use crate::rewriting::{any, confine, flag_of, in_time, reify};
use arcwise_core::syntax::describe_list;
use arcwise_core::{Domain, Expr, Linear, Literal, NoRewrite, Relation, Rewriter, Var};
use std::collections::BTreeSet;

/// Values are counted one by one unless there are this many times more of them than entries.
const MOST_VALUES_AN_ENTRY: u64 = 16;

/// Some entries have a certain number of distinct values.
#[derive(Clone)]
pub struct NValue {
    /// The count, then the entries.
    arguments: Arguments,
}

impl NValue {
    /// Exactly `count` different values occur among `entries`.
    pub fn new(entries: impl IntoIterator<Item = impl Into<Expr>>, count: impl Into<Expr>) -> Self {
        Self { arguments: Arguments::joined([count], entries).0 }
    }
}

impl Global for NValue {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        let entries = &values[1..];
        let seen = entries.iter().flatten().collect::<BTreeSet<_>>().len() as i64;
        let open = entries.iter().filter(|entry| entry.is_none()).count() as i64;
        values[0].is_none_or(|count| (seen..=seen + open).contains(&count))
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let (count, entries) = (variables[0], &variables[1..]);
        let values =
            Domain::from_ranges(entries.iter().flat_map(|&it| rewriter.domain(it).ranges()));
        let mut counted = Vec::new();
        if values.size() <= MOST_VALUES_AN_ENTRY * entries.len() as u64 {
            for value in values.iter() {
                let takers = entries.iter().filter(|&&it| rewriter.domain(it).contains(value));
                let takers: Vec<_> = takers.map(|&entry| Literal::equals(entry, value)).collect();
                counted.push(any(rewriter, &takers));
                in_time(rewriter)?;
            }
        } else {
            // An entry counts if no earlier one equals it.
            for (at, &entry) in entries.iter().enumerate() {
                let equals =
                    |&it: &Var| reify(rewriter, &[(1, it), (-1, entry)], Relation::Equal, 0);
                let twins: Vec<_> = entries[..at].iter().map(equals).collect();
                counted.push(!any(rewriter, &twins));
                in_time(rewriter)?;
            }
        }
        let terms: Vec<_> = counted.into_iter().map(|it| (1, flag_of(rewriter, it))).collect();
        rewriter.add(Linear::new(terms.into_iter().chain([(-1, count)]), Relation::Equal, 0));
        confine(rewriter, count, (!entries.is_empty()).into(), entries.len() as i64);
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        format!("{}: {}", describe_list(&texts[1..]), texts[0])
    }
}

constraint!(NValue);
