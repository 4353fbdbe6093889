//! Sorts the primitives of a model by the kind of encoding that each will get.

use crate::integers::FEW_VALUES;
use crate::narrowing::picks;
use crate::sums::{Cardinality, Sum};
use arcwise_core::lowering::{LARGEST_ENCODING, Primitive};
use arcwise_core::{
    AllDifferent, Clause, Constraint, Domain, Element, Linear, Literal, Relation, Var,
};

/// An all-different lists its values if they are at most this many for each pair of variables.
const VALUES_FOR_A_PAIR: u64 = 32;

/// A longer all-different has too many pairs to be written as disequations.
const LONGEST_BY_PAIRS: usize = 512;

/// What is to be encoded. Each entry comes with the index of its primitive.
#[derive(Default)]
pub(crate) struct Parts {
    /// Which variables get a literal for each value.
    pub(crate) is_listed: Vec<bool>,
    /// Primitives that are encoded value by value.
    pub(crate) by_value: Vec<(usize, Primitive)>,
    /// Values of which at most one is taken, and whether one must be.
    pub(crate) groups: Vec<(usize, Vec<Literal>, bool)>,
    pub(crate) clauses: Vec<(usize, Clause)>,
    pub(crate) sums: Vec<(usize, Sum)>,
}

impl Parts {
    /// The first `listed` variables get choices whatever their size, and so does every Boolean.
    pub(crate) fn new(domains: &[Domain], listed: usize) -> Self {
        let is_listed = (0..domains.len()).map(|var| var < listed || domains[var].size() <= 2);
        Self { is_listed: is_listed.collect(), ..Self::default() }
    }

    fn list(&mut self, variables: impl IntoIterator<Item = Var>) {
        variables.into_iter().for_each(|var| self.is_listed[var.index()] = true);
    }

    pub(crate) fn add(&mut self, index: usize, primitive: Primitive, domains: &[Domain]) {
        match primitive {
            Primitive::Linear(linear) => self.linear(index, &linear, 0, domains),
            Primitive::Clause(clause) => self.clause(index, clause, domains),
            Primitive::AllDifferent(group) if self.is_sparse(&group, domains) => {
                self.disequations(index, &group, domains);
            }
            Primitive::Element(element) => self.element(index, element, domains),
            // A check too: its refusals are nogoods on values, which would never exhaust a word.
            _ => {
                self.list(primitive.as_constraint().scope().iter().copied());
                self.by_value.push((index, primitive));
            }
        }
    }

    fn list_if_small(&mut self, variables: impl IntoIterator<Item = Var>, domains: &[Domain]) {
        self.list(variables.into_iter().filter(|var| domains[var.index()].size() <= FEW_VALUES));
    }

    fn clause(&mut self, index: usize, clause: Clause, domains: &[Domain]) {
        self.list_if_small(clause.scope().iter().copied(), domains);
        self.clauses.push((index, clause));
    }

    fn linear(&mut self, index: usize, linear: &Linear, shift: i128, domains: &[Domain]) {
        let Some(sum) = Sum::new(linear, shift, domains) else { return };
        match Cardinality::of(&sum, domains) {
            Some(Cardinality::Clause(clause)) => self.clause(index, clause, domains),
            Some(Cardinality::Group { members, is_required }) => {
                self.groups.push((index, members, is_required));
            }
            None => {
                self.list_if_small(sum.condition.map(Literal::var), domains);
                self.sums.push((index, sum));
            }
        }
    }

    /// Whether `group` has far more values still to be listed than pairs of variables.
    fn is_sparse(&self, group: &AllDifferent, domains: &[Domain]) -> bool {
        let unlisted = group.scope().iter().filter(|var| !self.is_listed[var.index()]);
        let values = unlisted.map(|var| domains[var.index()].size()).fold(0, u64::saturating_add);
        let length = group.scope().len() as u64;
        let affordable = length * FEW_VALUES.max(length / 2 * VALUES_FOR_A_PAIR);
        group.scope().len() <= LONGEST_BY_PAIRS && values > affordable.min(LARGEST_ENCODING / 4)
    }

    fn disequations(&mut self, index: usize, group: &AllDifferent, domains: &[Domain]) {
        let entries: Vec<_> = group.scope().iter().zip(group.offsets()).collect();
        for (place, &(&x, &x_offset)) in entries.iter().enumerate() {
            for &(&y, &y_offset) in &entries[..place] {
                let differ = Linear::new([(1, x), (-1, y)], Relation::NotEqual, 0);
                self.linear(index, &differ, i128::from(y_offset) - i128::from(x_offset), domains);
            }
        }
    }

    /// Constant entries make a table. Otherwise each entry equals the result if it is picked, which
    /// works in whatever encoding the two have.
    fn element(&mut self, index: usize, element: Element, domains: &[Domain]) {
        let (picker, result) = (element.index(), element.result());
        if picks(&element, domains).all(|(_, entry)| domains[entry.index()].size() == 1) {
            self.list([picker, result]);
            return self.by_value.push((index, Primitive::Element(element)));
        }
        self.list([picker]);
        let picked = |value| Literal::equals(picker, value);
        self.clause(index, Clause::new(picks(&element, domains).map(|it| picked(it.0))), domains);
        for (value, entry) in picks(&element, domains) {
            let equation = Linear::new([(1, entry), (-1, result)], Relation::Equal, 0);
            self.linear(index, &equation.only_if(picked(value)), 0, domains);
        }
    }
}
