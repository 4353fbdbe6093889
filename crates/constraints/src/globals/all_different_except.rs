//! All different, but for some values that may repeat.

use super::global::{Arguments, Global, constraint};
use crate::expression::{Operand, if_then_else};
use crate::rewriting::in_time;
use arcwise_core::syntax::describe_list;
use arcwise_core::{AllDifferent, Domain, Expr, NoRewrite, Rewriter, Table, Var};
use std::collections::BTreeSet;

/// An entry with more values than this is tied to its stand-in by bounds, not by a table.
const LONGEST_TABLE: u64 = 4096;

/// No two entries are equal, unless their value is an excepted one.
#[derive(Clone)]
pub struct AllDifferentExcept {
    arguments: Arguments,
    excepted: Domain,
}

impl AllDifferentExcept {
    /// Only the values in `excepted`, often `[0]`, may repeat among `entries`.
    pub fn new(
        entries: impl IntoIterator<Item = impl Into<Expr>>,
        excepted: impl Into<Domain>,
    ) -> Self {
        Self { arguments: Arguments::new(entries), excepted: excepted.into() }
    }

    /// A variable that equals `entry`, except that it is `private` in place of an excepted value.
    fn stand_in(&self, rewriter: &mut Rewriter, entry: Var, private: i64) -> Var {
        let domain = rewriter.domain(entry).clone();
        let ordinary = domain.difference(&self.excepted);
        if ordinary == domain {
            return entry;
        }
        let var =
            rewriter.variable(Domain::from_ranges(ordinary.ranges().chain([private..=private])));
        if domain.size() <= LONGEST_TABLE {
            let row = |value| [value, if ordinary.contains(value) { value } else { private }];
            rewriter.add(Table::new([entry, var], domain.iter().map(row)));
        } else {
            let is_excepted = entry.within(self.excepted.clone());
            rewriter.add(var.equals(if_then_else(is_excepted, private, entry)));
        }
        var
    }
}

impl Global for AllDifferentExcept {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        let mut seen = BTreeSet::new();
        values.iter().flatten().all(|&value| self.excepted.contains(value) || seen.insert(value))
    }

    /// Each entry gets a value of its own for when it is excepted, and then all differ.
    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let taken =
            Domain::from_ranges(variables.iter().flat_map(|&it| rewriter.domain(it).ranges()));
        let taken = taken.difference(&self.excepted);
        let lowest = taken.min().unwrap_or(0);
        // Those next to the values in use come first, to keep the domains narrow.
        let [above, below] = [lowest..=i64::MAX, i64::MIN..=lowest]
            .map(|side| Domain::from(side).difference(&taken));
        let mut private = above.iter().chain(below.iter().rev().filter(|&value| value < lowest));
        let mut stand_ins = Vec::new();
        for &entry in variables {
            stand_ins.push(self.stand_in(rewriter, entry, private.next().ok_or(NoRewrite)?));
            in_time(rewriter)?;
        }
        rewriter.add(AllDifferent::new(stand_ins));
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        format!("{}, {}", describe_list(texts), self.excepted)
    }
}

constraint!(AllDifferentExcept);
