//! All-different by bounds, for what the groups of value literals cannot see.

use super::{Context, Propagator};
use crate::fact::{Fact, Lit, Term};
use arcwise_core::Conflict;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// Hall intervals: if some entries fill an interval, the others start after it. With every entry
/// complemented, they end before it.
pub(crate) struct Distinct {
    /// Each term, with what is added to it.
    pub entries: Vec<(Term, i128)>,
}

#[derive(Clone, Copy)]
struct Span {
    low: i128,
    high: i128,
    entry: usize,
}

impl Distinct {
    /// The fact that the entry, with its offset, is at least `low`. Beyond 64 bits it is a constant.
    fn at_least(&self, entry: usize, low: i128) -> Fact {
        let (term, offset) = self.entries[entry];
        i64::try_from(low - offset)
            .map_or(Fact::Lit(Lit::constant(low < offset)), |it| term.at_least(it))
    }

    /// The shortest end of the Hall interval `low..=high` that holds `value` and is full too: its
    /// start, and that the entries of `spans` which fill it lie there.
    fn fillers(&self, spans: &[Span], (low, high): (i128, i128), value: i128) -> (i128, Vec<Fact>) {
        let mut inside: Vec<_> =
            spans.iter().filter(|it| it.low >= low && it.high <= high).collect();
        inside.sort_unstable_by_key(|span| (Reverse(span.low), span.entry));
        let is_full =
            |(count, span): &(i128, &&Span)| span.low <= value && *count > high - span.low;
        let low = (1..).zip(&inside).find(is_full).map_or(low, |it| it.1.low);
        let inside = inside.iter().take_while(|span| span.low >= low);
        let ends = |it: &&Span| [self.at_least(it.entry, low), !self.at_least(it.entry, high + 1)];
        (low, inside.flat_map(ends).collect())
    }
}

impl Propagator for Distinct {
    fn propagate(&self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let trail = &mut *context.trail;
        let span = |(entry, &(term, offset)): (usize, &(Term, i128))| {
            let [low, high] =
                [trail.least(term), trail.most(term)].map(|end| i128::from(end) + offset);
            Span { low, high, entry }
        };
        let mut spans: Vec<_> = self.entries.iter().enumerate().map(span).collect();
        spans.sort_unstable_by_key(|span| (span.high, span.entry));
        // By earliest deadline, each entry takes its least free value. These are the runs of taken
        // values, ascending; one that ends where an entry does is a Hall interval.
        let mut runs: Vec<(i128, i128)> = Vec::new();
        let mut halls: Vec<(i128, i128)> = Vec::new();
        let mut reasons = FxHashMap::default();
        for (count, span) in spans.iter().enumerate() {
            let hall = halls.get(halls.partition_point(|hall| hall.1 < span.low));
            if let Some(&(low, high)) = hall.filter(|hall| hall.0 <= span.low) {
                let (low, premises) = (reasons.entry((span.low, high)))
                    .or_insert_with(|| self.fillers(&spans[..count], (low, high), span.low));
                let own = self.at_least(span.entry, *low);
                let cause = trail.store(premises.iter().copied().chain([own]));
                trail.enforce(self.at_least(span.entry, high + 1), cause)?;
            }
            let mut at = runs.partition_point(|run| run.1 + 1 < span.low);
            match runs.get_mut(at).filter(|run| run.0 <= span.low) {
                Some(run) => run.1 += 1,
                None => runs.insert(at, (span.low, span.low)),
            }
            if runs.get(at + 1).is_some_and(|next| next.0 == runs[at].1 + 1) {
                runs[at].1 = runs.remove(at + 1).1;
            }
            at = runs.len() - 1;
            if runs[at].1 == span.high {
                halls.truncate(halls.partition_point(|hall| hall.0 < runs[at].0));
                halls.push(runs[at]);
            }
        }
        Ok(())
    }
}
