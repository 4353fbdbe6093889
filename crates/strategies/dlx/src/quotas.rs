//! Items with multiplicities, which a solution covers between so many and so many times.

use crate::lists::Lists;

/// How often a quota must be covered, and how often it may be.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) least: u32,
    pub(crate) most: u32,
}

pub(crate) struct Quotas {
    pub(crate) options: Lists<u32>,
    pub(crate) bounds: Vec<Bounds>,
    pub(crate) of_option: Lists<u32>,
}

impl Quotas {
    pub(crate) fn new(options: Lists<u32>, bounds: Vec<Bounds>, option_count: usize) -> Self {
        Self { of_option: Lists::transposed(options.iter(), option_count), options, bounds }
    }
}
