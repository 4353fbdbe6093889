//! What is left of the matrix at a node, numbered afresh.

use crate::conflicts::locate;
use crate::matrix::Matrix;
use crate::state::State;

/// The mask that holds every option.
pub(super) const ALL: u32 = 0;

/// How many more times a quota must be covered, which may be below 0, and how many it may be.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    pub(super) need: i32,
    pub(super) room: i32,
}

/// Each item, quota and colour that an open option has gets a *mask*, numbered from 1.
#[derive(Default)]
pub(super) struct Residue {
    /// The number in the matrix of each option.
    pub(super) options: Vec<u32>,
    /// For each option, where in `entries` its exclusive items, quotas and colours start, and where
    /// they end.
    starts: Vec<[u32; 4]>,
    entries: Vec<u32>,
    /// The masks from 1 up to this one are the primary items, in the order of the matrix.
    pub(super) primary_count: usize,
    /// Each option's primary items, as a bitset of masks that is `row_width` words long.
    pub(super) rows: Vec<u64>,
    pub(super) row_width: usize,
    /// Whether any option has a quota or a colour that it shares.
    pub(super) has_extras: bool,
    /// The quotas that need more options.
    pub(super) lacking: Vec<u32>,
    /// By mask. Only a quota's means anything.
    pub(super) demands: Vec<Demand>,
    /// Whether an option covers no primary item, so that it may be left when they are all covered.
    pub(super) has_optional: bool,
    numbering: Numbering,
}

/// Gives masks to the exclusive items, quotas, coloured items and colours, which are its keys.
#[derive(Default)]
struct Numbering {
    masks: Vec<u32>,
    keys: Vec<u32>,
}

impl Numbering {
    #[inline]
    fn mask(&mut self, key: u32) -> u32 {
        let mask = &mut self.masks[key as usize];
        if *mask == ALL {
            self.keys.push(key);
            *mask = self.keys.len() as u32;
        }
        *mask
    }
}

/// The keys of the first quota, coloured item and colour, and the number of keys.
fn first_keys(matrix: &Matrix) -> [u32; 4] {
    let Matrix { exclusive_count, quotas, colours, .. } = matrix;
    let mut total = 0;
    [*exclusive_count, quotas.bounds.len(), colours.item_count(), colours.items.len()].map(
        |count| {
            total += count as u32;
            total
        },
    )
}

impl Residue {
    pub(super) fn new(matrix: &Matrix) -> Self {
        let numbering =
            Numbering { masks: vec![ALL; first_keys(matrix)[3] as usize], keys: Vec::new() };
        Self { numbering, ..Self::default() }
    }

    /// Takes the open options of `state`, whose uncovered primary items are among `open`.
    pub(super) fn load(&mut self, matrix: &Matrix, state: &State<'_>, open: &[u32]) {
        let Numbering { masks, keys } = &mut self.numbering;
        keys.drain(..).for_each(|key| masks[key as usize] = ALL);
        keys.extend(open.iter().filter(|&&item| state.cover.standing(item).0 > 1));
        keys.sort_unstable();
        keys.iter().zip(1..).for_each(|(&item, mask)| masks[item as usize] = mask);
        (self.primary_count, self.row_width) = (keys.len(), keys.len() / 64 + 1);
        (self.has_optional, self.has_extras) = (false, false);
        self.options.clear();
        self.options.extend(state.cover.open_options());
        self.rows.clear();
        self.rows.resize(self.options.len() * self.row_width, 0);
        self.starts.clear();
        self.entries.clear();
        let first_keys = first_keys(matrix);
        (0..self.options.len()).for_each(|place| self.add(matrix, self.options[place], first_keys));
        self.load_demands(state, first_keys[0]..first_keys[1]);
    }

    fn add(&mut self, matrix: &Matrix, option: u32, first_keys: [u32; 4]) {
        let Self { entries, numbering, .. } = self;
        let [first_quota, first_item, first_colour, _] = first_keys;
        let (exclusive, colours) = (&matrix.exclusive_items[option], &matrix.colours);
        let primary = exclusive.iter().filter(|&&it| (it as usize) < matrix.primary.len()).count();
        let is_lone = |colour: &&u32| colours.is_lone[**colour as usize];
        let item_of = |colour: u32| first_item + colours.items[colour as usize];

        let start = entries.len();
        entries.extend(exclusive.iter().map(|&item| numbering.mask(item)));
        let lone = colours.of_option[option].iter().filter(is_lone);
        entries.extend(lone.map(|&colour| numbering.mask(item_of(colour))));
        let quotas = entries.len();
        let of_option = matrix.quotas.of_option[option].iter();
        entries.extend(of_option.map(|&quota| numbering.mask(first_quota + quota)));
        let shared = entries.len();
        for &colour in colours.of_option[option].iter().filter(|it| !is_lone(it)) {
            entries.extend([item_of(colour), first_colour + colour].map(|it| numbering.mask(it)));
        }
        let row = &mut self.rows[self.starts.len() * self.row_width..];
        for (word, bit) in entries[start..start + primary].iter().map(|&mask| locate(mask)) {
            row[word] |= bit;
        }
        self.starts.push([start, quotas, shared, entries.len()].map(|it| it as u32));
        self.has_extras |= entries.len() > quotas;
        self.has_optional |= primary == 0;
    }

    fn load_demands(&mut self, state: &State<'_>, quota_keys: std::ops::Range<u32>) {
        self.lacking.clear();
        self.demands.clear();
        self.demands.resize(self.mask_count(), Demand::default());
        let keys = self.numbering.keys.iter().zip(1..);
        for (key, mask) in keys.filter(|each| quota_keys.contains(each.0)) {
            let (usage, bounds) = state.usages.of(key - quota_keys.start);
            let [need, room] =
                [bounds.least, bounds.most].map(|it| it as i32 - usage.chosen as i32);
            self.demands[mask as usize] = Demand { need, room };
            self.lacking.extend((need > 0).then_some(mask));
        }
    }

    pub(super) fn mask_count(&self) -> usize {
        self.numbering.keys.len() + 1
    }

    #[inline(always)]
    fn part(&self, option: u32, from: usize, to: usize) -> &[u32] {
        let starts = &self.starts[option as usize];
        &self.entries[starts[from] as usize..starts[to] as usize]
    }

    /// Every mask that holds `option`, but for [`ALL`].
    #[inline(always)]
    pub(super) fn entries(&self, option: u32) -> &[u32] {
        self.part(option, 0, 3)
    }

    /// Its primary items, and the secondary ones that it does not share.
    #[inline(always)]
    pub(super) fn exclusive(&self, option: u32) -> &[u32] {
        self.part(option, 0, 1)
    }

    #[inline(always)]
    pub(super) fn quotas(&self, option: u32) -> &[u32] {
        self.part(option, 1, 2)
    }

    /// Its other items, each with its colour.
    #[inline(always)]
    pub(super) fn colours(&self, option: u32) -> &[[u32; 2]] {
        self.part(option, 2, 3).as_chunks().0
    }
}
