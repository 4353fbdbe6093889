//! The puzzles named on the command line, as one stream of pieces.

use crate::options::RuleOptions;
use crate::pipeline::Column;
use crate::shard::Shard;
use anyhow::Context;
use arcwise::sudoku::formats::{Chunk, Entry, ReadOptions, Reader, Symbols};
use arcwise_solve::Source;
use arcwise_sudoku_formats::read_text;
use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempPath;

/// The file name that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

/// Records to take at a time when nothing waits on them.
const BULK: usize = 4096;

/// Which puzzles to read, and how.
#[derive(clap::Args)]
pub struct InputOptions {
    /// Puzzle files: a puzzle a line, grids, CSV, JSON, TOML and more, told by their content; none,
    /// or -, is standard input
    #[arg(value_name = "FILE", default_value = STANDARD_INPUT, hide_default_value = true)]
    pub files: Vec<PathBuf>,
    /// Take only the K-th of N consecutive parts of the input, from 1
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// Carry these columns or keys of the input into csv or json, as text; OLD=NEW renames one
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    pub keep: Vec<Column>,
    #[command(flatten)]
    rules: RuleOptions,
    /// The symbols for the values 1, 2, ..., such as 0-9A-F
    #[arg(long, value_name = "LIST")]
    symbols: Option<Symbols>,
}

impl InputOptions {
    /// Every file that will be read, so that none is written over.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().chain(&self.rules.rules_file).cloned().collect()
    }

    /// Whether a person is typing the puzzles.
    pub fn is_typed(&self) -> bool {
        self.files.iter().any(|file| is_standard_input(file)) && io::stdin().is_terminal()
    }

    /// The input, cut to the shard if there is one.
    pub fn open(&self) -> anyhow::Result<Input> {
        let kept = Vec::from_iter(self.keep.iter().map(|column| column.source.clone()));
        let mut input = self.open_files(&self.files)?;
        input.options = input.options.with_kept(&kept);
        if let Some(shard) = self.shard {
            // The parts are consecutive, so the records have to be counted first.
            input.waiting.iter_mut().try_for_each(InputFile::make_rereadable)?;
            let counting = Input::new(input.waiting.clone(), input.options.clone());
            let total =
                counting.flat_map(Piece::entries).flatten().map(|entry| records(&entry)).sum();
            input.window = Some(Window {
                kept: shard.range(total),
                seen: 0,
                is_last: shard.number == shard.count,
            });
        }
        Ok(input)
    }

    /// All of the input, whatever the shard.
    pub fn open_whole(&self) -> anyhow::Result<Input> {
        anyhow::ensure!(
            self.keep.is_empty(),
            "this command has no line for each puzzle to --keep in"
        );
        self.open_files(&self.files)
    }

    /// Other `files` than the input, read under the same options.
    pub fn open_others(&self, files: &[PathBuf]) -> anyhow::Result<Input> {
        let are_shared = [files, &self.files].map(|it| it.iter().any(|it| is_standard_input(it)));
        anyhow::ensure!(are_shared != [true; 2], "standard input can be read only once");
        self.open_files(files)
    }

    fn open_files(&self, files: &[PathBuf]) -> anyhow::Result<Input> {
        let mut options = self.rules.read_options()?;
        if let Some(symbols) = &self.symbols {
            options = options.with_symbols(symbols.clone());
        }
        files.iter().for_each(|path| prompt_if_typed(path));
        Ok(Input::new(files.iter().map(|path| InputFile::new(path)).collect(), options))
    }
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new(STANDARD_INPUT)
}

/// What messages call `path`.
pub fn name_of(path: &Path) -> Cow<'_, str> {
    if is_standard_input(path) { "<stdin>".into() } else { path.to_string_lossy() }
}

/// Tells a person who named no file why nothing happens.
pub fn prompt_if_typed(path: &Path) {
    if is_standard_input(path) && io::stdin().is_terminal() {
        crate::console::say("arcwise: reading from the terminal; end with Ctrl-D");
    }
}

/// The text of `path`, where `-` is standard input, unless it is more than `most_bytes`.
pub fn read_whole(path: &Path, most_bytes: u64) -> io::Result<String> {
    prompt_if_typed(path);
    if is_standard_input(path) {
        read_text(io::stdin(), most_bytes)
    } else {
        read_text(std::fs::File::open(path)?, most_bytes)
    }
}

/// How many lines of output `entry` stands for.
pub fn records(entry: &Entry) -> usize {
    match entry {
        Entry::Puzzles(block) => block.len(),
        Entry::Invalid(_) => 1,
        _ => 0,
    }
}

#[derive(Clone)]
struct InputFile {
    name: Arc<str>,
    path: PathBuf,
    copy: Option<Arc<TempPath>>,
}

impl InputFile {
    fn new(path: &Path) -> Self {
        Self { name: name_of(path).into(), path: path.to_owned(), copy: None }
    }

    fn open(&self, options: ReadOptions) -> io::Result<Reader> {
        match &self.copy {
            Some(copy) => Reader::open(copy, options),
            None if is_standard_input(&self.path) => Ok(Reader::stdin(options)),
            None => Reader::open(&self.path, options),
        }
    }

    /// Why it cannot be opened, with advice if its name looks like a puzzle.
    fn explain(&self, error: io::Error) -> anyhow::Error {
        let is_grid = self.name.len() >= 16
            && self.name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        if is_grid && error.kind() == io::ErrorKind::NotFound {
            return anyhow::anyhow!("{error}; to give the puzzle itself, pipe it in with `echo`");
        }
        error.into()
    }

