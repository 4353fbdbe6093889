//! A number for each value of each variable.

use crate::{Domain, Givens, Var};
use std::ops::Range;

/// Numbers the *choices* of a model from 0, a choice being one variable with one of its values.
#[derive(Clone, Debug)]
pub struct Choices {
    /// The first choice of each variable, then the number of choices.
    starts: Vec<u32>,
    values: Vec<i64>,
    variables: Vec<Var>,
    model_variables: usize,
}

impl Choices {
    /// A variable that is not listed gets no choices.
    pub(super) fn new(
        domains: &[Domain],
        model_variables: usize,
        is_listed: impl Fn(Var) -> bool,
    ) -> Self {
        let (mut starts, mut values, mut variables) = (vec![0], Vec::new(), Vec::new());
        for (index, domain) in domains.iter().enumerate() {
            if is_listed(Var::new(index)) {
                values.extend(domain.iter());
            }
            variables.resize(values.len(), Var::new(index));
            starts.push(values.len() as u32);
        }
        Self { starts, values, variables, model_variables }
    }

    /// How many choices there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// How many of the variables are the model's own. The auxiliary ones follow them.
    #[inline]
    pub fn model_variables(&self) -> usize {
        self.model_variables
    }

    /// The choices of `var`, by ascending value.
    #[inline]
    pub fn of(&self, var: Var) -> Range<u32> {
        self.starts[var.index()]..self.starts[var.index() + 1]
    }

    /// The variable of `choice`.
    #[inline]
    pub fn var(&self, choice: u32) -> Var {
        self.variables[choice as usize]
    }

    /// The value of `choice`.
    #[inline]
    pub fn value(&self, choice: u32) -> i64 {
        self.values[choice as usize]
    }

    /// The choice of `value` for `var`, if lowering has left it that value.
    #[inline]
    pub fn find(&self, var: Var, value: i64) -> Option<u32> {
        let Range { start, end } = self.of(var);
        let values = &self.values[start as usize..end as usize];
        let without_gaps = value.wrapping_sub(*values.first()?) as usize;
        let place = match values.get(without_gaps) {
            Some(&found) if found == value => without_gaps,
            _ => values.binary_search(&value).ok()?,
        };
        Some(start + place as u32)
    }

    /// The choices that `givens` rule out. One may come more than once.
    pub fn ruled_out_by<'a>(&'a self, givens: Givens<'a>) -> impl Iterator<Item = u32> + 'a {
        let fixed = givens.fixed().take_while(|(var, _)| var.index() < self.model_variables);
        let others =
            move |(var, value)| self.of(var).filter(move |&choice| self.value(choice) != value);
        fixed.flat_map(others).chain(self.forbidden_by(givens))
    }

    /// The values of the model's variables, given the choices that a solution makes, in any order.
    pub fn solution(&self, made: impl IntoIterator<Item = u32>) -> Vec<i64> {
        let mut values = vec![0; self.model_variables];
        for choice in made {
            if let Some(value) = values.get_mut(self.var(choice).index()) {
                *value = self.value(choice);
            }
        }
        values
    }

    /// The choice that each byte of `givens` makes, or `None` for a value outside its domain.
    #[doc(hidden)]
    #[inline]
    pub fn made_by<'a>(&'a self, givens: Givens<'a>) -> impl Iterator<Item = Option<u32>> + 'a {
        let known = givens.fixed().take_while(|(var, _)| var.index() < self.model_variables);
        known.map(|(var, value)| self.find(var, value))
    }

    /// The choices that the general part of `givens` forbids. One may come more than once.
    #[doc(hidden)]
    pub fn forbidden_by<'a>(&'a self, givens: Givens<'a>) -> impl Iterator<Item = u32> + 'a {
        let known = givens.domains().iter().filter(|(var, _)| var.index() < self.model_variables);
        known.flat_map(move |(var, allowed)| {
            self.of(*var).filter(move |&choice| !allowed.contains(self.value(choice)))
        })
    }
}
