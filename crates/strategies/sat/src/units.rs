//! Unit propagation over the groups, before they are spelt out as clauses.

use crate::formula::Formula;
use arcwise_core::{Conflict, Givens};

/// What is known of each choice.
#[derive(Clone)]
pub(crate) struct Units<'a> {
    formula: &'a Formula,
    is_made: Vec<Option<bool>>,
    /// How many members of each group are not ruled out.
    possible: Vec<u32>,
    pending: Vec<u32>,
}

impl<'a> Units<'a> {
    /// Everything that follows from `givens`.
    pub(crate) fn new(formula: &'a Formula, givens: Givens<'_>) -> Result<Self, Conflict> {
        let mut units = Self {
            formula,
            is_made: vec![None; formula.choices.count()],
            possible: formula.groups.iter().map(|group| group.members.len() as u32).collect(),
            pending: Vec::new(),
        };
        (0..formula.groups.len()).try_for_each(|group| units.review(group))?;
        formula.choices.forbidden_by(givens).try_for_each(|choice| units.rule_out(choice))?;
        for choice in formula.choices.made_by(givens) {
            units.pending.push(choice.ok_or(Conflict)?);
        }
        units.propagate()?;
        Ok(units)
    }

    /// Whether `choice` is made, or `None` if that is open or it is an auxiliary variable.
    pub(crate) fn get(&self, choice: usize) -> Option<bool> {
        self.is_made.get(choice).copied().flatten()
    }

    /// Makes `choice`, with all that follows.
    pub(crate) fn make(&mut self, choice: u32) -> Result<(), Conflict> {
        self.pending.push(choice);
        self.propagate()
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        let formula = self.formula;
        while let Some(choice) = self.pending.pop() {
            match self.is_made[choice as usize].replace(true) {
                Some(true) => continue,
                Some(false) => return Err(Conflict),
                None => {}
            }
            for &group in &formula.groups_of[choice as usize] {
                let members = formula.groups[group as usize].members.iter();
                members
                    .filter(|&&rival| rival != choice)
                    .try_for_each(|&rival| self.rule_out(rival))?;
            }
        }
        Ok(())
    }

    fn rule_out(&mut self, choice: u32) -> Result<(), Conflict> {
        match self.is_made[choice as usize].replace(false) {
            Some(true) => Err(Conflict),
            Some(false) => Ok(()),
            None => self.formula.groups_of[choice as usize].iter().try_for_each(|&group| {
                self.possible[group as usize] -= 1;
                self.review(group as usize)
            }),
        }
    }

    /// A required group that is down to one member must make it.
    fn review(&mut self, index: usize) -> Result<(), Conflict> {
        let group = &self.formula.groups[index];
        if self.possible[index] <= 1 && group.is_required {
            let last = group.members.iter().find(|&&c| self.is_made[c as usize] != Some(false));
            self.pending.push(*last.ok_or(Conflict)?);
        }
        Ok(())
    }
}
