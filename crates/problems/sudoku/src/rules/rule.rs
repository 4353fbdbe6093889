//! One use of a built-in rule, with its arguments.

use super::{Argument, Field};
use crate::Cell;
use std::collections::BTreeMap;

/// A built-in rule with its arguments, which [`Rules::add`](crate::Rules::add) checks.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The name of its kind.
    pub(crate) name: &'static str,
    pub(crate) arguments: BTreeMap<String, Argument>,
    /// What its expressions came to on the grid that it was added to.
    #[cfg(feature = "scripting")]
    pub(crate) compiled: Option<super::compiled::Compiled>,
}

impl Rule {
    /// Sets the argument of a field, by the name that rule files use.
    pub fn with(mut self, field: &str, argument: Argument) -> Self {
        self.arguments.insert(field.to_owned(), argument);
        self
    }

    /// Sets the field `cells`.
    pub fn with_cells(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.with(Field::CELLS.name(), Argument::Cells(cells.into_iter().collect()))
    }

    /// Sets a field that takes a number.
    pub fn with_number(self, field: &str, number: i64) -> Self {
        self.with(field, Argument::Number(number))
    }

    /// The argument of a field, if it was set.
    pub fn argument(&self, field: &str) -> Option<&Argument> {
        self.arguments.get(field)
    }

    // The accessors below give an empty value for a field that was left out.

    pub(crate) fn cells(&self) -> &[Cell] {
        self.cell_list(Field::CELLS.name())
    }

    pub(crate) fn cell_list(&self, field: &str) -> &[Cell] {
        if let Some(Argument::Cells(cells)) = self.argument(field) { cells } else { &[] }
    }

    pub(crate) fn sets(&self) -> &[Vec<Cell>] {
        if let Some(Argument::Sets(sets)) = self.argument(Field::SETS.name()) { sets } else { &[] }
    }

    pub(crate) fn optional_number(&self, field: &str) -> Option<i64> {
        if let Some(&Argument::Number(number)) = self.argument(field) { Some(number) } else { None }
    }

    pub(crate) fn number(&self, field: &str) -> i64 {
        self.optional_number(field).unwrap_or_default()
    }

    pub(crate) fn numbers(&self, field: &str) -> &[i64] {
        if let Some(Argument::Numbers(numbers)) = self.argument(field) { numbers } else { &[] }
    }

    pub(crate) fn text(&self, field: &str) -> &str {
        if let Some(Argument::Text(text)) = self.argument(field) { text } else { "" }
    }
}
