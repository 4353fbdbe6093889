//! A file in Knuth's format.

use crate::console::{self, MOST_MESSAGES};
use anyhow::{Context, anyhow};
use arcwise::exact_cover::{ExactCover, ReadError};
use arcwise_sudoku_formats::read_text;
use std::fs;
use std::io::{self, IsTerminal};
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
        let (name, text) = if path == Path::new("-") {
            if io::stdin().is_terminal() {
                console::say("arcwise: reading a problem from the terminal; end it with Ctrl-D");
            }
            ("<stdin>".to_owned(), read_text(io::stdin(), MOST_BYTES))
        } else {
            let text = fs::File::open(path).and_then(|file| read_text(file, MOST_BYTES));
            (path.display().to_string(), text)
        };
        Ok(Self { text: text.with_context(|| name.clone())?, name })
    }

    /// The problem. Its warnings are printed.
    pub fn parse(&self) -> anyhow::Result<ExactCover> {
        let name = &self.name;
        let problem = ExactCover::parse(&self.text)
            .map_err(|ReadError { line, cause, .. }| anyhow!("{name}:{line}: {cause}"))?;
        for ReadError { line, cause, .. } in problem.warnings().iter().take(MOST_MESSAGES) {
            console::say(format_args!("arcwise: {name}:{line}: warning: {cause}, and is left out"));
        }
        if let more @ 1.. = problem.warnings().len().saturating_sub(MOST_MESSAGES) {
            console::say(format_args!("arcwise: and {more} more warnings"));
        }
        Ok(problem)
    }
}
