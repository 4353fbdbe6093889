//! Unit propagation and probing over the groups, before they are spelt out as clauses.

use crate::circuit::made;
use crate::formula::Formula;
use arcwise_core::{Conflict, Deadline, Givens};
use varisat::Lit;

/// Probing stops after this many implications, since it is quadratic in the length of a group.
const MOST_PROBING_STEPS: usize = 1 << 24;

/// What is known of each choice, with a trail to take it back.
pub(crate) struct Units<'a> {
    formula: &'a Formula,
    is_made: Vec<Option<bool>>,
    /// How many members of each group are not ruled out.
    possible: Vec<u32>,
    /// The choices that are no longer open, in order.
    trail: Vec<u32>,
    /// Choices that have to be made.
    pending: Vec<u32>,
    /// Groups that have come down to one member or none.
    scarce: Vec<u32>,
}

impl<'a> Units<'a> {
    /// Everything that unit propagation finds from the `givens` on variables that have choices.
    pub(crate) fn new(formula: &'a Formula, givens: Givens<'_>) -> Result<Self, Conflict> {
        let Formula { integers, groups, .. } = formula;
        let choices = &integers.choices;
        let known = givens.fixed().take_while(|(var, _)| var.index() < choices.model_variables());
        let listed = known.filter(|&(var, _)| integers.is_listed(var));
        let given = listed.map(|(var, value)| choices.find(var, value));
        let possible: Vec<_> = groups.iter().map(|group| group.members.len() as u32).collect();
        let mut units = Self {
            formula,
            is_made: vec![None; choices.count()],
            trail: Vec::with_capacity(choices.count()),
            pending: given.collect::<Option<_>>().ok_or(Conflict)?,
            scarce: (0..).zip(&possible).filter(|each| *each.1 <= 1).map(|each| each.0).collect(),
            possible,
        };
        choices.forbidden_by(givens).for_each(|choice| units.rule_out(choice));
        units.propagate()?;
        Ok(units)
    }

    /// Whether `literal` is true, or `None` if that is open or it is not a choice.
    pub(crate) fn value(&self, literal: Lit) -> Option<bool> {
        Some((*self.is_made.get(literal.index())?)? == literal.is_positive())
    }

    /// Whether the group at `index` has several members left to choose from.
    pub(crate) fn is_open(&self, index: usize) -> bool {
        self.possible[index] > 1
    }

    /// The members of the group at `index`, if it requires one of just two.
    pub(crate) fn binary_choice(&self, index: usize) -> Option<[u32; 2]> {
        let group = &self.formula.groups[index];
        if self.possible[index] != 2 || !group.is_required {
            return None;
        }
        let mut open = group.members.iter().filter(|&&choice| self.value(made(choice)).is_none());
        Some([*open.next()?, *open.next()?])
    }

    /// Probes for failed literals: each side of each binary choice, ruling out one that leads to a conflict.
    pub(crate) fn probe(&mut self, deadline: Deadline) -> Result<(), Conflict> {
        let mut has_survived = vec![false; self.is_made.len()];
        let mut steps = 0;
        for index in 0..self.possible.len() {
            for choice in self.binary_choice(index).into_iter().flatten() {
                if has_survived[choice as usize]
                    || steps > MOST_PROBING_STEPS
                    || deadline.has_passed()
                {
                    continue;
                }
                let mark = self.trail.len();
                let outcome = self.make(choice);
                steps += self.trail.len() - mark;
                if outcome.is_ok() {
                    let implied = self.trail[mark..].iter().map(|&each| each as usize);
                    implied.for_each(|each| has_survived[each] |= self.is_made[each] == Some(true));
                }
                self.undo(mark);
                if outcome.is_err() {
                    self.rule_out(choice);
                    self.propagate()?;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Those of `picks`, which are part of a solution, that do not follow from the earlier ones.
    pub(crate) fn independent(&mut self, picks: impl Iterator<Item = u32>) -> Vec<u32> {
        let mark = self.trail.len();
        let is_new = |&pick: &u32| self.value(made(pick)).is_none() && self.make(pick).is_ok();
        let kept = picks.filter(is_new).collect();
        self.undo(mark);
        kept
    }

    fn make(&mut self, choice: u32) -> Result<(), Conflict> {
        self.pending.push(choice);
        self.propagate()
    }

    fn undo(&mut self, mark: usize) {
        for choice in self.trail.drain(mark..) {
            if self.is_made[choice as usize].take() == Some(false) {
                let groups = self.formula.groups_of[choice as usize].iter();
                groups.for_each(|&group| self.possible[group as usize] += 1);
            }
        }
        self.pending.clear();
        self.scarce.clear();
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        let Formula { groups, groups_of, .. } = self.formula;
        while let Some(choice) = self.next_forced()? {
            match self.is_made[choice as usize] {
                Some(true) => continue,
                Some(false) => return Err(Conflict),
                None => self.is_made[choice as usize] = Some(true),
            }
            self.trail.push(choice);
            for &group in &groups_of[choice as usize] {
                if self.is_open(group as usize) {
                    groups[group as usize].members.iter().for_each(|&other| self.rule_out(other));
                }
            }
        }
        Ok(())
    }

    fn next_forced(&mut self) -> Result<Option<u32>, Conflict> {
        if let Some(choice) = self.pending.pop() {
            return Ok(Some(choice));
        }
        while let Some(index) = self.scarce.pop() {
            let group = &self.formula.groups[index as usize];
            if group.is_required {
                let last = group.members.iter().find(|&&c| self.is_made[c as usize] != Some(false));
                return last.copied().map(Some).ok_or(Conflict);
            }
        }
        Ok(None)
    }

    /// Does nothing to a choice that is not open.
    #[inline]
    fn rule_out(&mut self, choice: u32) {
        if self.is_made[choice as usize].is_some() {
            return;
        }
        self.is_made[choice as usize] = Some(false);
        self.trail.push(choice);
        for &group in &self.formula.groups_of[choice as usize] {
            self.possible[group as usize] -= 1;
            if self.possible[group as usize] == 1 {
                self.scarce.push(group);
            }
        }
    }
}
