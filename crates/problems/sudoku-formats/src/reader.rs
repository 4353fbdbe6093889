//! Cuts an input into chunks of whole records.

use crate::forms::{Parser, Step};
use crate::found::Findings;
use crate::input::{Buffer, Source};
use crate::kept::RECORDS_TO_SEARCH;
use crate::options::Settings;
use crate::streak::Streak;
use crate::{Chunk, Entry, ReadError, ReadOptions};
use arcwise_sudoku::Puzzle;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// A chunk closes after this much input, however few its records.
const MOST_CHUNK_BYTES: u64 = 1 << 21;
const RECORDS_AN_ITERATION: usize = 256;

/// Reads the puzzles of one input, in any form, in bounded memory.
///
/// As an iterator it gives each record in turn, and drops warnings.
///
/// ```
/// use arcwise_sudoku_formats::{ReadOptions, Reader};
///
/// let text = "Monday\n1,,,\n,,2,\n,3,,\n,,,4\n";
/// let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
/// assert_eq!(reader.next().unwrap()?.cells()[..7], [1, 0, 0, 0, 0, 0, 2]);
/// # Ok::<(), arcwise_sudoku_formats::ReadError>(())
/// ```
pub struct Reader {
    source: Source,
    buffer: Buffer,
    parser: Parser,
    /// While there is one, the parser rests.
    streak: Option<Streak>,
    findings: Findings,
    /// Set when the input is over; an error waits here for the records before it to be taken.
    ending: Option<Result<(), ReadError>>,
    parsed: VecDeque<Result<Puzzle, ReadError>>,
}

impl Reader {
    /// Reads from a stream.
    pub fn new(stream: impl Read + Send + 'static, options: ReadOptions) -> Self {
        Self::on(Source::new(stream, false), options)
    }

    /// Reads a file.
    pub fn open(path: &Path, options: ReadOptions) -> io::Result<Self> {
        File::open(path).map(|file| Self::on(Source::of_file(file), options))
    }

