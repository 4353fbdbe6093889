//! Where results go: standard output, or files that appear only when they are whole.

mod binding;
mod pictures;
mod series;
mod target;

pub use series::{NEXT_FILE, Pattern};
pub use target::{create_log, is_pipe};

use crate::{console, interrupt};
use anyhow::Context;
use binding::{Bind, Binding};
use pictures::Pictures;
use series::Series;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use target::{Draft, Target};

/// How long Ctrl-C waits for a write that is under way.
const PATIENCE: Duration = Duration::from_millis(400);

/// The destination of a command's results. It does not buffer: write whole lines, many at a time.
pub struct Output {
    shared: Arc<Shared>,
    is_terminal: bool,
    is_series: bool,
}

struct Shared {
    writer: Mutex<Writer>,
    /// Apart from the writer, so that Ctrl-C can reach it while a write is stuck.
    draft: Mutex<Option<Draft>>,
    is_interrupted: AtomicBool,
}

struct Writer {
    target: Target,
    series: Option<Series>,
    pictures: Pictures,
    binding: Option<Binding>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Output {
    /// Opens `path`, or standard output for `None` or `-`. Refuses to write over one of `inputs`,
    /// where `-` is standard input.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        let (target, draft) = Target::open(path, inputs)?;
        Ok(Self::new(target, draft, None, path.is_none() && io::stdout().is_terminal()))
    }

    /// Opens an output that gives each record a file of its own, named by `pattern`.
    pub fn open_series(pattern: Pattern, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        Ok(Self::new(Target::none(), None, Some(Series::new(pattern, inputs)?), false))
    }

    fn new(
        target: Target,
        draft: Option<Draft>,
        series: Option<Series>,
        is_terminal: bool,
    ) -> Self {
        let is_series = series.is_some();
        let shared = Arc::new(Shared {
            writer: Mutex::new(Writer {
                target,
                series,
                pictures: Pictures::default(),
                binding: None,
            }),
            draft: Mutex::new(draft),
            is_interrupted: AtomicBool::new(false),
        });
        let in_hook = Arc::clone(&shared);
        interrupt::on_interrupt(move || in_hook.keep_draft());
        Self { shared, is_terminal, is_series }
    }

    /// Whether each record gets a file of its own.
    pub fn is_series(&self) -> bool {
        self.is_series
    }

    /// Numbers the files of a series as if `records` had been written already.
    pub fn skip(&self, records: usize) {
        let mut writer = lock(&self.shared.writer);
        writer.series.iter_mut().for_each(|series| series.skip(records));
        writer.binding.iter_mut().for_each(|binding| binding.before += records);
    }

    /// Holds back the lines of each file, one a record, and writes what `bind` makes of them.
    pub fn bind_with(&self, bind: Bind) {
        lock(&self.shared.writer).binding = Some(Binding::new(bind));
    }

    /// What to write before the first record and before each other, given a format's own.
    pub fn framing(&self, header: &[u8], separator: &[u8]) -> [Vec<u8>; 2] {
        if self.is_series {
            let opening = [&[NEXT_FILE], header].concat();
            return [opening.clone(), opening];
        }
        [header.to_vec(), separator.to_vec()]
    }

    /// Writes all of `text` to standard output.
    pub fn print(text: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(text.as_ref())
            .and_then(|()| out.flush())
            .context("cannot write standard output")
    }

    /// Whether a person is reading.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Writes whole lines.
    pub fn write(&self, lines: &[u8]) -> anyhow::Result<()> {
        self.write_then(lines, || ())
    }

    /// Writes whole lines and calls `record`, with no Ctrl-C between the two.
    pub fn write_then(&self, lines: &[u8], record: impl FnOnce()) -> anyhow::Result<()> {
        let mut writer = lock(&self.shared.writer);
        if self.shared.is_interrupted.load(Ordering::SeqCst) {
            drop(writer);
            wait_for_exit();
        }
        let written = writer.write(lines, &self.shared.draft);
        match written {
            Ok(()) => record(),
            Err(_) => drop(lock(&self.shared.draft).take()),
        }
        written
    }

    /// Has Ctrl-C call `report` once writing has stopped.
    pub fn on_interrupt(&self, report: impl FnOnce() + Send + 'static) {
        let shared = Arc::clone(&self.shared);
        interrupt::on_interrupt(move || {
            shared.stop_writing();
            report();
        });
    }

    /// Gives a file its name. An output that is dropped instead leaves no file.
    pub fn finish(self) -> anyhow::Result<()> {
        lock(&self.shared.writer).end_file()?;
        lock(&self.shared.writer).pictures.warn(self.is_series);
        lock(&self.shared.draft).take().map_or(Ok(()), Draft::persist)
    }

    /// Leaves no file, even if the process ends without dropping this.
    pub fn discard(&self) {
        lock(&self.shared.draft).take();
    }

    /// Ends an output that lacks some results. A file keeps a name that says so.
    pub fn abandon(self) {
        self.shared.keep_draft();
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // The Ctrl-C hook shares the draft, so it would otherwise outlive this value.
        self.discard();
    }
}

impl Writer {
    fn write(&mut self, lines: &[u8], draft: &Mutex<Option<Draft>>) -> anyhow::Result<()> {
        if self.series.is_none() {
            return self.append(lines);
        }
        for (index, part) in lines.split(|&byte| byte == NEXT_FILE).enumerate() {
            if index > 0 {
                self.end_file()?;
                // Closed first, since not every system can rename an open file.
                self.target = Target::none();
                lock(draft).take().map(Draft::persist).transpose()?;
                if let Some(series) = &mut self.series {
                    (self.target, *lock(draft)) = series.open_next()?;
                }
                self.pictures.next_file();
            }
            self.append(part)?;
        }
        Ok(())
    }

    fn append(&mut self, lines: &[u8]) -> anyhow::Result<()> {
        self.pictures.note(lines);
        match &mut self.binding {
            Some(binding) => binding.add(lines),
            None => self.target.write(lines),
        }
    }

    fn end_file(&mut self) -> anyhow::Result<()> {
        let file = self.binding.as_mut().map(Binding::take).transpose()?.flatten();
        file.map_or(Ok(()), |file| self.target.write(&file))
    }
}

impl Shared {
    fn stop_writing(&self) {
        if !self.is_interrupted.swap(true, Ordering::SeqCst) {
            let started = Instant::now();
            while self.writer.try_lock().is_err() && started.elapsed() < PATIENCE {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }

    fn keep_draft(&self) {
        self.stop_writing();
        let mut draft = lock(&self.draft);
        if let Some(Draft { path, .. }) = draft.take()
            && fs::metadata(&path).is_ok_and(|file| file.len() > 0)
            && let Ok(path) = path.keep()
        {
            console::say(format_args!("arcwise: the results so far are in {}", path.display()));
        }
    }
}

/// The Ctrl-C thread is about to end the process.
pub fn wait_for_exit() -> ! {
    loop {
        std::thread::park();
    }
}
