//! `arcwise generate`.

mod range;

use crate::console::{self, Meter};
use crate::exit::Exit;
use crate::options::{
    GRID_FORMATS, RuleOptions, RunOptions, SearchOptions, format_parser, random_seed,
    require_complete,
};
use crate::output::Output;
use crate::shared::booklet::{BookletOptions, Illustrator};
use crate::shared::{rating, records};
use arcwise::Limits;
use arcwise::sudoku::formats::{Format, Record};
use arcwise::sudoku::{
    Difficulty, GenerateError, GenerateOptions, Generated, Generator, Method, Rater, Score,
    Symmetry, with_rating,
};
use arcwise_solve::Outlet;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use range::Span;
use std::fmt::Display;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Make puzzles that have exactly one solution, or full boards
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arcwise generate -n 10 --difficulty hard --symmetry rotational\n  arcwise generate -n 12 --format pdf -o booklet.pdf\n  arcwise generate -n 100 --rating 4.2-7.3 --clues 24-28 --format csv --with solution,rating"
)]
pub struct Args {
    /// How many to make
    #[arg(short = 'n', long, value_name = "COUNT", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same output [default: random, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make complete boards, not puzzles
    #[arg(long, conflicts_with_all = ["symmetry", "difficulty", "rating", "clues", "with"])]
    full: bool,
    /// Where boards come from: randomised search, or symmetries of one constructed board
    #[arg(long, value_name = "NAME", default_value = "search", value_parser = one_of(Method::NAMES))]
    method: Method,
    /// The pattern of the clues
    #[arg(long, value_name = "NAME", default_value = "none", value_parser = one_of(Symmetry::NAMES))]
    symmetry: Symmetry,
    /// What solving takes: singles (easy), locked candidates and pairs (medium), short guesses
    /// (hard), or more (extreme) [default: any]
    #[arg(long, value_name = "LEVEL", value_parser = one_of(Difficulty::NAMES))]
    difficulty: Option<Difficulty>,
    /// The hardest step, on the scale of `rate`: 7.2, 4.2-7.3, 8- or -2.3
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    rating: Option<Span<Score>>,
    /// How many clues: 30, 24-28, 30- or -23 [default: remove clues until none is spare]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    clues: Option<Span<usize>>,
    /// With --format csv or json, add these fields, with commas between
    #[arg(long, value_name = "FIELD", value_delimiter = ',')]
    with: Vec<Field>,
    /// How to print the grids [default: grid on a terminal, else line]
    #[arg(long, value_name = "NAME", value_parser = format_parser(GRID_FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    booklet: BookletOptions,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Field {
    Solution,
    Rating,
    Clues,
}

fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(|name| {
        choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or("unknown name")
    })
}

/// The text of some consecutive grids.
#[derive(Default)]
struct Sheet {
    text: Vec<u8>,
    grids: usize,
    stopped_short: usize,
    /// What ended the sheet early.
    failure: Option<anyhow::Error>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    generate(&args).or_else(|error| {
        let exit = match error.downcast_ref() {
            Some(GenerateError::OutOfTime) => Exit::Timeout,
            Some(GenerateError::WrongAnswer(_)) => Exit::WrongAnswer,
            _ => match error.downcast_ref().map(|error| rating::category(error).exit) {
                Some(exit) if exit > Exit::Error => exit,
                _ => return Err(error),
            },
        };
        console::say(format_args!("arcwise: {error:#}"));
        Ok(exit)
    })
}

fn generate(args: &Args) -> anyhow::Result<Exit> {
    require_complete(&*args.search.strategy, "generating")?;
    anyhow::ensure!(
        args.with.is_empty() || matches!(args.format, Some(Format::Csv | Format::Json)),
        "--with needs --format csv or json"
    );
    let rules = args.rules.rules()?;
    let output = args.run.open_output(args.rules.rules_file.as_slice())?;
    let seed = args.seed.unwrap_or_else(random_seed);
    let options = GenerateOptions::default()
        .with_seed(seed)
        .with_method(args.method)
        .with_symmetry(args.symmetry)
        .with_difficulty(args.difficulty)
        .with_clues(args.clues.unwrap_or(Span { least: None, most: None }).bounds())
        .with_time(args.search.timeout);
    let mut generator = Generator::new(rules, &*args.search.strategy, options)?;
    if let Some(Span { least, most }) = args.rating {
        generator = with_rating(generator, least.unwrap_or_default()..=most.unwrap_or(Score::MAX))?;
    }
    if args.seed.is_none() {
        console::say(format_args!("seed: {seed}"));
    }
    let Sheet { grids, stopped_short, failure, .. } = print_all(args, &generator, &output)?;
    if stopped_short > 0 {
        console::say(format_args!(
            "arcwise: stopped short of minimal on {stopped_short} of {grids} at the work limit: \
             the solution is unique, but some clues may be spare"
        ));
    }
    if let Some(failure) = failure {
        output.abandon();
        return Err(failure);
    }
    output.finish()?;
    Ok(Exit::Success)
}

