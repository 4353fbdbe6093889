//! Items with weights, put into bins.

use super::global::{Arguments, Global, Numbering, constraint};
use crate::rewriting::{flag_of, in_time};
use arcwise_core::syntax::describe_list;
use arcwise_core::{Expr, Linear, Literal, NoRewrite, Relation, Rewriter, Var};

/// Each item is in one of some bins, and the load of a bin is the sum of its items' weights.
#[derive(Clone)]
pub struct BinPacking {
    /// The bin of each item, then what each bin's load is compared with.
    arguments: Arguments,
    weights: Vec<i64>,
    relation: Relation,
    bins: Numbering,
}

impl BinPacking {
    /// No load exceeds its bin's capacity. `items` pairs the bin of each item with its weight. There
    /// is a bin for each of `capacities`, numbered from 0.
    pub fn new(
        items: impl IntoIterator<Item = (impl Into<Expr>, i64)>,
        capacities: impl IntoIterator<Item = impl Into<Expr>>,
    ) -> Self {
        let (bins, weights): (Vec<_>, _) = items.into_iter().unzip();
        let arguments = Arguments::joined(bins, capacities).0;
        Self { arguments, weights, relation: Relation::AtMost, bins: Numbering::default() }
    }

    /// As [`new`](Self::new), but the load of each bin equals its entry of `loads`.
    pub fn with_loads(
        items: impl IntoIterator<Item = (impl Into<Expr>, i64)>,
        loads: impl IntoIterator<Item = impl Into<Expr>>,
    ) -> Self {
        Self { relation: Relation::Equal, ..Self::new(items, loads) }
    }

    /// Numbers the bins from `first`.
    pub fn starting_at(self, first: i64) -> Self {
        Self { bins: Numbering { first }, ..self }
    }

    /// The sum of the weights that `keep` accepts, if it fits.
    fn total(&self, keep: fn(i64) -> bool) -> Result<i64, NoRewrite> {
        let weights = self.weights.iter().filter(|&&weight| keep(weight));
        weights.map(|&it| i128::from(it)).sum::<i128>().try_into().map_err(|_| NoRewrite)
    }
}

impl Global for BinPacking {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        let (items, limits) = values.split_at(self.weights.len());
        let (mut loads, mut least, mut most) = (vec![0; limits.len()], 0, 0);
        for (bin, weight) in items.iter().zip(self.weights.iter().map(|&it| i128::from(it))) {
            match bin.map(|bin| self.bins.place(bin, limits.len())) {
                Some(Some(bin)) => loads[bin] += weight,
                Some(None) => return false,
                None => (least, most) = (least + weight.min(0), most + weight.max(0)),
            }
        }
        loads.into_iter().zip(limits).all(|(load, limit)| {
            limit.map(i128::from).is_none_or(|limit| {
                load + least <= limit && (self.relation == Relation::AtMost || limit <= load + most)
            })
        })
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let (items, limits) = variables.split_at(self.weights.len());
        self.bins.confine(rewriter, items, limits.len());
        let (lightest, heaviest) = (self.total(|it| it < 0)?, self.total(|it| it > 0)?);
        let mut loads = Vec::new();
        for (bin, &limit) in limits.iter().enumerate() {
            let mut load = limit;
            if self.relation == Relation::AtMost {
                let capacity = rewriter.domain(limit).max().unwrap_or(0);
                load = rewriter.variable(lightest..=heaviest.min(capacity));
                rewriter.add(Linear::new([(1, load), (-1, limit)], Relation::AtMost, 0));
            }
            let (bin, mut terms) = (self.bins.number(bin), vec![(-1, load)]);
            for (&item, &weight) in items.iter().zip(&self.weights) {
                if rewriter.domain(item).contains(bin) {
                    terms.push((weight, flag_of(rewriter, Literal::equals(item, bin))));
                }
            }
            rewriter.add(Linear::new(terms, Relation::Equal, 0));
            loads.push(load);
            in_time(rewriter)?;
        }
        // Room wasted in one bin must be found in the others.
        rewriter.add(Linear::sum(loads, Relation::Equal, lightest + heaviest));
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        let (items, limits) = texts.split_at(self.weights.len());
        let items =
            items.iter().zip(&self.weights).map(|(bin, weight)| format!("({bin}, {weight})"));
        let relation = if self.relation == Relation::Equal { "==" } else { "<=" };
        let (items, limits) = (describe_list(items), describe_list(limits));
        format!("{items} {relation} {limits}{}", self.bins.summary())
    }

    fn flaw(&self) -> Option<String> {
        self.bins.flaw(self.arguments.len())
    }
}

constraint!(BinPacking);
