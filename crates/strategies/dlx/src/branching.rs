//! Picks the item with the fewest ways to be covered.

use crate::cover::Mark;
use crate::matrix::Matrix;
use crate::state::State;

/// With more uncovered items than this, ranking them all at each guess would take quadratic time.
const MOST_ITEMS_TO_RANK: usize = 1 << 13;

/// Only so many are then ranked, besides those that the last guess took options from.
const WINDOW: usize = 64;

/// How many entries of each list are known to be settled, which holds for the whole subtree.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    items: usize,
    quotas: usize,
    optional: usize,
}

/// An option to try, out of `degree` ways to go on.
pub(crate) struct Branch {
    pub(crate) option: u32,
    pub(crate) degree: u32,
}

/// The number of branches, then a tie-break, then the item. Less is better.
type Rank = (u64, u32);

const NO_RANK: Rank = (u64::MAX, 0);

pub(crate) struct Brancher<'a> {
    matrix: &'a Matrix,
    optional: &'a [u32],
    /// Whether the primary items are all that there is to branch on, as with permutations. A guess
    /// then covers so many that it is quicker to rank them all, with no branch, than to keep lists.
    is_plain: bool,
    /// Sparse sets: the entries before the cursor are covered.
    items: Vec<u32>,
    quotas: Vec<u32>,
    pub(crate) cursor: Cursor,
}

impl<'a> Brancher<'a> {
    pub(crate) fn new(matrix: &'a Matrix, optional: &'a [u32], has_bits: bool) -> Self {
        let is_plain = !has_bits && optional.is_empty() && matrix.quotas.bounds.is_empty();
        let (items, quotas, cursor) = Default::default();
        Self { matrix, optional, is_plain, items, quotas, cursor }
    }

    pub(crate) fn reset(&mut self) {
        if self.is_plain {
            return;
        }
        self.items.clear();
        self.items.extend(0..self.matrix.primary.len() as u32);
        self.quotas.clear();
        self.quotas.extend(0..self.matrix.quotas.bounds.len() as u32);
        self.cursor = Cursor::default();
    }

    /// The primary items that may be uncovered, in no order.
    pub(crate) fn open_items(&self) -> &[u32] {
        &self.items[self.cursor.items..]
    }

    /// How many items and quotas may need more options.
    pub(crate) fn open_count(&self) -> usize {
        self.open_items().len() + self.quotas.len() - self.cursor.quotas
    }

    /// How many of them a call of [`next`](Self::next) ranks.
    pub(crate) fn cost(&self) -> usize {
        if self.open_count() > MOST_ITEMS_TO_RANK { WINDOW } else { self.open_count() }
    }

    /// The next option of a settled state, or `None` if none is open. Ties go to the item that has
    /// most often been a dead end. `latest` is the state before the last step.
    pub(crate) fn next(&mut self, state: &State<'_>, latest: Mark) -> Option<Branch> {
        let (Matrix { primary, quotas, .. }, cover) = (self.matrix, &state.cover);
        if self.is_plain {
            let (item, degree) = cover.scarcest_item()?;
            let option = primary[item].iter().copied().find(|&option| cover.is_live(option))?;
            return Some(Branch { option, degree });
        }
        let rank_item = |item| {
            let (count, blame) = cover.standing(item);
            (count > 1).then_some(u64::from(count) << 32 | u64::from(!blame))
        };
        let rank_quota = |quota| {
            let (usage, bounds) = state.usages.of(quota);
            let degree = || u64::from(usage.live - bounds.least + 1) << 32 | u64::from(u32::MAX);
            (usage.chosen < bounds.least).then(degree)
        };
        let mut item = sweep(&mut self.items, &mut self.cursor.items, rank_item);
        if self.open_items().len() > MOST_ITEMS_TO_RANK {
            let touched = cover.removed_since(latest).iter();
            let touched = touched.flat_map(|&option| &self.matrix.exclusive_items[option]);
            let touched = touched.filter(|&&item| (item as usize) < primary.len());
            item = touched.filter_map(|&it| Some((rank_item(it)?, it))).fold(item, Rank::min);
        }
        let quota = sweep(&mut self.quotas, &mut self.cursor.quotas, rank_quota);
        let (rank, options) = match item.0 <= quota.0 {
            true if item == NO_RANK => return self.next_optional(state),
            true => (item.0, &primary[item.1]),
            false => (quota.0, &quotas.options[quota.1]),
        };
        let option = options.iter().copied().find(|&option| cover.is_open(option))?;
        Some(Branch { option, degree: (rank >> 32) as u32 })
    }

    fn next_optional(&mut self, state: &State<'_>) -> Option<Branch> {
        let rest = &self.optional[self.cursor.optional..];
        let place = rest.iter().position(|&option| state.cover.is_open(option))?;
        self.cursor.optional += place;
        Some(Branch { option: rest[place], degree: 2 })
    }
}

/// The best of `list` from `start` on. Those with no rank move to before `start`.
#[inline]
fn sweep(list: &mut [u32], start: &mut usize, rank: impl Fn(u32) -> Option<u64>) -> Rank {
    let most = if list.len() - *start > MOST_ITEMS_TO_RANK { WINDOW } else { usize::MAX };
    let (mut best, mut first) = (NO_RANK, *start);
    for place in *start..list.len() {
        let entry = list[place];
        match rank(entry) {
            Some(rank) if rank <= best.0 => best = best.min((rank, entry)),
            Some(_) => {}
            None => {
                list.swap(place, first);
                first += 1;
            }
        }
        if place + 1 - first >= most {
            break;
        }
    }
    *start = first;
    best
}
