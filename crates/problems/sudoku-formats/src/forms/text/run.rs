//! Rows that wait to be cut into grids. The older ones of a long run wait in a temporary file.

use super::row::{Doubt, EMPTY_LINE, Row};
use crate::grid::Mark;
use arcwise_sudoku::Shape;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// About how many bytes of rows stay in memory.
const IN_MEMORY: usize = 8 << 20;
/// The latest rows always do: enough for the largest grid with its rules.
const RECENT: usize = 128;

/// Rows in order, which can be gone through any number of times.
#[derive(Clone, Default)]
pub(super) struct Run {
    spill: Option<Spill>,
    spilled: usize,
    recent: Vec<Arc<Row>>,
    weight: usize,
}

impl Run {
    pub(super) fn len(&self) -> usize {
        self.spilled + self.recent.len()
    }

    /// The last [`RECENT`] rows, or all if there are fewer.
    pub(super) fn recent(&self) -> &[Arc<Row>] {
        &self.recent[self.recent.len().saturating_sub(RECENT)..]
    }

    /// The last rows and their width, if they are as many as they are wide, apart from rules.
    pub(super) fn last_square(&self) -> Option<(&[Arc<Row>], usize)> {
        let recent = self.recent();
        let size = recent.iter().rev().find(|row| !row.is_hollow).or(recent.last())?.width();
        let is_rule = |at: &usize| recent[*at].is_hollow && recent[*at].width() != size;
        let rows = (0..recent.len()).rev().filter(|at| !is_rule(at));
        let first = rows.take_while(|&at| recent[at].width() == size).nth(size - 1)?;
        let border = first.checked_sub(1).filter(|above| is_rule(above) && recent[first].gap == 0);
        Some((&recent[border.unwrap_or(first)..], size)).filter(|_| size >= Shape::MIN_SIZE)
    }

    /// Whether `row` seems to be one of a grid that has begun.
    pub(super) fn is_continued_by(&self, row: &Row) -> bool {
        let others = self.recent().iter().filter(|held| held.width() != row.width()).count();
        let mut last = self.recent().iter().rev().take(4).filter(|held| held.is_solid());
        last.any(|held| held.width().abs_diff(row.width()) <= 1)
            && (row.gap < EMPTY_LINE || !(self.len() - others).is_multiple_of(row.width()))
    }

    /// Whether most rows are a few digits among spaces.
    pub(super) fn has_blank_spaces(&self) -> bool {
        let spaced = self.recent().iter().filter(|row| row.doubt == Doubt::Spaces).count();
        spaced >= 4 && spaced * 2 > self.recent().len()
    }

    pub(super) fn push(&mut self, row: Row) -> io::Result<()> {
        let words = row.marks.iter().map(|mark| match mark {
            Mark::Word(text) => text.len(),
            _ => 0,
        });
        self.weight += size_of::<Row>() + size_of_val(&row.marks[..]) + words.sum::<usize>();
        self.recent.push(Arc::new(row));
        if self.weight > IN_MEMORY {
            let older = self.recent.len().saturating_sub(RECENT);
            self.write(older).map_err(|error| {
                let cause = format!("a long run of rows needs a temporary file: {error}");
                io::Error::new(error.kind(), cause)
            })?;
            self.recent.drain(..older);
            (self.spilled, self.weight) = (self.spilled + older, 0);
        }
        Ok(())
    }

    fn write(&mut self, count: usize) -> io::Result<()> {
        let spill = match &mut self.spill {
            Some(spill) => spill,
            none => {
                let shared = Shared { file: tempfile::tempfile()?, failure: None };
                none.insert(Spill { shared: Arc::new(Mutex::new(shared)), offset: 0 })
            }
        };
        let mut bytes = Vec::new();
        self.recent[..count].iter().for_each(|row| encode(row, &mut bytes));
        let file = &mut spill.lock().file;
        file.seek(SeekFrom::End(0))?;
        file.write_all(&bytes)
    }

    /// Takes off the last `count` rows, which are among the [`recent`](Self::recent) ones.
    pub(super) fn split_off(&mut self, count: usize) -> Self {
        Self { recent: self.recent.split_off(self.recent.len() - count), ..Self::default() }
    }

    /// All the rows. If the file fails they end early, and [`check`](Self::check) says why.
    pub(super) fn rows(&self) -> impl Iterator<Item = Arc<Row>> + Send + use<> {
        let (mut file, mut line) = (self.spill.clone().map(BufReader::new), Vec::new());
        let older = (0..self.spilled).map_while(move |_| {
            let file = file.as_mut()?;
            line.clear();
            let row = file.read_until(b'\n', &mut line).and_then(|_| {
                decode(&line).ok_or_else(|| io::Error::other("the temporary file is damaged"))
            });
            row.map_err(|error| file.get_ref().lock().failure = Some(error)).ok().map(Arc::new)
        });
        older.chain(self.recent.clone())
    }

    pub(super) fn check(&self) -> io::Result<()> {
        self.spill.as_ref().and_then(|spill| spill.lock().failure.take()).map_or(Ok(()), Err)
    }
}

/// A reader of the file, with a place of its own.
#[derive(Clone)]
struct Spill {
    shared: Arc<Mutex<Shared>>,
    offset: u64,
}

struct Shared {
    file: File,
    failure: Option<io::Error>,
}

impl Spill {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read for Spill {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut shared = self.lock();
        shared.file.seek(SeekFrom::Start(self.offset))?;
        let count = shared.file.read(bytes)?;
        drop(shared);
        self.offset += count as u64;
        Ok(count)
    }
}

/// A row is a line of fields with a CR between them, since no cell holds the end of a line.
fn encode(row: &Row, bytes: &mut Vec<u8>) {
    let flags = row.doubt as u8 * 4 + u8::from(row.is_hollow) * 2 + u8::from(row.has_remark);
    bytes.extend(format!("{}\r{}\r{flags}", row.line, row.gap).bytes());
    for mark in &row.marks {
        bytes.push(b'\r');
        match mark {
            Mark::Empty => {}
            Mark::Single(symbol) => bytes.extend(symbol.encode_utf8(&mut [0; 4]).bytes()),
            Mark::Word(text) => bytes.extend(text.bytes().chain(*b"w")),
        }
    }
    bytes.push(b'\n');
}

fn decode(line: &[u8]) -> Option<Row> {
    let mut fields = str::from_utf8(line).ok()?.strip_suffix('\n')?.split('\r');
    let mut number = || fields.next()?.parse::<u64>().ok();
    let (line, gap, flags) = (number()?, number()? as u32, number()? as usize);
    let doubt = *[Doubt::None, Doubt::Number, Doubt::Odd, Doubt::Spaces].get(flags / 4)?;
    let mark = |field: &str| match (field.parse(), field.strip_suffix('w')) {
        (Ok(symbol), _) => Mark::Single(symbol),
        (_, Some(word)) => Mark::Word(word.into()),
        _ => Mark::Empty,
    };
    let (marks, is_hollow, has_remark) = (fields.map(mark).collect(), flags & 2 > 0, flags & 1 > 0);
    Some(Row { line, marks, doubt, is_hollow, has_remark, gap })
}
