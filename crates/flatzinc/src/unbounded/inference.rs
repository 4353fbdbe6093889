//! Finds bounds that hold over all the integers, not only over those of 64 bits.

use crate::rule::{Guard, Kind, Rule};
use arcwise_constraints::filters::Extreme;
use arcwise_constraints::interval::{Interval, narrow_sum};
use arcwise_core::{Conflict, Var};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A bound that keeps creeping, as under `x < y` and `y < x`, is followed only this many times.
const MOST_CHANGES: u8 = 16;

/// Some rules, over their own numbering of their variables.
pub(super) struct Inference {
    /// The outside name of each variable.
    pub(super) variables: Vec<Var>,
    rules: Vec<Rule>,
    /// The rules that read each variable.
    readers: Vec<Vec<usize>>,
}

impl Inference {
    /// The variables `first` are numbered before the others.
    pub(super) fn new<'a>(first: &[Var], rules: impl Iterator<Item = &'a Rule>) -> Self {
        let mut variables = first.to_vec();
        let mut numbers: FxHashMap<_, _> = first.iter().copied().zip(0..).collect();
        let mut rules: Vec<Rule> = rules.cloned().collect();
        for rule in &mut rules {
            rule.rename(|var| {
                Var::new(*numbers.entry(var).or_insert_with(|| {
                    variables.push(var);
                    variables.len() - 1
                }))
            });
        }
        let mut readers = vec![Vec::new(); variables.len()];
        for (index, rule) in rules.iter().enumerate() {
            rule.variables().for_each(|var| readers[var.index()].push(index));
        }
        Self { variables, rules, readers }
    }

    /// Narrows `bounds`, one for each variable, or finds that they hold no solution.
    pub(super) fn run(&self, bounds: &mut [Interval]) -> Result<(), Conflict> {
        if bounds.iter().any(|each| each.is_empty()) {
            return Err(Conflict);
        }
        let mut queue: VecDeque<_> = (0..self.rules.len()).collect();
        let mut is_queued = vec![true; self.rules.len()];
        let mut changes = vec![0_u8; bounds.len()];
        let mut narrowed = Vec::new();
        while let Some(index) = queue.pop_front() {
            is_queued[index] = false;
            let rule = &self.rules[index];
            let control = rule.guard.literal().map(|literal| {
                bounds[literal.var().index()].value().map(|value| literal.holds(value as i64))
            });
            let holds = match (control, rule.guard) {
                (None | Some(Some(true)), _) => true,
                (Some(Some(false)), Guard::Iff(_)) => false,
                _ => continue,
            };
            narrowed.clear();
            narrowed.extend(rule.scope.iter().map(|var| bounds[var.index()]));
            narrow(&rule.kind, holds, &mut narrowed);
            for (var, &to) in rule.scope.iter().map(|var| var.index()).zip(&narrowed) {
                let to = bounds[var].meet(to);
                if to.is_empty() {
                    return Err(Conflict);
                }
                if std::mem::replace(&mut bounds[var], to) != to && changes[var] < MOST_CHANGES {
                    changes[var] += 1;
                    let readers = self.readers[var].iter();
                    queue.extend(
                        readers.filter(|&&at| !std::mem::replace(&mut is_queued[at], true)),
                    );
                }
            }
        }
        Ok(())
    }
}

/// Replaces the `bounds` of a rule's scope with others that follow if it `holds`, or if it does not.
fn narrow(kind: &Kind, holds: bool, bounds: &mut [Interval]) {
    match (kind, bounds) {
        (Kind::Sum(sum), bounds) => {
            let (relation, constant) =
                if holds { (sum.relation, sum.constant.into()) } else { sum.opposite() };
            narrow_sum(&sum.coefficients, relation, constant, bounds);
        }
        (Kind::Member(set), [member]) if holds => *member = Interval::of_domain(set),
        (Kind::Arithmetic(operation), [a, b, result]) => {
            [*a, *b, *result] = operation.narrow([*a, *b, *result]);
        }
        (Kind::Extremum(extreme), [result, array @ ..]) => {
            let orient =
                |it: Interval| if *extreme == Extreme::Largest { it } else { it.negated() };
            let largest = array
                .iter()
                .map(|&entry| orient(entry))
                .reduce(|a, b| Interval { low: a.low.max(b.low), high: a.high.max(b.high) });
            array.fill(orient(Interval::at_most(orient(*result).high)));
            *result = largest.map_or(Interval::EMPTY, orient);
        }
        (Kind::Element, [index, result, array @ ..]) => {
            let picked = &mut array[index.low as usize - 1..index.high as usize];
            let reached = picked.iter().copied().fold(Interval::EMPTY, Interval::hull);
            if let [entry] = picked {
                *entry = *result;
            }
            *result = reached;
        }
        _ => {}
    }
}
