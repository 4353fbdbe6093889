//! `--format pdf`, for `generate`, `convert` and `solve`.
//!
//! The workers solve, rate and draw, and write each puzzle as a JSON array on a line. The output
//! collects the lines, and binds them.

use super::{rating, records, searching};
use crate::exit::Exit;
use crate::output::Output;
use crate::pipeline::{Category, Page, Severity, Task};
use anyhow::{Context, ensure};
use arcwise::sudoku::formats::{Block, Format, Record};
use arcwise::sudoku::{Puzzle, RateError, Rater, Rules};
use arcwise::{CompileError, Limits, Strategy};
use arcwise_solve::{Closed, SolverCache};
use arcwise_sudoku_print::{Booklet, Item, Paper};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

const PRINTED: Category = Category { label: "printed", exit: Exit::Success };

/// Unless `--timeout` says otherwise. A hard variant could take hours.
const TIME_TO_RATE: Duration = Duration::from_secs(30);

/// The look of a booklet.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Booklet (pdf)")]
pub struct BookletOptions {
    /// The heading of the pages [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Puzzles on a page, 1 to 6 [default: 4, or fewer if they are large]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6))]
    per_page: Option<u8>,
    /// The size of the pages [default: a4]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = paper_parser())]
    paper: Option<Paper>,
    /// Do not rate the puzzles
    #[arg(long)]
    no_grades: bool,
}

fn paper_parser() -> impl TypedValueParser<Value = Paper> {
    let paper =
        |name: String| if name.eq_ignore_ascii_case("a4") { Paper::A4 } else { Paper::Letter };
    PossibleValuesParser::new(["a4", "letter"]).map(paper)
}

impl BookletOptions {
    /// If `format` is PDF, makes `output` a booklet, and returns what writes its puzzles.
    pub fn open(
        &self,
        format: Format,
        output: &Output,
        strategy: &Arc<dyn Strategy>,
        timeout: Option<Duration>,
    ) -> anyhow::Result<Option<Illustrator>> {
        if format != Format::Pdf {
            ensure!(
                *self == Self::default(),
                "--title, --per-page, --paper and --no-grades are for pdf"
            );
            return Ok(None);
        }
        ensure!(!output.is_terminal(), "a PDF file is not text: name one with -o");
        let booklet = Booklet {
            title: self.title.clone().unwrap_or("Sudoku".into()),
            paper: self.paper.unwrap_or(Paper::A4),
            per_page: self.per_page.and_then(|count| NonZeroUsize::new(count.into())),
        };
        booklet.check().context("cannot write pdf")?;
        output.bind_with(Box::new(move |lines, first| {
            let item = |(puzzle, answer, grade)| Item { puzzle, answer, grade };
            let items =
                serde_json::Deserializer::from_slice(lines).into_iter().map(|line| line.map(item));
            booklet
                .bind(&items.collect::<Result<Vec<Item>, _>>()?, first)
                .context("cannot write pdf")
        }));
        Ok(Some(Illustrator {
            solvers: SolverCache::new(Arc::clone(strategy), timeout),
            // The strategy that was named may be one that cannot prove a solution unique.
            rater: (!self.no_grades).then(|| Rater::new(arcwise::Auto::new())),
            timeout,
        }))
    }
}

/// Solves, rates and draws the puzzles of a booklet.
pub struct Illustrator {
    solvers: SolverCache<Rules>,
    rater: Option<Rater>,
    timeout: Option<Duration>,
}

impl Illustrator {
    /// Appends the line of `puzzle`, which `record` shows. The error is why its answer or its grade
    /// is missing.
    pub fn write(
        &self,
        record: Record<'_>,
        puzzle: &Puzzle,
        out: &mut Vec<u8>,
    ) -> Result<(), RateError> {
        let mut item = Item { puzzle: picture(&record), answer: None, grade: String::new() };
        let outcome = self.complete(record, puzzle, &mut item);
        write_item(&item, out);
        outcome
    }

    fn complete(
        &self,
        record: Record<'_>,
        puzzle: &Puzzle,
        item: &mut Item,
    ) -> Result<(), RateError> {
        let solution = self.solve(puzzle).inspect_err(|error| {
            let word = if *error == RateError::Unsolvable { "No solution" } else { "Not solved" };
            item.grade = word.into();
        })?;
        if !puzzle.cells().contains(&0) {
            return Ok(());
        }
        item.answer = Some(picture(&record.solved(&solution).without_caption()));
        let Some(rater) = &self.rater else { return Ok(()) };
        let limits = Limits::NONE.with_time(self.timeout.or(Some(TIME_TO_RATE)));
        let rating = rater.rate(puzzle, &limits);
        item.grade = match &rating {
            Ok(rating) => format!("Rating {}", rating.hardest),
            Err(RateError::Ambiguous) => "Several solutions".into(),
            Err(_) => "Not rated".into(),
        };
        match rating {
            Ok(_) | Err(RateError::ExtraVariables) => Ok(()),
            Err(RateError::OutOfTime) if self.timeout.is_none() => Ok(()),
            Err(error) => Err(error),
        }
    }

    fn solve(&self, puzzle: &Puzzle) -> Result<Vec<u8>, RateError> {
        let solver = self.solvers.get(puzzle.rules(), Rules::model)?;
        let answer = solver.solve(puzzle.givens(), &Limits::FIRST.with_time(self.timeout));
        let checked = answer.best().filter(|_| searching::is_checked_in_full(puzzle.rules()));
        let broken = checked.and_then(|values| solver.model().check(puzzle.givens(), values).err());
        match (answer.violation().cloned().or(broken), answer.best()) {
            (Some(broken), _) => Err(CompileError::WrongAnswer(broken).into()),
            (_, Some(values)) => Ok(values.iter().map(|&value| value as u8).collect()),
            _ if answer.outcome.status.gave_up() => Err(RateError::OutOfTime),
            _ => Err(RateError::Unsolvable),
        }
    }
}

fn picture(record: &Record<'_>) -> String {
    let mut svg = Vec::new();
    records::write(Format::Svg, record, &mut svg);
    String::from_utf8_lossy(&svg).into_owned()
}

fn write_item(item: &Item, out: &mut Vec<u8>) {
    // Strings go into a vector without fail.
    let _ = serde_json::to_writer(&mut *out, &(&item.puzzle, &item.answer, &item.grade));
    out.push(b'\n');
}

impl Task for Illustrator {
    /// It keeps its number, so that the others have those of the input.
    fn write_invalid(&self, out: &mut Vec<u8>) {
        write_item(
            &Item { puzzle: picture(&Record::invalid()), answer: None, grade: String::new() },
            out,
        );
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        for index in 0..block.len() {
            let written =
                self.write(Record::new(block, index), &block.puzzle(index), page.record());
            let (category, severity) = match &written {
                Ok(()) | Err(RateError::Ambiguous) => (PRINTED, Severity::Warning),
                Err(error) => (rating::category(error), Severity::Error),
            };
            page.tally(category, 1);
            written.unwrap_or_else(|error| page.message(severity, block.line(index), error));
            page.send_if_large()?;
        }
        Ok(())
    }
}
