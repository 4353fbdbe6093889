//! `arcwise solve --steps`.

use crate::options::SearchOptions;
use crate::pipeline::{Page, Task};
use crate::shared::categories::SOLVED;
use crate::shared::rating;
use crate::shared::records;
use arcwise::sudoku::Rater;
use arcwise::sudoku::formats::{Block, Format, Record};
use arcwise_solve::Closed;
use arcwise_sudoku_logic::Walkthrough;
use serde_json::Value;

pub struct Steps<'a> {
    rater: Rater,
    search: &'a SearchOptions,
    format: Format,
}

impl<'a> Steps<'a> {
    pub fn new(search: &'a SearchOptions, format: Format) -> anyhow::Result<Self> {
        anyhow::ensure!(
            matches!(
                format,
                Format::Line | Format::Grid | Format::Brackets | Format::Json | Format::Svg
            ),
            "--steps cannot be written as {format}; choose line, grid, brackets, json or svg"
        );
        Ok(Self { rater: rating::rater(search, "--steps")?, search, format })
    }

    fn write_steps(&self, block: &Block, index: usize, walked: &Walkthrough, out: &mut Vec<u8>) {
        let record = Record::new(block, index).solved(&walked.cells);
        match self.format {
            Format::Svg => record.write_sketches(&walked.sketches, out),
            Format::Json => {
                let steps: Value = walked
                    .steps
                    .iter()
                    .map(|it| rating::step_json(it, block.rules().shape()))
                    .collect();
                records::write_extended(out, Format::Json, &record, &[("steps", &steps)]);
            }
            _ => {
                walked
                    .steps
                    .iter()
                    .for_each(|it| out.extend_from_slice(format!("{it}\n").as_bytes()));
                records::write(self.format, &record, out);
            }
        }
    }
}

impl Task for Steps<'_> {
    fn separator(&self) -> &[u8] {
        if self.format == Format::Line { b"\n" } else { self.format.separator() }
    }

    fn write_invalid(&self, out: &mut Vec<u8>) {
        records::write(self.format, &Record::invalid(), out);
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        for index in 0..block.len() {
            match rating::walk(&self.rater, self.search, (block, index), usize::MAX, self.format) {
                Ok(walked) => {
                    page.tally(SOLVED, 1);
                    self.write_steps(block, index, &walked, page.record());
                }
                Err(error) => {
                    let word = rating::report(&error, block, index, page);
                    records::write(
                        self.format,
                        &Record::new(block, index).with_verdict(word),
                        page.record(),
                    );
                }
            }
            page.send_if_large()?;
        }
        Ok(())
    }
}
