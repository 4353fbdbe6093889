//! The rows of the constraints that speak of a variable's values one by one.

use super::builder::Builder;
use super::sum::Sum;
use crate::relaxation::subtours::{Arc, Circuit};
use arcwise_constraints::filters::Cycle;
use arcwise_core::{Constraint, Domain, Element, Literal, Mdd, Var};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// The most rows of a table, edges of a diagram or entries of an array that get a column each.
const MAX_CASES: usize = 5000;
/// The most pairs of a variable and a value in an all-different that is relaxed for its own sake.
const MAX_PAIRS: u64 = 400;
/// The most values of a variable whose bounds are stated as sets of values.
pub(super) const MAX_VALUES: u64 = 32;

/// The values of variables in each of some cases, of which exactly one holds.
#[derive(Default)]
pub(super) struct Cases(Vec<(Var, Vec<(i64, Sum)>)>);

impl Cases {
    pub fn table<R: AsRef<[i64]>>(
        &mut self,
        builder: &mut Builder,
        scope: &[Var],
        rows: impl Iterator<Item = R>,
    ) {
        let is_live = |row: &R| {
            scope.iter().zip(row.as_ref()).all(|(&var, &value)| builder.domain(var).contains(value))
        };
        let rows: Vec<_> = rows.filter(is_live).take(MAX_CASES + 1).collect();
        if rows.len() > MAX_CASES {
            return;
        }
        let values = |place: usize| rows.iter().map(move |row| row.as_ref()[place]);
        // The values of a column that repeats none can stand for the rows.
        let key = (0..scope.len())
            .find(|&place| values(place).collect::<BTreeSet<_>>().len() == rows.len());
        let cases: Vec<_> = match key {
            Some(key) => values(key).map(|value| builder.equals(scope[key], value)).collect(),
            None => rows.iter().map(|_| builder.hidden()).collect(),
        };
        if key.is_none_or(|key| builder.domain(scope[key]).size() > rows.len() as u64) {
            builder.equal(cases.iter().cloned().sum(), Sum::constant(1));
        }
        for (place, &var) in scope.iter().enumerate().filter(|&(place, _)| Some(place) != key) {
            self.0.push((var, values(place).zip(cases.iter().cloned()).collect()));
        }
    }

    /// One unit flows along the edges.
    pub fn diagram(&mut self, builder: &mut Builder, scope: &[Var], diagram: &Mdd) {
        if diagram.layers().iter().map(|layer| layer.edges().len()).sum::<usize>() > MAX_CASES {
            return;
        }
        let mut inflows = BTreeMap::from([(0, Sum::constant(1))]);
        for (&var, layer) in scope.iter().zip(diagram.layers()) {
            let (mut next, mut cases) = (BTreeMap::<_, Sum>::new(), Vec::new());
            for edge in layer
                .edges()
                .iter()
                .filter(|edge| builder.domain(var).contains(edge.value))
                .collect::<Vec<_>>()
            {
                let Some(inflow) = inflows.get_mut(&edge.from) else { continue };
                let flow = builder.hidden();
                *inflow = std::mem::take(inflow) - flow.clone();
                next.entry(edge.to).or_default().terms.extend(&flow.terms);
                cases.push((edge.value, flow));
            }
            for balance in std::mem::replace(&mut inflows, next).into_values() {
                builder.equal(balance, Sum::default());
            }
            self.0.push((var, cases));
        }
    }

    pub fn element(&mut self, builder: &mut Builder, element: &Element) {
        let (index, result) = (element.index(), element.result());
        if builder.domain(index).size() > MAX_CASES as u64 {
            return;
        }
        let entry = |value| Some((value, element.array()[element.position(value)?]));
        let entries: Vec<_> = builder.domain(index).iter().filter_map(entry).collect();
        if entries.iter().all(|&(_, var)| builder.domain(var).size() == 1) {
            let rows: Vec<_> =
                entries.iter().map(|&(value, var)| [value, builder.bounds(var).0 as i64]).collect();
            return self.table(builder, &[index, result], rows.into_iter());
        }
        let (result, mut least, mut most) = (builder.var(result), Sum::default(), Sum::default());
        for (value, var) in entries {
            let (is_chosen, entry, (low, high)) =
                (builder.equals(index, value), builder.var(var), builder.bounds(var));
            (least, most) = (least + is_chosen.clone() * low, most + is_chosen.clone() * high);
            if low < high {
                builder.at_most_if(is_chosen.clone(), entry.clone(), result.clone());
                builder.at_most_if(is_chosen, result.clone(), entry);
            }
        }
        builder.at_most(least, result.clone());
        builder.at_most(result, most);
    }

