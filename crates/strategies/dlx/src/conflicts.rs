//! Which options share an item, as masks over the set of live options.

use crate::lists::Lists;
use arcwise_core::{CompileError, Deadline};

/// Words of a bitset, as many as the compiler handles in one go.
const BLOCK: usize = 4;

/// Up to here a full mask for each option takes at most 512 KiB, and beats the sparse form.
const MOST_DENSE_OPTIONS: usize = 2048;

pub(crate) enum Conflicts {
    /// For each option in turn, the set of its rivals.
    Dense(Vec<[u64; BLOCK]>),
    /// For each item, the words that hold its options. The size is linear in the matrix.
    Sparse(Lists<(u32, u64)>),
}

/// The word of a bitset that holds `option`, and its bit there.
#[inline]
pub(crate) fn locate(option: u32) -> (usize, u64) {
    (option as usize / 64, 1 << (option % 64))
}

/// The length of a bitset of options.
pub(crate) fn word_count(option_count: usize) -> usize {
    option_count.div_ceil(64).next_multiple_of(BLOCK)
}

/// `options` as words of a bitset, each with its place.
pub(crate) fn words(options: &[u32]) -> impl Iterator<Item = (u32, u64)> {
    let runs = options.chunk_by(|a, b| a / 64 == b / 64);
    runs.map(|run| (run[0] / 64, run.iter().map(|&option| locate(option).1).sum::<u64>()))
}

/// The places of the bits that are set in `words`, ascending.
#[inline]
pub(crate) fn members(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = u32> {
    (0..).zip(words).flat_map(|(place, word)| {
        let rest = |word: u64| (word != 0).then_some(word);
        std::iter::successors(rest(word), move |word| rest(word & (word - 1)))
            .map(move |word| place * 64 + word.trailing_zeros())
    })
}

impl Conflicts {
    pub(crate) fn new<'a>(
        items: impl Iterator<Item = &'a [u32]> + Clone,
        option_count: usize,
        deadline: Deadline,
    ) -> Result<Self, CompileError> {
        let words_of: Lists<_> = items.clone().map(words).collect();
        deadline.check()?;
        if option_count > MOST_DENSE_OPTIONS {
            return Ok(Self::Sparse(words_of));
        }
        let width = word_count(option_count);
        let mut masks = vec![[0; BLOCK]; option_count * width / BLOCK];
        for (options, words) in items.zip(words_of.iter()) {
            for &option in options {
                let rivals = &mut masks.as_flattened_mut()[option as usize * width..][..width];
                words.iter().for_each(|&(word, bits)| rivals[word as usize] |= bits);
                let (word, bit) = locate(option);
                rivals[word] &= !bit;
            }
        }
        Ok(Self::Dense(masks))
    }

    /// Takes the rivals of each of `chosen` out of `live`. `report` gets each word's place and the
    /// bits that it lost, which may be none.
    #[inline]
    pub(crate) fn exclude(
        &self,
        chosen: &[u32],
        items_of: &Lists<u32>,
        live: &mut [u64],
        mut report: impl FnMut(usize, u64),
    ) {
        match self {
            Self::Dense(masks) => {
                let blocks = live.as_chunks_mut::<BLOCK>().0;
                let width = blocks.len();
                for (place, block) in blocks.iter_mut().enumerate() {
                    let mut rivals = [0; BLOCK];
                    for &option in chosen {
                        let mask = &masks[option as usize * width + place];
                        (0..BLOCK).for_each(|word| rivals[word] |= mask[word]);
                    }
                    for word in 0..BLOCK {
                        report(place * BLOCK + word, block[word] & rivals[word]);
                        block[word] &= !rivals[word];
                    }
                }
            }
            Self::Sparse(words_of) => {
                for &option in chosen {
                    let (own_word, own_bit) = locate(option);
                    // The cover has failed, and going on would take quadratic time on a long item.
                    if live[own_word] & own_bit == 0 {
                        continue;
                    }
                    for &(word, bits) in items_of[option].iter().flat_map(|&item| &words_of[item]) {
                        let word = word as usize;
                        let lost = live[word] & bits & !if word == own_word { own_bit } else { 0 };
                        live[word] ^= lost;
                        report(word, lost);
                    }
                }
            }
        }
    }
}
