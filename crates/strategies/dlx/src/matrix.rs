//! An exact-cover problem: options, and the items that they cover.

use crate::colours::Colours;
use crate::conflicts::Conflicts;
use crate::lists::Lists;
use crate::quotas::{Bounds, Quotas};
use arcwise_core::{CompileError, Deadline};

/// This many items of an option are visited in straight-line code.
const USUAL_ITEMS: usize = 4;

/// How many live options a primary item has (the low half) and the sum of their numbers (the high
/// half). One subtraction updates both, and when one option is left the sum names it.
#[derive(Clone, Copy)]
pub(crate) struct Tally(u64);

impl Tally {
    #[inline]
    fn share_of(option: u32) -> u64 {
        u64::from(option) << 32 | 1
    }

    #[inline]
    pub(crate) fn add(&mut self, option: u32) {
        self.0 = self.0.wrapping_add(Self::share_of(option));
    }

    #[inline]
    pub(crate) fn remove(&mut self, option: u32) {
        self.0 = self.0.wrapping_sub(Self::share_of(option));
    }

    #[inline]
    pub(crate) fn count(self) -> u32 {
        self.0 as u32
    }

    /// The option, given that the count is 1.
    #[inline]
    pub(crate) fn last_option(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// Collects items, each as the list of its options.
#[derive(Default)]
pub(crate) struct MatrixBuilder {
    option_count: u32,
    primary: Lists<u32>,
    /// Items that are covered exactly once but never branched on, since the others settle them.
    dependent: Lists<u32>,
    secondary: Lists<u32>,
    quotas: Lists<u32>,
    bounds: Vec<Bounds>,
    /// The options of each colour, and how many colours each coloured item has.
    colours: Lists<u32>,
    colour_counts: Vec<u32>,
    forbidden: Vec<u32>,
}

/// One colour of a secondary item that every solution colours.
///
/// The options that colour an item fall into *sides*, such as the edges of one layer of a diagram,
/// and a solution takes one option from each side. So a colour is used by every side or by none.
/// It is held as one more option, "unused", that is an alternative to the colour in each side.
/// Covering then does the purifying, and also drops a colour as soon as any side has lost it.
#[derive(Clone, Copy)]
pub(crate) struct Colour {
    unused: u32,
}

impl MatrixBuilder {
    /// Adds `count` options, and returns the first.
    pub(crate) fn add_options(&mut self, count: usize) -> u32 {
        self.option_count += count as u32;
        self.option_count - count as u32
    }

    /// Adds an item that exactly one of `options` must cover, and returns its number.
    pub(crate) fn add_primary(&mut self, options: impl IntoIterator<Item = u32>) -> u32 {
        self.primary.push(options);
        self.primary.len() as u32 - 1
    }

    /// The same, for an item not to branch on. No primary item may be added after it.
    pub(crate) fn add_dependent(&mut self, options: impl IntoIterator<Item = u32>) -> u32 {
        self.dependent.push(options);
        (self.primary.len() + self.dependent.len()) as u32 - 1
    }

    /// Adds an item with multiplicities. Its options must number more than the lower bound, and the
    /// upper one may not be 0.
    pub(crate) fn add_quota(&mut self, options: impl IntoIterator<Item = u32>, bounds: Bounds) {
        self.quotas.push(options);
        self.bounds.push(bounds);
    }

    /// Adds a secondary item on which options of different colours clash. No option may come twice.
    pub(crate) fn add_coloured(&mut self, colours: &Lists<u32>) {
        colours.iter().for_each(|options| self.colours.push(options.iter().copied()));
        self.colour_counts.push(colours.len() as u32);
    }

    /// Rules `option` out of every solution.
    pub(crate) fn forbid(&mut self, option: u32) {
        self.forbidden.push(option);
    }

    /// Adds an item that at most one of `options` may cover.
    pub(crate) fn add_secondary(&mut self, options: impl IntoIterator<Item = u32>) {
        self.secondary.push(options);
    }

    pub(crate) fn add_colour(&mut self) -> Colour {
        Colour { unused: self.add_options(1) }
    }

    /// Says which options of one side have `colour`.
    pub(crate) fn paint(&mut self, colour: Colour, options: impl IntoIterator<Item = u32>) {
        self.dependent.push(options.into_iter().chain([colour.unused]));
    }

    pub(crate) fn finish(self, deadline: Deadline) -> Result<Matrix, CompileError> {
        let option_count = self.option_count as usize;
        let tallied = self.primary.iter().chain(self.dependent.iter());
        let tally = |options: &[u32]| {
            Tally(options.iter().copied().map(Tally::share_of).fold(0, u64::wrapping_add))
        };
        let mut tallies: Vec<_> = tallied.clone().map(tally).collect();
        deadline.check()?;
        let items_of = Lists::transposed(tallied.clone(), option_count);
        deadline.check()?;
        let filler = tallies.len() as u32;
        tallies.push(Tally(u32::MAX.into()));
        let padded = |items: &[u32]| std::array::from_fn(|at| *items.get(at).unwrap_or(&filler));
        let has_more = items_of.iter().any(|items| items.len() > USUAL_ITEMS);
        let scarce = (0..).zip(&tallies).filter(|(_, tally)| tally.count() <= 1);
        let first_items = items_of.iter().map(padded).collect();
        deadline.check()?;
        let exclusive = tallied.chain(self.secondary.iter());
        let exclusive_items = Lists::transposed(exclusive.clone(), option_count);
        deadline.check()?;
        Ok(Matrix {
            option_count,
            first_items,
            all_items: has_more.then_some(items_of),
            exclusive_count: exclusive.clone().count(),
            conflicts: Conflicts::new(exclusive, option_count, deadline)?,
            exclusive_items,
            scarce_items: scarce.map(|(item, _)| item).collect(),
            tallies,
            quotas: Quotas::new(self.quotas, self.bounds, option_count),
            colours: Colours::new(&self.colours, &self.colour_counts, option_count, deadline)?,
            forbidden: self.forbidden,
            has_dependent_items: self.dependent.len() > 0,
            primary: self.primary,
        })
    }
}

/// The problem, in the form that the search reads.
pub(crate) struct Matrix {
    pub(crate) option_count: usize,
    /// The options of each item that the search may branch on. These items come first.
    pub(crate) primary: Lists<u32>,
    /// The first items of each option, padded with a filler item that never runs out.
    first_items: Vec<[u32; USUAL_ITEMS]>,
    /// All the items of each option, if some option has more.
    all_items: Option<Lists<u32>>,
    /// The tally of each item while every option is live.
    pub(crate) tallies: Vec<Tally>,
    /// The items that start with one option or none.
    pub(crate) scarce_items: Vec<u32>,
    pub(crate) has_dependent_items: bool,
    /// For each option, its items that only one option may cover: primary, dependent, secondary.
    pub(crate) exclusive_items: Lists<u32>,
    pub(crate) exclusive_count: usize,
    pub(crate) conflicts: Conflicts,
    pub(crate) quotas: Quotas,
    pub(crate) colours: Colours,
    pub(crate) forbidden: Vec<u32>,
}

impl Matrix {
    #[inline]
    pub(crate) fn items(&self) -> ItemsOfOptions<'_> {
        ItemsOfOptions { first: &self.first_items, all: self.all_items.as_ref() }
    }
}

/// The items of each option, without the secondary ones, which need no tally.
#[derive(Clone, Copy)]
pub(crate) struct ItemsOfOptions<'a> {
    first: &'a [[u32; USUAL_ITEMS]],
    all: Option<&'a Lists<u32>>,
}

impl ItemsOfOptions<'_> {
    #[inline(always)]
    pub(crate) fn for_each(self, option: u32, mut visit: impl FnMut(u32)) {
        for item in self.first[option as usize] {
            visit(item);
        }
        if let Some(all) = self.all {
            for &item in all[option].iter().skip(USUAL_ITEMS) {
                visit(item);
            }
        }
    }
}
