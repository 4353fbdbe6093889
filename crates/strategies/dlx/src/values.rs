//! Between variables and options: givens go one way, and solutions the other.

use crate::cover::Cover;
use crate::lists::Lists;
use arcwise_core::lowering::Choices;
use arcwise_core::{Givens, Var};

/// What stands for a variable.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    /// This item, with an option for each value.
    Item(u32),
    /// This option, which is chosen if the variable is 1.
    Single(u32),
    /// Nothing: it is this flag, which is 1 if any of its options is chosen.
    Flag(u32),
}

pub(crate) struct Decoding {
    pub(crate) choices: Choices,
    pub(crate) roles: Vec<Role>,
    /// The variables of the options that follow the choices.
    pub(crate) singles: Vec<Var>,
    /// The options of each flag, the flags of each option, and the variable of each flag.
    pub(crate) flags: Lists<u32>,
    pub(crate) flags_of: Lists<u32>,
    pub(crate) flag_variables: Vec<Var>,
}

impl Decoding {
    /// Passes `givens` to `cover`, and lists in `raised` the flags that must be 1, which no option
    /// can stand for. `false` means that some value is outside its domain.
    pub(crate) fn apply(
        &self,
        givens: Givens<'_>,
        cover: &mut Cover<'_>,
        raised: &mut Vec<Var>,
    ) -> bool {
        let known = self.choices.model_variables();
        raised.clear();
        for (var, value) in givens.fixed().take_while(|(var, _)| var.index() < known) {
            match self.choices.find(var, value) {
                Some(choice) => cover.choose(choice),
                None if value == 1 && !matches!(self.roles[var.index()], Role::Item(_)) => {
                    self.fix(var, true, cover, raised);
                }
                None => return false,
            }
        }
        self.choices.forbidden_by(givens).for_each(|option| cover.discard(option));
        for (var, allowed) in givens.domains().iter().filter(|(var, _)| var.index() < known) {
            match (self.roles[var.index()], allowed.contains(0), allowed.contains(1)) {
                (Role::Item(_), ..) | (_, true, true) => {}
                (_, false, false) => return false,
                (_, _, is_one) => self.fix(*var, is_one, cover, raised),
            }
        }
        true
    }

    fn fix(&self, var: Var, is_one: bool, cover: &mut Cover<'_>, raised: &mut Vec<Var>) {
        match (self.roles[var.index()], is_one) {
            (Role::Single(option), true) => cover.choose(option),
            (Role::Single(option), false) => cover.discard(option),
            (Role::Flag(_), true) => raised.push(var),
            (Role::Flag(flag), false) => self.flags[flag].iter().for_each(|&it| cover.discard(it)),
            (Role::Item(_), _) => {}
        }
    }

    /// The value of a variable that is an item, once it has one.
    pub(crate) fn value(&self, var: Var, cover: &Cover<'_>) -> Option<i64> {
        let Role::Item(item) = self.roles[var.index()] else { return None };
        cover.option_of(item as usize).map(|option| self.choices.value(option))
    }

    /// Writes what `options` say into `values`, with `bit` for a single option or a flag. Those
    /// that are 0 are not written, so a solution costs only as much as it has options.
    #[inline]
    pub(crate) fn write(&self, options: &[u32], bit: i64, values: &mut [i64]) {
        let mut set = |var: Var, value| values.get_mut(var.index()).map(|slot| *slot = value);
        for &option in options {
            match (option as usize).checked_sub(self.choices.count()) {
                None => set(self.choices.var(option), self.choices.value(option)),
                Some(single) => self.singles.get(single).and_then(|&var| set(var, bit)),
            };
        }
        if !self.flag_variables.is_empty() {
            for &flag in options.iter().flat_map(|&option| &self.flags_of[option]) {
                set(self.flag_variables[flag as usize], bit);
            }
        }
    }

    /// Whether [`write`](Self::write) leaves out some variables, so that it has to be undone.
    pub(crate) fn has_bits(&self) -> bool {
        !self.singles.is_empty() || !self.flag_variables.is_empty()
    }
}
