//! Our own puzzle files, which run to the end of the input.

use super::form::{Claim, Form, ReadText, Step, first_line};
use crate::found::Findings;
use crate::grid::{Decoder, Grid, is_plain_cell};
use crate::input::Buffer;
use crate::limits::{LARGEST_TOML_PUZZLE, check_length};
use crate::options::Settings;
use crate::variants::toml;
use crate::{Chunk, ReadError, ReadOptions};
use std::sync::Arc;

/// A long file is read in parts, each cut at the first `[[puzzle]]` after this many bytes.
const PART: usize = 1 << 16;
const NEXT_PUZZLE: &[u8] = b"\n[[puzzle]]";

/// `sep=;`, `seed = 7` and a program's `grid = [[5, 3, ...` have the look of TOML too.
pub(super) fn open(head: &[u8], read_text: ReadText) -> Claim {
    let line = first_line(head);
    let is_toml = match line.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
        None | Some(("version" | "size" | "rules" | "constraint", _)) => true,
        Some(("grid", value)) => value.starts_with(['"', '\'']),
        Some((key, value)) => {
            let is_cells = value.chars().filter(|&symbol| is_plain_cell(symbol)).count() >= 9;
            let is_text = value.trim_start_matches(['[', ' ']).starts_with(['"', '\'']);
            key.starts_with("candidates.") || is_text && !is_cells && !value.starts_with("[[")
        }
    };
    Claim::when(is_toml && toml::looks_like(&line), Toml { searched: PART, read_text })
}

struct Toml {
    /// No part ends before this offset.
    searched: usize,
    read_text: ReadText,
}

impl Form for Toml {
    fn step(&mut self, buffer: &mut Buffer, findings: &mut Findings) -> Result<Step, ReadError> {
        let (rest, line) = (buffer.rest(), buffer.line());
        let cut =
            rest.get(self.searched..).and_then(|tail| memchr::memmem::find(tail, NEXT_PUZZLE));
        let length = cut.map_or(rest.len(), |cut| self.searched + cut + 1);
        check_length("the TOML puzzle", line, length, LARGEST_TOML_PUZZLE)?;
        if cut.is_none() && !buffer.has_ended() {
            self.searched = PART.max(length.saturating_sub(NEXT_PUZZLE.len()));
            return Ok(Step::NeedsInput);
        }
        let text = String::from_utf8_lossy(&rest[..length]);
        let read_grid = |text: &str, options: &ReadOptions| {
            let settings = Arc::new(Settings::new(options.clone()));
            let found = (self.read_text)(text, line, &mut Decoder::new(settings.clone()));
            Chunk::new(settings, found).parse()
        };
        for read in toml::read(&text, &findings.decoder.settings().options, &read_grid) {
            match read {
                Ok(found) => findings.record(
                    line - 1 + found.line,
                    Ok(Grid::with_rules(&found.puzzle, found.symbols)),
                ),
                Err(problem) => findings.invalid(line - 1 + problem.line(), problem),
            }
        }
        buffer.consume(length);
        self.searched = PART;
        Ok(if cut.is_some() { Step::Advanced } else { Step::Finished })
    }
}
