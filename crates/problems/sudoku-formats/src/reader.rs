//! Cuts an input into chunks of whole records.

use crate::forms::Lines;
use crate::input::LONGEST_LINE;
use crate::options::Settings;
use crate::{Chunk, Entry, ReadError, ReadOptions};
use arcwise_sudoku::Puzzle;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

/// Reads the puzzles of one input, in any form, in bounded memory.
///
/// As an iterator it gives each record in turn, and drops warnings.
pub struct Reader {
    input: BufReader<Box<dyn Read + Send>>,
    settings: Arc<Settings>,
    lines: u64,
    bytes: u64,
    parsed: VecDeque<Result<Puzzle, ReadError>>,
}

impl Reader {
    /// Reads from a stream.
    pub fn new(stream: impl Read + Send + 'static, options: ReadOptions) -> Self {
        let input = BufReader::with_capacity(1 << 17, Box::new(stream) as Box<_>);
        let settings = Arc::new(Settings::new(options));
        Self { input, settings, lines: 0, bytes: 0, parsed: VecDeque::new() }
    }

    /// Reads a file.
    pub fn open(path: &Path, options: ReadOptions) -> io::Result<Self> {
        Ok(Self::new(File::open(path)?, options))
    }

    /// Reads standard input.
    pub fn stdin(options: ReadOptions) -> Self {
        Self::new(io::stdin(), options)
    }

    /// The next records, about `most_records` at most, or `None` at the end.
    pub fn next_chunk(&mut self, most_records: usize) -> Result<Option<Chunk>, ReadError> {
        let (first_line, mut bytes) = (self.lines + 1, Vec::new());
        for _ in 0..most_records.max(1) {
            self.lines += 1;
            if (&mut self.input).take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)?
                == LONGEST_LINE
            {
                return Err(ReadError::refused(self.lines, "the line is longer than 1 MiB"));
            }
            if memchr::memchr(b'\n', self.input.buffer()).is_none() {
                break;
            }
        }
        self.bytes += bytes.len() as u64;
        let settings = self.settings.clone();
        Ok((!bytes.is_empty()).then_some(Chunk(Lines { settings, first_line, bytes })))
    }

    /// Whether more input is already at hand.
    pub fn has_backlog(&self) -> bool {
        !self.input.buffer().is_empty()
    }

    /// How much of the raw input has been read.
    pub fn bytes_read(&self) -> u64 {
        self.bytes
    }
}

impl Iterator for Reader {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.parsed.is_empty() {
            let chunk = match self.next_chunk(256).transpose()? {
                Ok(chunk) => chunk,
                Err(error) => return Some(Err(error)),
            };
            for entry in chunk.parse() {
                match entry {
                    Entry::Puzzles(block) => {
                        self.parsed.extend((0..block.len()).map(|index| Ok(block.puzzle(index))));
                    }
                    Entry::Invalid(problem) => {
                        self.parsed.push_back(Err(ReadError::Invalid(problem)))
                    }
                    Entry::Warning(_) => {}
                }
            }
        }
        self.parsed.pop_front()
    }
}

/// Reads the one puzzle that `text` holds, in any form.
pub fn parse_puzzle(text: &str) -> Result<Puzzle, ReadError> {
    parse_puzzle_with(text, ReadOptions::default())
}

/// Reads the one puzzle that `text` holds, under `options`.
pub(crate) fn parse_puzzle_with(text: &str, options: ReadOptions) -> Result<Puzzle, ReadError> {
    let mut reader = Reader::new(io::Cursor::new(text.to_owned()), options);
    let puzzle = reader.next().ok_or(ReadError::NoPuzzle)??;
    reader.next().transpose()?.map_or(Ok(puzzle), |_| Err(ReadError::SeveralPuzzles))
}
