//! Checks a built-in rule, and adds it to a grid.

use crate::rules::layout::{JIGSAW, NO_BOXES};
use crate::{Rule, RuleError, Rules};

impl Rules {
    /// Adds a whole-grid rule by name, such as `diagonal`.
    pub fn add_named(&mut self, name: &str) -> Result<(), RuleError> {
        self.add(Rule::new(name)?)
    }

    /// Adds a built-in rule, if its arguments suit it and the grid.
    pub fn add(&mut self, rule: Rule) -> Result<(), RuleError> {
        if ![JIGSAW, NO_BOXES].contains(&rule.name) {
            return self.insert(rule);
        }
        // Earlier rules were prepared for the old regions, so they are added again. That also
        // keeps the layout ahead of them when the rules are written out.
        let mut rebuilt = Self { custom: self.custom.clone(), ..Self::new(self.shape) };
        std::iter::once(&rule)
            .chain(&self.added)
            .try_for_each(|rule| rebuilt.insert(rule.clone()))?;
        *self = rebuilt;
        Ok(())
    }

    fn insert(&mut self, mut rule: Rule) -> Result<(), RuleError> {
        let kind = rule.kind();
        rule.validate(self)
            .map_err(|reason| RuleError::Invalid { rule: kind.name().to_owned(), reason })?;
        if !kind.is_whole_grid() {
            self.added.push(rule);
        } else if !self.has(rule.name) {
            let goes_before =
                |other: &Rule| other.kind().is_whole_grid() && other.kind().name() < kind.name();
            self.added.insert(self.added.partition_point(goes_before), rule);
        }
        Ok(())
    }
}

impl Rule {
    fn validate(&mut self, rules: &Rules) -> Result<(), String> {
        let kind = self.kind();
        let fields = kind.fields();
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
        (kind.prepare)(self, rules)
    }
}
