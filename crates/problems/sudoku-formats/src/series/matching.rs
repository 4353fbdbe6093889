//! The inner loops of a stencil. Each checks a stretch of a record, and copies its cells as text.

/// Bytes are compared so many at a time, so a record needs that many after it.
pub(super) const LANES: usize = 16;

/// A stretch in which each byte has its place.
#[derive(Default)]
pub(super) struct Fixed {
    pub(super) length: usize,
    tests: Vec<Test>,
    pub(super) places: Vec<u32>,
}

/// Each byte is at most its `span` above its `low`, or is its `other`.
#[derive(Clone, Copy)]
struct Test {
    low: [u8; LANES],
    span: [u8; LANES],
    other: [u8; LANES],
}

/// A cell and the first few bytes after it.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub(super) bits: u64,
    mask: u64,
    pub(super) length: usize,
}

impl Fixed {
    pub(super) fn push(&mut self, low: u8, span: u8, other: u8) {
        const ANY: Test = Test { low: [0; LANES], span: [u8::MAX; LANES], other: [0; LANES] };
        self.tests.resize(self.length / LANES + 1, ANY);
        let (test, lane) = (&mut self.tests[self.length / LANES], self.length % LANES);
        (test.low[lane], test.span[lane], test.other[lane]) = (low, span, other);
        self.length += 1;
    }

    /// It has no branch on a byte, so that it compiles to vector code.
    #[inline]
    pub(super) fn read(&self, bytes: &[u8], cells: &mut [u8]) -> Option<usize> {
        let bytes = bytes.get(..self.tests.len() * LANES)?;
        let mut faults = [0; LANES];
        for (bytes, test) in bytes.as_chunks::<LANES>().0.iter().zip(&self.tests) {
            for lane in 0..LANES {
                let over = bytes[lane].wrapping_sub(test.low[lane]).saturating_sub(test.span[lane]);
                faults[lane] |= over.min(bytes[lane] ^ test.other[lane]);
            }
        }
        match self.places[..] {
            [first, .., last] if (last - first) as usize + 1 == cells.len() => {
                cells.copy_from_slice(&bytes[first as usize..=last as usize]);
            }
            _ => cells
                .iter_mut()
                .zip(&self.places)
                .for_each(|(cell, &at)| *cell = bytes[at as usize]),
        }
        (faults == [0; LANES]).then_some(self.length)
    }
}

impl Word {
    /// The place of a given's digit, which is tested apart.
    pub(super) const DIGIT: Self = Self { bits: 0, mask: 0, length: 1 };

    pub(super) fn push(&mut self, byte: u8) {
        self.bits |= u64::from(byte) << (8 * self.length);
        self.mask |= 0xff << (8 * self.length);
        self.length += 1;
    }
}

/// Whether a cell is blank is a coin toss, so nothing branches on it.
pub(super) fn read_loose(words: &[[Word; 2]], bytes: &[u8], cells: &mut [u8]) -> Option<usize> {
    let (mut length, mut faults) = (0, 0);
    for (words, cell) in words.iter().zip(cells) {
        let text = u64::from_le_bytes(*bytes.get(length..)?.first_chunk()?);
        let is_given = matches!(text as u8, b'1'..=b'9');
        let word = &words[usize::from(is_given)];
        faults |= (text ^ word.bits) & word.mask;
        *cell = text as u8;
        length += std::hint::select_unpredictable(is_given, words[1].length, words[0].length);
    }
    (faults == 0).then_some(length)
}

/// Like [`read_loose`], but no load waits for the one before, which is four times as fast.
pub(super) fn read_fields(separator: u8, bytes: &[u8], cells: &mut [u8]) -> Option<usize> {
    let (mut count, mut length, mut last) = (0, 0, separator);
    // A cell is left with the byte before its separator.
    while let Some(cell) = cells.get_mut(count) {
        *cell = std::mem::replace(&mut last, *bytes.get(length)?);
        (count, length) = (count + usize::from(last == separator), length + 1);
    }
    let givens =
        cells.iter().fold(0, |givens, cell| givens + u8::from(matches!(cell, b'1'..=b'9')));
    (length == count + usize::from(givens)).then_some(length)
}
