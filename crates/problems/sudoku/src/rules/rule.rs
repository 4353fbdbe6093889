//! One use of a built-in rule, with its arguments.

use super::{Argument, Field, RuleError, RuleKind, Rules};
use crate::Cell;
use std::collections::BTreeMap;

/// A built-in rule with its arguments, which [`Rules::add`] checks.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    kind: &'static RuleKind,
    arguments: BTreeMap<String, Argument>,
    /// What its expressions came to on the grid that it was added to.
    #[cfg(feature = "scripting")]
    pub(crate) compiled: Option<crate::script::Compiled>,
}

impl Rule {
    /// The rule of this [name](RuleKind::name), with no arguments yet.
    pub fn new(name: &str) -> Result<Self, RuleError> {
        let kind = RuleKind::all().find(|kind| kind.name() == name);
        let kind = kind.ok_or_else(|| RuleError::Unknown(name.to_owned()))?;
        Ok(Self {
            kind,
            arguments: BTreeMap::new(),
            #[cfg(feature = "scripting")]
            compiled: None,
        })
    }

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

    /// Its type.
    pub fn kind(&self) -> &'static RuleKind {
        self.kind
    }

    /// The argument of a field, if it was set.
    pub fn argument(&self, field: &str) -> Option<&Argument> {
        self.arguments.get(field)
    }

    pub(super) fn validate(&mut self, rules: &Rules) -> Result<(), String> {
        let fields = self.kind.fields();
        let is_known = |name: &&String| fields.iter().any(|field| field.name() == *name);
        if let Some(unknown) = self.arguments.keys().find(|name| !is_known(name)) {
            return Err(format!("unknown key `{unknown}`"));
        }
        for field in fields {
            let outcome = match self.argument(field.name()) {
                Some(argument) => field.validate(argument, rules.shape()),
                None if field.is_required() => Err("is missing".to_owned()),
                None => Ok(()),
            };
            outcome.map_err(|reason| format!("`{}` {reason}", field.name()))?;
        }
        (self.kind.prepare)(self, rules)
    }

    pub(crate) fn groups(&self, rules: &Rules) -> Vec<Vec<Cell>> {
        (self.kind.groups)(self, rules)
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
