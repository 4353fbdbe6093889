//! Our own puzzle files, which run to the end of the input.

use super::form::{Claim, Form, ReadText, Step, first_line};
use super::overlong::Overlong;
use crate::found::{Findings, Found};
use crate::grid::{Decoder, Grid, is_plain_cell};
use crate::input::Buffer;
use crate::limits::LARGEST_TOML_PUZZLE;
use crate::options::Settings;
use crate::variants::toml;
use crate::{Chunk, ReadError, ReadOptions};
use std::sync::Arc;

const NEXT_PUZZLE: &[u8] = b"\n[[puzzle]]";

/// `sep=;`, `seed = 7` and a program's `grid = [[5, 3, ...` have the look of TOML too.
pub(super) fn open(head: &[u8], read_text: ReadText) -> Claim {
    let line = first_line(head);
    let is_toml = match line.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
        None | Some(("version" | "size" | "lines" | "rules" | "constraint", _)) => true,
        Some(("grid" | "title" | "author" | "prose", value)) => value.starts_with(['"', '\'']),
        Some((key, value)) => {
            let is_cells = value.chars().filter(|&symbol| is_plain_cell(symbol)).count() >= 9;
            let is_text = value.trim_start_matches(['[', ' ']).starts_with(['"', '\'']);
            key.starts_with("candidates.") || is_text && !is_cells && !value.starts_with("[[")
        }
    };
    Claim::when(
        is_toml && toml::looks_like(&line),
        Toml { file: toml::File::default(), searched: 0, overlong: None, read_text },
    )
}

struct Toml {
    file: toml::File,
    /// The next puzzle does not start before this offset.
    searched: usize,
    overlong: Option<Overlong>,
    read_text: ReadText,
}

impl Form for Toml {
    fn step(&mut self, buffer: &mut Buffer, findings: &mut Findings) -> Result<Step, ReadError> {
        let (rest, line) = (buffer.rest(), buffer.line());
        let cut = memchr::memmem::find(&rest[self.searched..], NEXT_PUZZLE);
        let length = cut.map_or(rest.len(), |cut| self.searched + cut + 1);
        if length > LARGEST_TOML_PUZZLE {
            self.overlong.get_or_insert(Overlong::new(
                "the TOML puzzle",
                line,
                LARGEST_TOML_PUZZLE,
            ));
        }
        if cut.is_none() && !buffer.has_ended() {
            self.searched = length.saturating_sub(NEXT_PUZZLE.len());
            if let Some(overlong) = &mut self.overlong {
                overlong.skip(buffer, std::mem::take(&mut self.searched))?;
            }
            return Ok(Step::NeedsInput);
        }
        match self.overlong.take() {
            Some(overlong) => findings.invalid(overlong.line, overlong.cause()),
            None => {
                self.read(&String::from_utf8_lossy(&rest[..length]), line, cut.is_some(), findings)
            }
        }
        buffer.consume(length);
        self.searched = 0;
        Ok(if cut.is_some() { Step::Advanced } else { Step::Finished })
    }
}

impl Toml {
    fn read(&mut self, text: &str, line: u64, has_more: bool, findings: &mut Findings) {
        let read_grid = |text: &str, options: &ReadOptions| {
            let settings = Arc::new(Settings::new(options.clone()));
            let found = (self.read_text)(text, &mut Decoder::new(settings.clone()));
            Chunk::new(settings, found).parse()
        };
        let options = &findings.decoder.settings().options;
        for read in self.file.read(text, line, has_more, options, &read_grid) {
            match read {
                Ok(toml::Parsed { line, puzzle, symbols, warnings }) => {
                    warnings.into_iter().for_each(|warning| findings.warn(line, warning));
                    findings.record(line, Ok(Grid::with_rules(&puzzle, symbols)));
                }
                Err(problem) => findings.push(Found::Invalid(problem)),
            }
        }
    }
}