    /// Ties each variable to its cases: value by value if anything else speaks of its values.
    pub fn tie(self, builder: &mut Builder) {
        let mut uses = FxHashMap::<Var, usize>::default();
        self.0.iter().for_each(|(var, _)| *uses.entry(builder.source(*var)).or_default() += 1);
        for (var, cases) in self.0 {
            let domain = builder.domain(var);
            if (builder.is_encoded(var) || uses[&builder.source(var)] > 1)
                && domain.size() <= MAX_CASES as u64
            {
                let mut supports: BTreeMap<_, _> =
                    domain.iter().map(|value| (value, Sum::default())).collect();
                for (value, case) in cases {
                    supports.entry(value).and_modify(|sum| *sum = std::mem::take(sum) + case);
                }
                for (value, support) in supports {
                    let has_value = builder.equals(var, value);
                    builder.equal(has_value, support);
                }
            } else {
                let whole = builder.var(var);
                builder.equal(whole, cases.into_iter().map(|(value, case)| case * value).sum());
            }
        }
    }
}

/// `condition` implies that `var` is in `set`.
pub(super) fn membership(builder: &mut Builder, condition: Literal, var: Var, set: &Domain) {
    let (inside, outside) =
        (builder.domain(var).intersection(set), builder.domain(var).difference(set));
    let listed = if inside.size() <= outside.size() { &inside } else { &outside };
    if listed.size() <= MAX_VALUES {
        let is_listed: Sum = listed.iter().map(|value| builder.equals(var, value)).sum();
        let condition = builder.literal(condition);
        builder
            .at_most(condition, if *listed == inside { is_listed } else { is_listed.complement() });
    }
}

/// No value is taken twice, and each is taken if there are none to spare. Gives whether that
/// was worth stating.
pub(super) fn all_different(builder: &mut Builder, terms: &[(Var, i64)]) -> bool {
    let pairs = terms
        .iter()
        .fold(0u64, |pairs, &(var, _)| pairs.saturating_add(builder.domain(var).size()));
    let encoded = terms.iter().filter(|&&(var, _)| builder.is_encoded(var)).count();
    if pairs > if 2 * encoded > terms.len() { 100 * MAX_PAIRS } else { MAX_PAIRS } {
        return false;
    }
    let mut takers = BTreeMap::<i128, Sum>::new();
    for &(var, offset) in terms {
        for value in builder.domain(var).iter() {
            let sum = takers.entry(i128::from(value) + i128::from(offset)).or_default();
            *sum = std::mem::take(sum) + builder.equals(var, value);
        }
    }
    let is_permutation = takers.len() == terms.len();
    for sum in takers.into_values() {
        if is_permutation {
            builder.equal(sum, Sum::constant(1))
        } else {
            builder.at_most(sum, Sum::constant(1))
        }
    }
    true
}

/// Each node is entered once. The rows against subtours are added as they are violated.
pub(super) fn circuit(builder: &mut Builder, cycle: &Cycle) {
    let successors: Vec<_> = cycle.scope().iter().map(|&var| (var, 0)).collect();
    if !all_different(builder, &successors) {
        return;
    }
    let (nodes, mut arcs) = (successors.len(), Vec::new());
    for (from, &var) in cycle.scope().iter().enumerate() {
        for to in (0..nodes)
            .filter(|&to| builder.domain(var).contains(cycle.first() + to as i64))
            .collect::<Vec<_>>()
        {
            let is_taken = builder.equals(var, cycle.first() + to as i64);
            let column = match is_taken.terms[..] {
                [] => None,
                [(column, 1)] => Some(column),
                _ => {
                    let own = builder.hidden();
                    builder.equal(own.clone(), is_taken);
                    Some(own.terms[0].0)
                }
            };
            arcs.push(Arc { from, to, column });
        }
    }
    builder.add_circuit(Circuit { nodes, arcs });
}