/// Prints the grids up to the first failure, and returns the totals.
fn print_all(args: &Args, generator: &Generator, output: &Output) -> anyhow::Result<Sheet> {
    let format = args.run.grid_format(args.format, output);
    let mut total = Sheet::default();
    let rater = rating::rater(&args.search, "generating")?;
    let booklet = args.booklet.open(format, output, &args.search.strategy, args.search.timeout)?;
    let writer =
        Writer { format, booklet, fields: &args.with, rater, limits: args.search.limits() };
    let header = writer.header();
    if args.count == 0 {
        output.write(&header)?;
    }
    let framing = output.framing(&header, format.separator());
    let progress =
        if args.run.quiet { Meter::default() } else { Meter::new(Some(args.count as u64)) };
    let made = Arc::<AtomicUsize>::default();
    let (so_far, bar, wanted) = (Arc::clone(&made), progress.clone(), args.count);
    output.on_interrupt(move || {
        bar.clear();
        let made = so_far.load(Ordering::Relaxed);
        console::say(format_args!("arcwise: interrupted after {made} of {wanted}"));
    });
    let work = |numbers: Range<usize>, outlet: &Outlet<'_, Sheet>| {
        let sheet = if args.full {
            write_sheet(generator.boards(numbers.clone()), numbers.start, &writer, &framing)
        } else {
            write_sheet(generator.puzzles(numbers.clone()), numbers.start, &writer, &framing)
        };
        let bytes = sheet.text.len();
        outlet.send(sheet, bytes).map(|()| numbers.len())
    };
    arcwise_solve::stream(args.run.threads(), 0..args.count, work, |sheet| {
        total.failure = progress.suspend(|| output.write(&sheet.text)).err().or(sheet.failure);
        total.grids += sheet.grids;
        made.store(total.grids, Ordering::Relaxed);
        total.stopped_short += sheet.stopped_short;
        progress.update(total.grids as u64, format_args!("{} made", total.grids));
        if total.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    progress.clear();
    Ok(total)
}

fn write_sheet(
    mut grids: impl Iterator<Item = Result<Generated, GenerateError>>,
    first_number: usize,
    writer: &Writer<'_>,
    [header, separator]: &[Vec<u8>; 2],
) -> Sheet {
    let mut sheet = Sheet::default();
    let written = grids.try_for_each(|grid| {
        let grid = grid?;
        let is_first = first_number + sheet.grids == 0;
        sheet.text.extend_from_slice(if is_first { header } else { separator });
        writer.write(&grid, &mut sheet.text)?;
        sheet.grids += 1;
        sheet.stopped_short += usize::from(grid.stopped_short);
        Ok(())
    });
    Sheet { failure: written.err(), ..sheet }
}

/// Writes a grid with the fields that were asked for.
struct Writer<'a> {
    format: Format,
    booklet: Option<Illustrator>,
    fields: &'a [Field],
    rater: Rater,
    limits: Limits,
}

impl Writer<'_> {
    fn header(&self) -> Vec<u8> {
        let mut header = records::header(self.format);
        for (field, column) in [(Field::Rating, ",rating\n"), (Field::Clues, ",clues\n")] {
            if self.format == Format::Csv && self.fields.contains(&field) {
                header.pop();
                header.extend_from_slice(column.as_bytes());
            }
        }
        header
    }

    fn write(
        &self,
        Generated { puzzle, solution, .. }: &Generated,
        out: &mut Vec<u8>,
    ) -> anyhow::Result<()> {
        let mut record = Record::of(puzzle);
        if let Some(booklet) = &self.booklet {
            return Ok(booklet.write(record, puzzle, out)?);
        }
        if self.fields.is_empty() {
            return Ok(self.format.write(out, &record)?);
        }
        if self.fields.contains(&Field::Solution) {
            record = record.solved(solution.cells());
        }
        let rating =
            self.fields.contains(&Field::Rating).then(|| self.rater.rate(puzzle, &self.limits));
        let rating = rating.transpose()?;
        let clues = puzzle.cells().iter().filter(|&&value| value != 0).count();
        let mut extra: Vec<(&str, &dyn Display)> = Vec::new();
        if let Some(rating) = &rating {
            extra.push(("rating", &rating.hardest));
        }
        if self.fields.contains(&Field::Clues) {
            extra.push(("clues", &clues));
        }
        records::write_extended(out, self.format, &record, &extra);
        Ok(())
    }
}
