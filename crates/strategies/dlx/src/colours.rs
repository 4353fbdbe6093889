//! Secondary items that any number of options may share, if they agree on a colour.

use crate::conflicts::words;
use crate::lists::Lists;
use arcwise_core::{CompileError, Deadline};

/// Colours are numbered across all items, so a colour names its item.
pub(crate) struct Colours {
    pub(crate) of_option: Lists<u32>,
    /// The item of each colour.
    pub(crate) items: Vec<u32>,
    /// Whether just one option has each colour, as when it names the item without a colour.
    pub(crate) is_lone: Vec<bool>,
    /// The options of each item: a colour, and a word of a bitset with its place.
    words: Lists<(u32, (u32, u64))>,
}

impl Colours {
    /// The first `counts[0]` lists of `options` are the colours of the first item, and so on.
    pub(crate) fn new(
        options: &Lists<u32>,
        counts: &[u32],
        option_count: usize,
        deadline: Deadline,
    ) -> Result<Self, CompileError> {
        let (mut items, mut words_of) = (Vec::new(), Lists::default());
        for (item, &count) in (0..).zip(counts) {
            deadline.check()?;
            let colours = items.len() as u32..items.len() as u32 + count;
            items.extend(colours.clone().map(|_| item));
            words_of.push(colours.flat_map(|it| words(&options[it]).map(move |word| (it, word))));
        }
        let is_lone = options.iter().map(|options| options.len() == 1).collect();
        let of_option = Lists::transposed(options.iter(), option_count);
        deadline.check().map(|()| Self { of_option, items, is_lone, words: words_of })
    }

    pub(crate) fn item_count(&self) -> usize {
        self.words.len()
    }

    /// The options that give the item of `colour` another one, as words of a bitset.
    #[inline]
    pub(crate) fn clashing(&self, colour: u32) -> impl Iterator<Item = (u32, u64)> {
        let words = self.words[self.items[colour as usize]].iter();
        words.filter(move |each| each.0 != colour).map(|each| each.1)
    }
}