    /// Reads standard input.
    pub fn stdin(options: ReadOptions) -> Self {
        #[cfg(unix)]
        if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
            return Self::on(Source::of_file(descriptor.into()), options);
        }
        Self::new(io::stdin(), options)
    }

    pub(crate) fn on(source: Source, options: ReadOptions) -> Self {
        let parser = Parser::default();
        let findings = Findings::new(Arc::new(Settings::new(options)));
        let (buffer, parsed) = Default::default();
        Self { source, buffer, parser, streak: None, findings, ending: None, parsed }
    }

    /// The same reader with only its forms, which a series has to agree with.
    #[cfg(test)]
    pub(crate) fn without_stencils(mut self) -> Self {
        self.parser.has_no_stencils = true;
        self
    }

    /// The next records, `most_records` at most, or `None` at the end. A chunk may have none.
    ///
    /// It does not wait for a chunk to fill. Only rows of a grid, which later lines could change
    /// the meaning of, are held back until the input pauses for a tenth of a second.
    pub fn next_chunk(&mut self, most_records: usize) -> Result<Option<Chunk>, ReadError> {
        let most_records = most_records.max(1);
        if self.ending.is_none() {
            self.ending = match self.find_columns().and_then(|()| self.gather(most_records)) {
                Ok(Step::Finished) if !self.findings.has_had_records() => {
                    Some(Err(self.parser.lack_of_records()))
                }
                Ok(Step::Finished) => Some(Ok(())),
                Ok(_) => None,
                Err(error) => {
                    self.parser.release_held(&mut self.findings);
                    Some(Err(error))
                }
            };
        }
        // After an error, the rows that came before it are still given.
        if self.ending.is_some() {
            while self.findings.len() < most_records && self.parser.read_queued(&mut self.findings)
            {
            }
        }
        if self.findings.is_empty() && self.findings.prefetches.is_empty() {
            return self.ending.replace(Ok(())).transpose().map(|_| None);
        }
        let settings = self.findings.decoder.settings().clone();
        let chunk = Chunk::new(settings, self.findings.take(most_records));
        Ok(Some(chunk.with_prefetches(std::mem::take(&mut self.findings.prefetches))))
    }

    /// Reads on until each column to keep has turned up, so that a wrong name fails before any
    /// record is handed out.
    fn find_columns(&mut self) -> Result<(), ReadError> {
        while self.findings.lacks_a_column() && self.findings.len() < RECORDS_TO_SEARCH {
            match self.parser.step(&mut self.buffer, &mut self.findings, false)? {
                Step::Advanced => {}
                Step::NeedsInput => self.source.fill(&mut self.buffer)?,
                Step::Finished => break,
            }
        }
        let settings = self.findings.decoder.settings().clone();
        match &settings.keeper {
            Some(keeper) if !keeper.has_all() && self.findings.has_had_records() => {
                (self.parser, self.findings) = (Parser::default(), Findings::new(settings.clone()));
                Err(io::Error::new(io::ErrorKind::InvalidInput, keeper.lack()).into())
            }
            _ => Ok(()),
        }
    }

    /// Parses until there is something to hand out, and on while that takes no waiting.
    fn gather(&mut self, most_records: usize) -> Result<Step, ReadError> {
        let enough = self.buffer.position() + MOST_CHUNK_BYTES;
        // What is left of a slot goes by itself, so that the next need not be split too.
        if self.streak.is_some() && !self.findings.is_empty() {
            return Ok(Step::Advanced);
        }
        loop {
            let room = most_records.saturating_sub(self.findings.len());
            if !self.findings.prefetches.is_empty() {
                return Ok(Step::Advanced);
            }
            if room == 0 || (self.buffer.position() > enough && !self.findings.is_empty()) {
                // Finding the end now tells the caller that a lone puzzle needs no threads.
                if self.source.is_file() && self.is_drained() {
                    self.source.fill_within(Duration::ZERO, &mut self.buffer);
                }
                return Ok(Step::Advanced);
            }
            if let Some(streak) = &mut self.streak {
                let input = (&mut self.source, &mut self.buffer);
                match streak.step(input, &mut self.findings, (room, most_records))? {
                    Step::Advanced => {}
                    Step::NeedsInput => return Ok(Step::NeedsInput),
                    Step::Finished => self.streak = None,
                }
                continue;
            }
            match self.parser.step(&mut self.buffer, &mut self.findings, true)? {
                Step::Advanced => {
                    let series = self.parser.take_series();
                    self.streak =
                        series.map(|series| Streak::new(series, &self.source, &self.buffer));
                }
                Step::Finished => return Ok(Step::Finished),
                Step::NeedsInput if self.source.is_file() => self.source.fill(&mut self.buffer)?,
                Step::NeedsInput if !self.findings.is_empty() => return Ok(Step::NeedsInput),
                Step::NeedsInput if self.parser.awaits_pause() && self.buffer.rest().is_empty() => {
                    if !self.source.fill_unless_paused(&mut self.buffer)? {
                        self.parser.release_held(&mut self.findings);
                    }
                }
                Step::NeedsInput => self.source.fill(&mut self.buffer)?,
            }
        }
    }

    /// Whether more input is already at hand.
    pub fn has_backlog(&self) -> bool {
        let unread = self.source.is_file() && !self.buffer.has_ended();
        !self.findings.is_empty()
            || self.parser.has_queued()
            || (self.ending.is_none() && (unread || !self.is_drained()))
    }

    fn is_drained(&self) -> bool {
        self.buffer.rest().len() < 8 && self.buffer.rest().trim_ascii().is_empty()
    }

    /// How much of the raw input has been read.
    pub fn bytes_read(&self) -> u64 {
        self.source.raw_bytes()
    }
}

impl Iterator for Reader {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.parsed.is_empty() {
            let chunk = match self.next_chunk(RECORDS_AN_ITERATION).transpose()? {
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

/// As [`parse_puzzle`], under `options`.
pub fn parse_puzzle_with(text: &str, options: ReadOptions) -> Result<Puzzle, ReadError> {
    let source = Source::new(io::Cursor::new(text.to_owned()), true);
    let mut reader = Reader::on(source, options);
    let puzzle = reader.next().ok_or(ReadError::NoPuzzle)??;
    reader.next().transpose()?.map_or(Ok(puzzle), |_| Err(ReadError::SeveralPuzzles))
}
