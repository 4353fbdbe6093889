//! When a change of representation repays its set-up. Costs are rough processor cycles.

use super::frame::width;
use crate::matrix::Matrix;

/// The masks of a frame, and its stack of live sets, may each take this many words: 32 MiB.
const MOST_WORDS: f64 = (1 << 22) as f64;

/// When the kernel takes over, and when it narrows its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handover {
    WhereItPays,
    /// As soon as no more than this many options are open, and at every chance after that.
    #[cfg(test)]
    At(usize),
}

pub(crate) struct Costs {
    handover: Handover,
    /// The mean number of items of an option: those that it helps to cover, and all.
    tallied: f64,
    entries: f64,
    most_entries: f64,
    /// How many masks the whole matrix would need.
    masks: f64,
    words: f64,
    /// The most options of a solution that cover no primary item.
    most_optional: f64,
}

impl Costs {
    pub(crate) fn new(matrix: &Matrix, optional: &[u32], handover: Handover) -> Self {
        let Matrix { exclusive_items, quotas, colours, .. } = matrix;
        let entries = |option| {
            exclusive_items[option].len()
                + quotas.of_option[option].len()
                + 2 * colours.of_option[option].len()
        };
        let entries = (0..matrix.option_count as u32).map(entries);
        let options = matrix.option_count.max(1) as f64;
        let unbounded = optional.iter().filter(|&&it| quotas.of_option[it].is_empty()).count();
        let bounded: usize = quotas.bounds.iter().map(|bounds| bounds.most as usize).sum();
        let coloured = colours.item_count() + colours.is_lone.iter().filter(|&&it| !it).count();
        Self {
            handover,
            tallied: (matrix.primary.entry_count() + quotas.options.entry_count()) as f64 / options,
            entries: entries.clone().sum::<usize>() as f64 / options,
            most_entries: entries.max().unwrap_or(0) as f64,
            masks: (matrix.exclusive_count + quotas.bounds.len() + coloured) as f64,
            words: options / 64.0,
            most_optional: optional.len().min(unbounded + bounded) as f64,
        }
    }

    /// Whether `steps` of search, on `options` that are open and `open` items, are quicker in the
    /// kernel than with tallies.
    pub(super) fn favour_kernel(
        &self,
        options: usize,
        open: usize,
        chosen: usize,
        steps: usize,
    ) -> bool {
        match self.handover {
            Handover::WhereItPays => {}
            #[cfg(test)]
            Handover::At(most) => return options <= most,
        }
        let (words, options, open) = (width(options) as f64, options as f64, open as f64);
        let masks = self.masks.min(options * self.most_entries);
        let depth = options.min(open + self.most_optional);
        let removed = options.min(2.0 * options * self.tallied / open.max(1.0));
        let with_tallies = 150.0 + removed * (10.0 + 6.0 * self.tallied);
        let with_masks = 40.0 + open * 2.0 + (open + self.entries) * words * 0.5;
        let set_up = options * (20.0 + 12.0 * self.entries) + masks * words + self.words;
        masks.max(depth) * words <= MOST_WORDS
            && (with_tallies - with_masks) * steps as f64 > set_up + 4.0 * chosen as f64
    }

    /// Whether `steps` of search on `open` items repay a frame of `masks` for just `options`, when
    /// the present one is `words` wide.
    #[inline]
    pub(super) fn favour_frame(
        &self,
        (options, masks): (usize, usize),
        words: usize,
        open: usize,
        steps: usize,
    ) -> bool {
        let narrower = width(options);
        let pays = || {
            let saving = (open as f64 + self.entries) * (words - narrower) as f64 * 0.5;
            let set_up = options as f64 * (10.0 + 4.0 * self.entries) + (masks * narrower) as f64;
            saving * steps as f64 > set_up + 200.0
        };
        2 * narrower <= words && (self.handover != Handover::WhereItPays || pays())
    }
}
