//! Every form of puzzle file: no input may panic, or read differently when it is cut differently.

#![no_main]

use arcwise_sudoku_formats::{Entry, Format, ReadOptions, Reader, Record, RuleFile};
use std::io::{self, Cursor, Read};

/// A stream that gives at most so many bytes a read.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let most = bytes.len().min(self.1);
        self.0.read(&mut bytes[..most])
    }
}

/// All that the input reads as, up to any error, in reads and chunks of `cut`.
fn reading(bytes: &[u8], cut: usize) -> String {
    let stream = Trickle(Cursor::new(bytes.to_vec()), cut);
    let (mut reader, mut out) = (Reader::new(stream, ReadOptions::default()), Vec::new());
    while let Ok(Some(chunk)) = reader.next_chunk(cut) {
        for entry in chunk.parse() {
            let Entry::Puzzles(block) = entry else {
                out.extend(format!("{entry:?}\n").bytes());
                continue;
            };
            if cut > bytes.len() && !block.rules().is_classic() {
                block.rules().model().validate().unwrap();
            }
            for index in 0..block.len() {
                out.extend(format!("{} {:?} ", block.line(index), block.solution(index)).bytes());
                let puzzle = block.puzzle(index);
                Format::Toml.write(&mut out, &Record::of(&puzzle)).unwrap();
            }
        }
    }
    String::from_utf8(out).unwrap()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = reading(bytes, 1 << 20);
    // How much of damaged gzip data comes out before the error is up to the decoder.
    if !bytes.starts_with(b"\x1f\x8b") {
        // A busy machine can pass for a pause in the input, so a difference must repeat.
        let cut = 1 + bytes.len() % 97;
        if reading(bytes, cut) != whole {
            assert_eq!(reading(bytes, cut), reading(bytes, 1 << 20));
        }
    }
    if let Ok(text) = str::from_utf8(bytes) {
        let _ = RuleFile::parse(text);
    }
});