    /// Copies a pipe to a temporary file. Anything else that is not a file fails when it is read.
    fn make_rereadable(&mut self) -> anyhow::Result<()> {
        let mut pipe: Box<dyn io::Read> = if is_standard_input(&self.path) {
            Box::new(io::stdin())
        } else if self.path.metadata().is_ok_and(|file| crate::output::is_pipe(&file)) {
            Box::new(std::fs::File::open(&self.path).with_context(|| self.name.to_string())?)
        } else {
            return Ok(());
        };
        let mut copy = || -> io::Result<TempPath> {
            let mut file = tempfile::NamedTempFile::new()?;
            io::copy(&mut pipe, &mut file)?;
            Ok(file.into_temp_path())
        };
        let copy =
            Arc::new(copy().with_context(|| format!("cannot copy {} to split it", self.name))?);
        let path = copy.to_path_buf();
        crate::interrupt::on_interrupt(move || drop(std::fs::remove_file(path)));
        self.copy = Some(copy);
        Ok(())
    }
}

/// The records of one shard, and how many have gone by.
struct Window {
    kept: Range<usize>,
    seen: usize,
    is_last: bool,
}

impl Window {
    fn cut(&mut self, entry: Entry) -> Option<Entry> {
        let first = self.seen;
        self.seen += records(&entry);
        match entry {
            Entry::Puzzles(block) => {
                let (start, end) = (self.kept.start.max(first), self.kept.end.min(self.seen));
                (start < end).then(|| Entry::Puzzles(block.slice(start - first..end - first)))
            }
            Entry::Invalid(_) => self.kept.contains(&first).then_some(entry),
            // A warning may come before or after its puzzle.
            _ => (self.kept.start..=self.kept.end).contains(&first).then_some(entry),
        }
    }
}

/// Some consecutive records of one file.
pub struct Piece {
    /// What messages call the file.
    pub file: Arc<str>,
    /// How far through the input this piece ends, out of [`Input::length`].
    pub position: u64,
    content: anyhow::Result<Content>,
}

enum Content {
    Raw(Chunk),
    Parsed(Vec<Entry>),
}

impl Piece {
    /// Parses the records. An error means that the rest of the file could not be read.
    pub fn entries(self) -> anyhow::Result<Vec<Entry>> {
        Ok(match self.content.with_context(|| self.file.to_string())? {
            Content::Raw(chunk) => chunk.parse(),
            Content::Parsed(entries) => entries,
        })
    }
}

/// The files, read one after another.
pub struct Input {
    waiting: VecDeque<InputFile>,
    options: ReadOptions,
    reading: Option<(InputFile, Reader)>,
    bytes_before: u64,
    window: Option<Window>,
}

impl Input {
    fn new(waiting: VecDeque<InputFile>, options: ReadOptions) -> Self {
        Self { waiting, options, reading: None, bytes_before: 0, window: None }
    }

    /// How many records come before the shard.
    pub fn records_before(&self) -> usize {
        self.window.as_ref().map_or(0, |window| window.kept.start)
    }

    /// The position of the last piece, if that is known.
    pub fn length(&self) -> Option<u64> {
        if let Some(window) = &self.window {
            return Some(window.kept.len() as u64);
        }
        let length = |file: &InputFile| {
            file.path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
        };
        self.waiting.iter().map(length).sum()
    }

    fn next_piece(&mut self, most_records: usize) -> Option<Piece> {
        loop {
            let Some((file, reader)) = &mut self.reading else {
                let file = self.waiting.pop_front()?;
                match file.open(self.options.clone()) {
                    Ok(reader) => self.reading = Some((file, reader)),
                    Err(error) => {
                        let (position, content) = (self.bytes_before, Err(file.explain(error)));
                        return Some(Piece { file: file.name, position, content });
                    }
                }
                continue;
            };
            let chunk = reader.next_chunk(most_records).transpose();
            let (file, position) = (file.name.clone(), self.bytes_before + reader.bytes_read());
            if !matches!(chunk, Some(Ok(_))) {
                (self.reading, self.bytes_before) = (None, position);
            }
            if let Some(chunk) = chunk {
                return Some(Piece {
                    file,
                    position,
                    content: chunk.map(Content::Raw).map_err(Into::into),
                });
            }
        }
    }
}

impl Source for Input {
    type Job = Piece;

    fn next_job(&mut self, most_records: usize) -> Option<Piece> {
        let Some(mut window) = self.window.take() else { return self.next_piece(most_records) };
        let piece = loop {
            if window.seen >= window.kept.end && !window.is_last {
                break None;
            }
            let to_skip = window.kept.start.saturating_sub(window.seen).min(BULK);
            let Some(mut piece) = self.next_piece(most_records.max(to_skip)) else { break None };
            piece.position = window.seen.saturating_sub(window.kept.start) as u64;
            let Ok(Content::Raw(chunk)) = piece.content else { break Some(piece) };
            let kept: Vec<_> =
                chunk.parse().into_iter().filter_map(|entry| window.cut(entry)).collect();
            if !kept.is_empty() {
                break Some(Piece { content: Ok(Content::Parsed(kept)), ..piece });
            }
        };
        self.window = Some(window);
        piece
    }

    fn has_backlog(&self) -> bool {
        !self.waiting.is_empty()
            || self.reading.as_ref().is_some_and(|(_, reader)| reader.has_backlog())
    }
}

impl Iterator for Input {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        self.next_job(BULK)
    }
}
