//! Which cells share a region that is to be found.

use super::clone::{CLONE, SAME_VALUES};
use super::counting::COUNT_DISTINCT;
use super::extra_region::EXTRA_REGION;
use super::found_regions::{REGION_ARROW, REGION_COUNT, arms, counted, counter};
use crate::{Cell, Rule, Rules};
use arcwise_constraints::{Condition, Operand, all_of, any_of, sum};
use arcwise_core::{Expr, Var};
use std::collections::BTreeMap;

/// A rule on more regions than these has too many pairs for all of them to be restated.
const MOST_CELLS_TO_PAIR: usize = 12;

/// Makes one condition for each two cells that are asked about: that they share a region.
pub(super) struct SameRegion<'a> {
    rules: &'a Rules,
    known: BTreeMap<[Cell; 2], Condition>,
}

impl<'a> SameRegion<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        Self { rules, known: BTreeMap::new() }
    }

    /// `flag` is 1 if the two cells share a region, and 0 if not.
    pub(super) fn adopt(&mut self, [a, b]: [Cell; 2], flag: Var) {
        self.known.insert([a.min(b), a.max(b)], flag.equals(1));
    }

    fn value(&self, cell: Cell) -> Expr {
        self.rules.var(cell) + self.rules.shape().number(0)
    }

    fn holds_of(&mut self, a: Cell, b: Cell) -> Condition {
        let [first, second] = [a, b].map(|cell| self.rules.var(cell.region()));
        self.known.entry([a.min(b), a.max(b)]).or_insert_with(|| first.equals(second)).clone()
    }

    pub(super) fn clue(&mut self, rule: &Rule) -> Condition {
        let (shape, mut others) = (self.rules.shape(), Vec::new());
        if rule.name == REGION_COUNT.name() {
            let cells = counted(rule, shape);
            others.extend(cells[1..].iter().map(|&cell| self.holds_of(cells[0], cell)));
        }
        for arm in arms(rule, shape).iter().filter(|_| rule.name == REGION_ARROW.name()) {
            let mut so_far = None;
            for &[a, b] in arm.array_windows() {
                let step = self.holds_of(a, b);
                so_far = Some(so_far.map_or(step.clone(), |before| all_of([before, step])));
                others.extend(so_far.clone());
            }
        }
        (sum(others) + 1).equals(self.value(counter(rule)) + rule.number("offset"))
    }

    /// What a general rule on the numbers of regions says of pairs of cells.
    fn restate(&mut self, rule: &Rule) -> Option<Condition> {
        let owners = |cells: &[Cell]| -> Option<Vec<_>> {
            cells.iter().map(|cell| cell.region_owner()).collect()
        };
        if [REGION_ARROW.name(), REGION_COUNT.name()].contains(&rule.name) {
            Some(self.clue(rule))
        } else if rule.name == COUNT_DISTINCT.name() {
            let cells = owners(&rule.cells()[1..]).filter(|it| it.len() <= MOST_CELLS_TO_PAIR)?;
            let is_first =
                |at: usize| !any_of(cells[..at].iter().map(|&it| self.holds_of(it, cells[at])));
            Some(sum((0..cells.len()).map(is_first)).equals(self.value(rule.cells()[0])))
        } else if rule.name == EXTRA_REGION.name() {
            let cells = owners(rule.cells())?;
            Some(!any_of(pairs(&cells).map(|[a, b]| self.holds_of(a, b))))
        } else if rule.name == CLONE.name()
            || rule.name == SAME_VALUES.name() && rule.sets()[0].len() == 1
        {
            let firsts = owners(&rule.sets().iter().map(|set| set[0]).collect::<Vec<_>>())?;
            Some(all_of(pairs(&firsts).map(|[a, b]| self.holds_of(a, b))))
        } else {
            None
        }
    }

    /// All the clues at once, with what follows for the cells that they speak of. None of it waits
    /// for a region's number, so what is learnt from it holds for every numbering.
    pub(super) fn implied(mut self) -> Condition {
        let (rules, shape) = (self.rules, self.rules.shape());
        let mut parts: Vec<_> = rules.in_force().filter_map(|rule| self.restate(rule)).collect();
        for cell in shape.cells() {
            parts.push(any_of(shape.neighbours(cell).map(|next| self.holds_of(cell, next))));
        }
        // The diagonals close the triangles over which sharing a region carries.
        shape.pairs(&[(1, 1), (1, -1)]).for_each(|[a, b]| _ = self.holds_of(a, b));
        for (&[a, b], first) in &self.known {
            if a.row != b.row && a.column != b.column || a != b && !shape.has_lines() {
                parts
                    .push(first.clone().implies(self.rules.var(a).differs_from(self.rules.var(b))));
            }
            let from_b = self.known.range([b, b]..).take_while(|entry| entry.0[0] == b);
            for (&[_, c], second) in from_b {
                let Some(third) = self.known.get(&[a, c]) else { continue };
                for [p, q, r] in
                    [[first, second, third], [second, third, first], [third, first, second]]
                {
                    parts.push(any_of([!p.clone(), !q.clone(), r.clone()]));
                }
            }
        }
        all_of(parts)
    }
}

/// Each two different `cells` or, if there are many, each two that touch.
fn pairs(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    let touch = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1;
    let all =
        (0..cells.len()).flat_map(move |at| cells[..at].iter().map(move |&it| [cells[at], it]));
    all.filter(move |&[a, b]| a != b && (cells.len() <= MOST_CELLS_TO_PAIR || touch(a, b)))
}
