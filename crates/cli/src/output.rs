//! Where results go: standard output, or a file that appears only when it is whole.

use crate::{console, interrupt};
use anyhow::{Context, bail};
use arcwise::sudoku::formats::Format;
use same_file::Handle;
use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tempfile::TempPath;

/// A pipe takes a write of up to this many bytes whole or not at all (`PIPE_BUF` on Linux).
const ATOMIC_PIPE_WRITE: usize = 4096;

/// How long Ctrl-C waits for a write that is under way.
const PATIENCE: Duration = Duration::from_millis(400);

/// The destination of a command's results. It does not buffer: write whole lines, many at a time.
pub struct Output {
    shared: Arc<Shared>,
    name: String,
    is_terminal: bool,
}

struct Shared {
    target: Mutex<Target>,
    /// Apart from the target, so that Ctrl-C can reach it while a write is stuck.
    draft: Mutex<Option<Draft>>,
    is_interrupted: AtomicBool,
}

struct Target {
    writer: Box<dyn Write + Send>,
    is_pipe: bool,
}

/// The file being written, and the name that it gets when it is whole.
struct Draft {
    path: TempPath,
    destination: PathBuf,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Output {
    /// Opens `path`, or standard output for `None` or `-`. Refuses to write over one of `inputs`,
    /// where `-` is standard input.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let existing = path.map_or_else(|| Handle::stdout().ok(), regular_file);
        let kind = existing.as_ref().and_then(|handle| handle.as_file().metadata().ok());
        if kind.as_ref().is_some_and(fs::Metadata::is_file) {
            refuse_input(&name, existing.as_ref(), inputs)?;
        }
        let (target, draft) = match path {
            Some(path) => open_path(path).with_context(|| format!("cannot write {name}"))?,
            None => {
                let is_pipe = kind.as_ref().is_some_and(is_pipe);
                (Target { writer: Box::new(io::stdout()), is_pipe }, None)
            }
        };
        let shared = Arc::new(Shared {
            target: Mutex::new(target),
            draft: Mutex::new(draft),
            is_interrupted: AtomicBool::new(false),
        });
        let in_hook = Arc::clone(&shared);
        interrupt::on_interrupt(move || in_hook.keep_draft());
        Ok(Self { shared, name, is_terminal: path.is_none() && io::stdout().is_terminal() })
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

    /// The format for grids when none is asked for.
    pub fn default_format(&self) -> Format {
        if self.is_terminal { Format::Grid } else { Format::Line }
    }

    /// Writes whole lines.
    pub fn write(&self, lines: &[u8]) -> anyhow::Result<()> {
        self.write_then(lines, || ())
    }

    /// Writes whole lines and calls `record`, with no Ctrl-C between the two.
    pub fn write_then(&self, lines: &[u8], record: impl FnOnce()) -> anyhow::Result<()> {
        let mut target = lock(&self.shared.target);
        if self.shared.is_interrupted.load(Ordering::SeqCst) {
            drop(target);
            wait_for_exit();
        }
        let written = target.write(lines);
        match written {
            Ok(()) => record(),
            Err(_) => drop(lock(&self.shared.draft).take()),
        }
        written.with_context(|| format!("cannot write {}", self.name))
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
        let mut draft = lock(&self.shared.draft);
        let Some(Draft { path, destination }) = draft.take() else { return Ok(()) };
        let renamed = path.persist(destination).map_err(|failure| failure.error);
        renamed.with_context(|| format!("cannot write {}", self.name))
    }

    /// Ends an output that lacks some results. A file keeps a name that says so.
    pub fn abandon(self) {
        self.shared.keep_draft();
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // The Ctrl-C hook shares the draft, so it would otherwise outlive this value.
        lock(&self.shared.draft).take();
    }
}

impl Shared {
    fn stop_writing(&self) {
        if !self.is_interrupted.swap(true, Ordering::SeqCst) {
            let started = Instant::now();
            while self.target.try_lock().is_err() && started.elapsed() < PATIENCE {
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

impl Target {
    fn write(&mut self, mut lines: &[u8]) -> io::Result<()> {
        // A pipe may fill at any byte, and Ctrl-C would then leave half a line in it.
        while self.is_pipe && lines.len() > ATOMIC_PIPE_WRITE {
            let last_end = memchr::memrchr(b'\n', &lines[..ATOMIC_PIPE_WRITE]);
            let Some(end) = last_end.or_else(|| memchr::memchr(b'\n', lines)) else { break };
            self.writer.write_all(&lines[..=end])?;
            lines = &lines[end + 1..];
        }
        self.writer.write_all(lines)?;
        self.writer.flush()
    }
}

/// The Ctrl-C thread is about to end the process.
pub fn wait_for_exit() -> ! {
    loop {
        std::thread::park();
    }
}

/// Creates a file that is written in place, so that a killed process leaves what it had written.
pub fn create_log(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<File> {
    let name = path.display().to_string();
    refuse_input(&name, regular_file(path).as_ref(), inputs)?;
    File::create(path).with_context(|| format!("cannot write {name}"))
}

fn refuse_input(name: &str, existing: Option<&Handle>, inputs: &[PathBuf]) -> anyhow::Result<()> {
    if existing.is_some() && inputs.iter().any(|input| input_file(input).as_ref() == existing) {
        bail!("{name} is also an input; write the results to another file");
    }
    Ok(())
}

/// Opening a named pipe would block, so only regular files are compared.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn input_file(path: &Path) -> Option<Handle> {
    if path == Path::new("-") { Handle::stdin().ok() } else { regular_file(path) }
}

#[cfg(unix)]
pub fn is_pipe(file: &fs::Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&file.file_type())
}

#[cfg(not(unix))]
pub fn is_pipe(_: &fs::Metadata) -> bool {
    false
}

fn open_path(path: &Path) -> io::Result<(Target, Option<Draft>)> {
    let existing = fs::metadata(path).ok();
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].map(Path::new);
    if is_descriptor.iter().any(|prefix| path.starts_with(prefix))
        || existing.as_ref().is_some_and(|file| !file.is_file())
    {
        let writer = Box::new(OpenOptions::new().append(true).open(path)?);
        return Ok((Target { writer, is_pipe: existing.as_ref().is_some_and(is_pipe) }, None));
    }
    let mut destination = path.to_owned();
    if existing.is_some() {
        // Renaming would get round a file's own protection, and would replace a link.
        OpenOptions::new().append(true).open(path)?;
        destination = fs::canonicalize(path)?;
    }
    let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut prefix = destination.file_name().unwrap_or_default().to_owned();
    prefix.push(".");
    let draft = tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(".partial")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    let (file, path) = draft.into_parts();
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    Ok((Target { writer: Box::new(file), is_pipe: false }, Some(Draft { path, destination })))
}
