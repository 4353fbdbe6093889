//! The set of a frame's options that are still live.
//!
//! Everything here is inlined, so that it is compiled for the processor that the walk has found.

use super::frame::{BLOCK, Frame};
use super::residue::ALL;

pub(super) trait Live<'a> {
    /// Whether no frame is narrower.
    const IS_NARROWEST: bool;
    /// Whether a step may be long, so that even a forced one must look at the deadline.
    const IS_WIDE: bool;

    /// All the options of `frame`. `spare` is memory to use, which [`finish`](Self::finish) returns.
    fn new(frame: &'a Frame, spare: &mut Vec<Vec<u64>>) -> Self;

    fn finish(self, spare: &mut Vec<Vec<u64>>);

    /// A narrow set is copied, so that it need not leave the registers.
    fn words(&self) -> impl AsRef<[u64]>;

    /// How many live options `mask` has.
    fn count(&self, mask: u32) -> u32;

    fn remove(&mut self, mask: u32);

    /// Removes the options of `mask` that are not in `kept`.
    fn remove_except(&mut self, mask: u32, kept: u32);

    /// Removes the first live option of `mask`, which must have one, and gives its number.
    fn take_first(&mut self, mask: u32) -> usize;

    #[inline(always)]
    fn save(&self, stack: &mut Vec<u64>) {
        stack.extend_from_slice(self.words().as_ref());
    }

    /// Becomes the set on top of `stack`, and takes it off.
    fn restore(&mut self, stack: &mut Vec<u64>);
}

#[inline(always)]
fn count_common<const N: usize>(a: &[u64; N], b: &[u64; N]) -> u32 {
    let mut count = 0;
    for word in 0..N {
        count += (a[word] & b[word]).count_ones();
    }
    count
}

/// A set that fits in registers.
pub(super) struct Narrow<'a, const N: usize> {
    masks: &'a [[u64; N]],
    live: [u64; N],
}

impl<'a, const N: usize> Live<'a> for Narrow<'a, N> {
    const IS_NARROWEST: bool = N == 1;
    const IS_WIDE: bool = false;

    #[inline(always)]
    fn new(frame: &'a Frame, _: &mut Vec<Vec<u64>>) -> Self {
        let masks = frame.masks.as_chunks().0;
        Self { masks, live: masks[ALL as usize] }
    }

    #[inline(always)]
    fn finish(self, _: &mut Vec<Vec<u64>>) {}

    #[inline(always)]
    fn words(&self) -> impl AsRef<[u64]> {
        self.live
    }

    #[inline(always)]
    fn count(&self, mask: u32) -> u32 {
        count_common(&self.live, &self.masks[mask as usize])
    }

    #[inline(always)]
    fn remove(&mut self, mask: u32) {
        let mask = &self.masks[mask as usize];
        self.live = std::array::from_fn(|word| self.live[word] & !mask[word]);
    }

    #[inline(always)]
    fn remove_except(&mut self, mask: u32, kept: u32) {
        let (mask, kept) = (&self.masks[mask as usize], &self.masks[kept as usize]);
        for word in 0..N {
            self.live[word] &= !mask[word] | kept[word];
        }
    }

    #[inline(always)]
    fn take_first(&mut self, mask: u32) -> usize {
        // Which word has the option is anybody's guess, so this has no branch.
        let (mask, mut first, mut is_sought) = (&self.masks[mask as usize], 0, u64::MAX);
        for (word, live) in self.live.iter_mut().enumerate() {
            let bits = *live & mask[word];
            first += u64::from(bits.trailing_zeros()) & is_sought;
            *live ^= bits & bits.wrapping_neg() & is_sought;
            is_sought &= u64::from(bits != 0).wrapping_sub(1);
        }
        first as usize
    }

    #[inline(always)]
    fn restore(&mut self, stack: &mut Vec<u64>) {
        let start = stack.len() - N;
        self.live.copy_from_slice(&stack[start..]);
        stack.truncate(start);
    }
}

/// A set of any size.
pub(super) struct Wide<'a> {
    frame: &'a Frame,
    live: Vec<u64>,
}

impl<'a> Wide<'a> {
    /// The words of `mask` that lie in the span of `within`, and where they start.
    #[inline(always)]
    fn part(&self, mask: u32, within: u32) -> (usize, &'a [u64]) {
        let Frame { masks, spans, width, .. } = self.frame;
        let (first, end) = spans[within as usize];
        (first * BLOCK, &masks[mask as usize * width..][first * BLOCK..end * BLOCK])
    }
}

impl<'a> Live<'a> for Wide<'a> {
    const IS_NARROWEST: bool = false;
    const IS_WIDE: bool = true;

    #[inline(always)]
    fn new(frame: &'a Frame, spare: &mut Vec<Vec<u64>>) -> Self {
        let mut live = spare.pop().unwrap_or_default();
        frame.masks[..frame.width].clone_into(&mut live);
        Self { frame, live }
    }

    #[inline(always)]
    fn finish(self, spare: &mut Vec<Vec<u64>>) {
        spare.push(self.live);
    }

    #[inline(always)]
    fn words(&self) -> impl AsRef<[u64]> {
        &self.live
    }

    #[inline(always)]
    fn count(&self, mask: u32) -> u32 {
        let ((start, mask), mut count) = (self.part(mask, mask), 0);
        let live = self.live[start..].as_chunks::<BLOCK>().0;
        for (live, mask) in live.iter().zip(mask.as_chunks().0) {
            count += count_common(live, mask);
        }
        count
    }

    #[inline(always)]
    fn remove(&mut self, mask: u32) {
        let (start, mask) = self.part(mask, mask);
        for (live, mask) in self.live[start..].iter_mut().zip(mask) {
            *live &= !mask;
        }
    }

    #[inline(always)]
    fn remove_except(&mut self, mask: u32, kept: u32) {
        let ((start, mask), (_, kept)) = (self.part(mask, mask), self.part(kept, mask));
        for ((live, mask), kept) in self.live[start..].iter_mut().zip(mask).zip(kept) {
            *live &= !mask | kept;
        }
    }

    #[inline(always)]
    fn take_first(&mut self, mask: u32) -> usize {
        let (start, mask) = self.part(mask, mask);
        let live = &mut self.live[start..];
        let word = live.iter().zip(mask).position(|(live, mask)| live & mask != 0).unwrap_or(0);
        let bit = (live[word] & mask[word]).trailing_zeros();
        live[word] &= !(1 << bit);
        (start + word) * 64 + bit as usize
    }

    #[inline(always)]
    fn restore(&mut self, stack: &mut Vec<u64>) {
        let start = stack.len() - self.live.len();
        self.live.copy_from_slice(&stack[start..]);
        stack.truncate(start);
    }
}
