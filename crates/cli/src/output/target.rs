//! One open file, pipe or device.

use anyhow::{Context, bail};
use same_file::Handle;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// A pipe takes a write of up to this many bytes whole or not at all (`PIPE_BUF` on Linux).
const ATOMIC_PIPE_WRITE: usize = 4096;

pub(super) struct Target {
    writer: Box<dyn Write + Send>,
    is_pipe: bool,
    name: String,
}

/// The file being written, and the name that it gets when it is whole.
pub(super) struct Draft {
    pub path: TempPath,
    destination: PathBuf,
}

impl Target {
    /// Opens `path`, or standard output, unless it is one of `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<(Self, Option<Draft>)> {
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let existing = path.map_or_else(|| Handle::stdout().ok(), regular_file);
        let kind = existing.as_ref().and_then(|handle| handle.as_file().metadata().ok());
        if kind.as_ref().is_some_and(fs::Metadata::is_file) {
            refuse_input(&name, existing.as_ref(), inputs)?;
        }
        match path {
            Some(path) => open_path(path, &name).with_context(|| format!("cannot write {name}")),
            None => {
                let is_pipe = kind.as_ref().is_some_and(is_pipe);
                Ok((Self { writer: Box::new(io::stdout()), is_pipe, name }, None))
            }
        }
    }

    /// What stands for the target until the first file of a series is begun.
    pub fn none() -> Self {
        Self { writer: Box::new(io::sink()), is_pipe: false, name: String::new() }
    }

    pub fn write(&mut self, lines: &[u8]) -> anyhow::Result<()> {
        self.write_whole_lines(lines).with_context(|| format!("cannot write {}", self.name))
    }

    fn write_whole_lines(&mut self, mut lines: &[u8]) -> io::Result<()> {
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

impl Draft {
    /// Gives the file its name.
    pub fn persist(self) -> anyhow::Result<()> {
        let renamed = self.path.persist(&self.destination).map_err(|failure| failure.error);
        renamed.with_context(|| format!("cannot write {}", self.destination.display()))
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

fn open_path(path: &Path, name: &str) -> io::Result<(Target, Option<Draft>)> {
    let name = name.to_owned();
    let existing = fs::metadata(path).ok();
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].map(Path::new);
    if is_descriptor.iter().any(|prefix| path.starts_with(prefix))
        || existing.as_ref().is_some_and(|file| !file.is_file())
    {
        let writer = Box::new(OpenOptions::new().append(true).open(path)?);
        return Ok((
            Target { writer, is_pipe: existing.as_ref().is_some_and(is_pipe), name },
            None,
        ));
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
    Ok((Target { writer: Box::new(file), is_pipe: false, name }, Some(Draft { path, destination })))
}
