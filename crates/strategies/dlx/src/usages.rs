//! How far a partial cover has used each quota.

use crate::cover::{Cover, DeadEnd};
use crate::quotas::{Bounds, Quotas};

/// How many of a quota's options are live, the chosen ones included, and how many are chosen.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub(crate) live: u32,
    pub(crate) chosen: u32,
}

/// The usage of every quota in a partial cover.
pub(crate) struct Usages<'a> {
    quotas: &'a Quotas,
    usages: Vec<Usage>,
    /// The quotas that have reached or passed a bound since they were last enforced.
    tight: Vec<u32>,
}

impl<'a> Usages<'a> {
    pub(crate) fn new(quotas: &'a Quotas) -> Self {
        Self { quotas, usages: Vec::new(), tight: Vec::new() }
    }

    pub(crate) fn reset(&mut self) {
        let unused = |options: &[u32]| Usage { live: options.len() as u32, chosen: 0 };
        self.usages.clear();
        self.usages.extend(self.quotas.options.iter().map(unused));
    }

    #[inline]
    pub(crate) fn of(&self, quota: u32) -> (Usage, Bounds) {
        (self.usages[quota as usize], self.quotas.bounds[quota as usize])
    }

    /// Counts the options that have been chosen, and those that have been removed.
    pub(crate) fn record(&mut self, chosen: &[u32], removed: &[u32]) {
        let Quotas { of_option, bounds, .. } = self.quotas;
        for &quota in chosen.iter().flat_map(|&option| &of_option[option]) {
            let usage = &mut self.usages[quota as usize];
            usage.chosen += 1;
            if usage.chosen >= bounds[quota as usize].most {
                self.tight.push(quota);
            }
        }
        for &quota in removed.iter().flat_map(|&option| &of_option[option]) {
            let usage = &mut self.usages[quota as usize];
            usage.live -= 1;
            if usage.live <= bounds[quota as usize].least {
                self.tight.push(quota);
            }
        }
    }

    /// Takes back what [`record`](Self::record) counted.
    pub(crate) fn forget(&mut self, chosen: &[u32], removed: &[u32]) {
        let of_option = &self.quotas.of_option;
        for &quota in chosen.iter().flat_map(|&option| &of_option[option]) {
            self.usages[quota as usize].chosen -= 1;
        }
        for &quota in removed.iter().flat_map(|&option| &of_option[option]) {
            self.usages[quota as usize].live += 1;
        }
    }

    /// Discards the other options of a quota that is full, and chooses all those of one that has
    /// none to spare. Each bound is reached once on a path, so that takes linear time in all.
    pub(crate) fn enforce(&mut self, cover: &mut Cover<'_>) -> Result<(), DeadEnd> {
        for quota in self.tight.drain(..) {
            let Usage { live, chosen } = self.usages[quota as usize];
            let Bounds { least, most } = self.quotas.bounds[quota as usize];
            if live < least || chosen > most {
                return Err(DeadEnd);
            }
            for &option in self.quotas.options[quota].iter().take_while(|_| live > chosen) {
                match cover.is_open(option) {
                    true if chosen == most => cover.discard(option),
                    true => cover.choose(option),
                    false => {}
                }
            }
        }
        Ok(())
    }
}
