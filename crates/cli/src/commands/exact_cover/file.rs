//! A file in Knuth's format.

use crate::console::Messages;
use crate::input;
use anyhow::{Context, anyhow};
use arcwise::exact_cover::{ExactCover, ReadError};
use std::path::Path;

/// A problem is read whole, so it may not be endless.
const MOST_BYTES: u64 = 1 << 30;

pub struct File {
    /// What messages call it.
    pub name: String,
    pub text: String,
}

impl File {
    /// Reads `path`, or standard input for `-`.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = input::name_of(path).into_owned();
        Ok(Self { text: input::read_whole(path, MOST_BYTES).with_context(|| name.clone())?, name })
    }

    /// The problem. Its warnings are printed.
    pub fn parse(&self) -> anyhow::Result<ExactCover> {
        let name = &self.name;
        let problem = ExactCover::parse(&self.text)
            .map_err(|ReadError { line, cause, .. }| anyhow!("{name}:{line}: {cause}"))?;
        let mut messages = Messages::default();
        for ReadError { line, cause, .. } in problem.warnings() {
            messages.add(name, line, format_args!("warning: {cause}, and is left out"));
        }
        messages.finish();
        Ok(problem)
    }
}
