//! The regions that a solver finds: each of one size, in one piece, and with no value twice.

use arcwise_constraints::filters::{Districts, Graph};
use arcwise_constraints::{Connected, Operand};
use arcwise_core::{AllDifferent, Clause, Constraint, Literal, NoRewrite, Rewriter, Table, Var};
use std::collections::BTreeSet;

/// The scope is the cells, and then the label of each.
pub(crate) struct FoundRegions {
    scope: Vec<Var>,
    /// The pairs of cells that share a side.
    sides: Vec<(usize, usize)>,
    /// For each label from 1, the rule on its cells.
    regions: Vec<Connected>,
    largest: i64,
}

impl FoundRegions {
    /// `size` divides the number of cells, whose values are from 1 to `largest`. The labels ascend.
    pub(crate) fn new(
        [cells, labels]: [&[Var]; 2],
        sides: Vec<(usize, usize)>,
        size: usize,
        largest: i64,
    ) -> Self {
        let region = |label: usize| {
            let members = labels.iter().map(|var| var.equals(label as i64));
            Connected::new(members, sides.iter().copied()).of_size(size)
        };
        let regions = (1..=cells.len() / size).map(region).collect();
        Self { scope: [cells, labels].concat(), sides, regions, largest }
    }

    /// One variable for each cell says both its value and its label, and those all differ.
    fn rewrite_by_labels(&self, rewriter: &mut Rewriter) {
        let (cells, labels) = self.scope.split_at(self.scope.len() / 2);
        let (values, last) = (self.largest, self.regions.len() as i64 * self.largest - 1);
        let rows = (0..=last).map(|pair| [pair % values + 1, pair / values + 1, pair]);
        let pairs: Vec<_> = cells.iter().map(|_| rewriter.variable(0..=last)).collect();
        for ((&cell, &label), &pair) in cells.iter().zip(labels).zip(&pairs) {
            rewriter.add(Table::new([cell, label, pair], rows.clone()));
        }
        rewriter.add(AllDifferent::new(pairs));
        self.regions.iter().for_each(|region| rewriter.add(region.clone()));
    }
}

impl Constraint for FoundRegions {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let labels = &values[values.len() / 2..];
        self.is_possible(&values.iter().copied().map(Some).collect::<Vec<_>>())
            && self.regions.iter().all(|region| region.is_satisfied(labels))
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        let ((values, labels), mut seen) = (values.split_at(values.len() / 2), BTreeSet::new());
        let mut pairs = values.iter().zip(labels).filter_map(|(value, label)| value.zip(*label));
        pairs.all(|pair| seen.insert(pair))
            && self.regions.iter().all(|region| region.is_possible(labels))
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let (cells, labels) = self.scope.split_at(self.scope.len() / 2);
        let flag = |&(a, b): &(usize, usize)| rewriter.equality_flag(labels[a], labels[b]);
        let flags: Vec<_> = self.sides.iter().map(flag).collect();
        let graph = Graph::new(cells.len(), self.sides.iter().copied()).ok_or(NoRewrite)?;
        let size = cells.len() / self.regions.len();
        let districts = Districts::new(graph.into(), [cells, &flags], size, self.largest);
        if !rewriter.would_propagate(&districts) {
            self.rewrite_by_labels(rewriter);
            return Ok(());
        }
        rewriter.add(districts);
        // There are as many districts as labels, so each then has its own.
        for label in 1..=self.regions.len() as i64 {
            rewriter.add(Clause::new(labels.iter().map(|&var| Literal::equals(var, label))));
        }
        Ok(())
    }
}
