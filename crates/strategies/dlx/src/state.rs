//! A partial cover with its quotas and colours, kept up to date option by option.

use crate::cover::{Cover, DeadEnd, Mark};
use crate::matrix::Matrix;
use crate::usages::Usages;

pub(crate) struct State<'a> {
    matrix: &'a Matrix,
    pub(crate) cover: Cover<'a>,
    pub(crate) usages: Usages<'a>,
    /// How many chosen options have coloured each item.
    painters: Vec<u32>,
    /// How much of the cover's trail `usages` and `painters` have counted.
    counted: Mark,
    /// Whether there are no quotas and no colours.
    is_plain: bool,
}

impl<'a> State<'a> {
    pub(crate) fn new(matrix: &'a Matrix) -> Self {
        Self {
            matrix,
            cover: Cover::new(matrix),
            usages: Usages::new(&matrix.quotas),
            painters: vec![0; matrix.colours.item_count()],
            counted: Mark::default(),
            is_plain: matrix.quotas.bounds.is_empty() && matrix.colours.item_count() == 0,
        }
    }

    pub(crate) fn reset(&mut self) {
        self.cover.reset();
        self.usages.reset();
        self.painters.fill(0);
        self.counted = Mark::default();
        self.matrix.forbidden.iter().for_each(|&option| self.cover.discard(option));
    }

    #[inline]
    pub(crate) fn undo(&mut self, mark: Mark) {
        if !self.is_plain {
            self.uncount(mark);
        }
        self.cover.undo(mark);
    }

    /// As [`Cover::settle`], under the quotas and the colours too.
    #[inline]
    pub(crate) fn settle(&mut self, mut mark: Mark) -> Result<(), DeadEnd> {
        if self.is_plain {
            return self.cover.settle(mark);
        }
        self.count()?;
        loop {
            self.cover.settle(mark)?;
            mark = self.cover.mark();
            self.count()?;
            if !self.cover.has_news(mark) {
                return Ok(());
            }
        }
    }

    /// Counts the rest of the trail, and passes what follows from it back to the cover.
    fn count(&mut self) -> Result<(), DeadEnd> {
        let since = std::mem::replace(&mut self.counted, self.cover.mark());
        let (colours, mut is_clash) = (&self.matrix.colours, false);
        if !self.matrix.quotas.bounds.is_empty() {
            self.usages.record(self.cover.chosen_since(since), self.cover.removed_since(since));
        }
        for place in 0..self.cover.chosen_since(since).len() {
            let option = self.cover.chosen_since(since)[place];
            is_clash |= !self.cover.is_live(option);
            for &colour in &colours.of_option[option] {
                let painters = &mut self.painters[colours.items[colour as usize] as usize];
                *painters += 1;
                if *painters == 1 && !is_clash {
                    // Knuth's *purify*.
                    self.cover.discard_words(colours.clashing(colour));
                }
            }
        }
        self.usages.enforce(&mut self.cover)?;
        if is_clash { Err(DeadEnd) } else { Ok(()) }
    }

    fn uncount(&mut self, mark: Mark) {
        let (from, to) = (mark.min(self.counted).sizes(), self.counted.sizes());
        let chosen = &self.cover.chosen_since(mark)[..to.0 - from.0];
        if !self.matrix.quotas.bounds.is_empty() {
            self.usages.forget(chosen, &self.cover.removed_since(mark)[..to.1 - from.1]);
        }
        let colours = &self.matrix.colours;
        for &colour in chosen.iter().flat_map(|&option| &colours.of_option[option]) {
            self.painters[colours.items[colour as usize] as usize] -= 1;
        }
        self.counted = mark.min(self.counted);
    }
}
