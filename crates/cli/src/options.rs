//! Options that several commands share.

use crate::console;
use crate::output::{Output, Pattern};
use anyhow::Context;
use arcwise::sudoku::formats::{Format, ReadOptions, RuleFile};
use arcwise::sudoku::{RuleKind, Rules, Shape};
use arcwise::{BuiltIn, Limits, OptionError, Strategy};
use arcwise_sudoku_formats::read_text;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::ffi::OsStr;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The formats of `solve` and `generate`.
pub const GRID_FORMATS: &[&str] =
    &["line", "grid", "brackets", "json", "csv", "svg", "iss", "fpuzzles", "sudokupad", "pdf"];

/// A rule file is read whole, so it may not be endless.
const LARGEST_RULE_FILE: u64 = 16 << 20;

/// The shape of the grid and the rules on it.
#[derive(clap::Args)]
#[command(next_help_heading = "Grid and rules")]
pub struct RuleOptions {
    /// Add a whole-grid rule, as `arcwise list rules` describes them; repeatable
    #[arg(long, value_name = "NAME", value_parser = whole_grid_rules())]
    rule: Vec<String>,
    /// Short for --rule diagonal (both long diagonals)
    #[arg(long)]
    diagonal: bool,
    /// A TOML file whose rules apply to every puzzle
    #[arg(long, value_name = "FILE")]
    pub rules_file: Option<PathBuf>,
    /// Box shape, rows by columns [default: the squarest]
    #[arg(long = "box", value_name = "RxC", value_parser = parse_boxes)]
    boxes: Option<Shape>,
    /// Rows in the grid, 4 to 49 [default: as the input shows, or else 9]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    size: Option<Shape>,
}

impl RuleOptions {
    /// The options as a reader takes them.
    pub fn read_options(&self) -> anyhow::Result<ReadOptions> {
        let mut options = ReadOptions::default();
        if let Some(shape) = self.shape()? {
            options = options.with_size(shape.size());
        }
        if let Some(boxes) = self.boxes {
            options = options.with_boxes(boxes);
        }
        if let Some(file) = self.rule_file()? {
            options = options.with_rule_file(file);
        }
        Ok(self.rule_names().fold(options, ReadOptions::with_named_rule))
    }

    /// The rules of a grid that is not read from a file: 9x9 unless the options say otherwise.
    pub fn rules(&self) -> anyhow::Result<Rules> {
        let file = self.rule_file()?;
        let shape = self.shape()?.or(file.as_ref().and_then(RuleFile::shape));
        let mut rules = Rules::new(shape.unwrap_or(Shape::CLASSIC));
        if let Some(file) = file {
            file.apply(&mut rules).context("in the rule file")?;
        }
        self.rule_names().try_for_each(|name| rules.add_named(name))?;
        Ok(rules)
    }

    fn rule_names(&self) -> impl Iterator<Item = &str> {
        self.rule.iter().map(String::as_str).chain(self.diagonal.then_some("diagonal"))
    }

    fn shape(&self) -> anyhow::Result<Option<Shape>> {
        if let Some((boxes, size)) = self.boxes.zip(self.size) {
            let (made, wanted) = (boxes.size(), size.size());
            anyhow::ensure!(
                made == wanted,
                "--box makes a grid of {made} rows, not --size {wanted}"
            );
        }
        Ok(self.boxes.or(self.size))
    }

    fn rule_file(&self) -> anyhow::Result<Option<RuleFile>> {
        let read = |path: &Path| -> anyhow::Result<RuleFile> {
            Ok(RuleFile::parse(&read_text(File::open(path)?, LARGEST_RULE_FILE)?)?)
        };
        let path = self.rules_file.as_deref();
        path.map(|path| read(path).with_context(|| path.display().to_string())).transpose()
    }
}

fn whole_grid_rules() -> PossibleValuesParser {
    RuleKind::all()
        .filter(|kind| kind.is_whole_grid())
        .map(|kind| kind.name())
        .collect::<Vec<_>>()
        .into()
}

fn parse_size(text: &str) -> anyhow::Result<Shape> {
    Ok(Shape::new(text.parse().ok().context("expected a number of rows, such as 9")?)?)
}

fn parse_boxes(text: &str) -> anyhow::Result<Shape> {
    let sides = text.split_once(['x', 'X']);
    let sides = sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) = sides.context("expected RxC, such as 2x3")?;
    Ok(Shape::with_boxes(rows, columns)?)
}

/// Which strategy searches, and for how long.
#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// The strategy, with any options, as in learn:seed=1; see `arcwise list strategies`
    #[arg(short, long, value_name = "NAME", default_value = "auto", value_parser = strategy_parser())]
    pub strategy: Arc<dyn Strategy>,
    /// Give up on a puzzle after this long, set-up included; fractions allowed
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
}

impl SearchOptions {
    /// Limits with the time-out and nothing else.
    pub fn limits(&self) -> Limits {
        Limits::NONE.with_time(self.timeout)
    }
}

/// Refuses a strategy that proves nothing, since `task` needs a proof.
pub fn require_complete(strategy: &dyn Strategy, task: &str) -> anyhow::Result<()> {
    let name = strategy.name();
    anyhow::ensure!(
        strategy.is_complete(),
        "{task} needs a proof, and {name} only finds solutions; choose another strategy"
    );
    Ok(())
}

/// Parses the name of a built-in strategy, with any options.
pub fn strategy_parser() -> impl TypedValueParser<Value = Arc<dyn Strategy>> {
    StrategyParser
}

#[derive(Clone)]
struct StrategyParser;

impl TypedValueParser for StrategyParser {
    type Value = Arc<dyn Strategy>;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        // This gives a wrong name clap's own message, with its suggestion.
        let name = value.to_str().and_then(|text| text.split(':').next()).map_or(value, OsStr::new);
        PossibleValuesParser::new(strategy_names()).parse_ref(command, argument, name)?;
        let configured = |text: &str| BuiltIn::configured(text).map(Arc::from);
        configured.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(strategy_names()))
    }
}

fn strategy_names() -> impl Iterator<Item = PossibleValue> {
    BuiltIn::all().map(|each| PossibleValue::new(each.strategy().name().to_owned()))
}

/// `strategy` with each of `defaults`, such as `seed=1`, that it takes and was not given.
pub fn with_defaults(
    strategy: &dyn Strategy,
    defaults: &[&str],
) -> Result<Box<dyn Strategy>, OptionError> {
    let add = |text: String, option: &&str| {
        let longer = format!("{text}:{option}");
        if BuiltIn::configured(&longer).is_ok() { longer } else { text }
    };
    BuiltIn::configured(&defaults.iter().fold(strategy.name().to_owned(), add))
}

/// Parses a positive number of seconds.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Where results go, and how many threads make them.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// Write to FILE, which appears only when it is whole; {} in its name makes a file for each puzzle
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Threads; the output is the same for any number [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
    /// No progress bar and no summary
    #[arg(short, long)]
    pub quiet: bool,
}

impl RunOptions {
    /// Opens the output, unless it is one of `inputs`.
    pub fn open_output(&self, inputs: &[PathBuf]) -> anyhow::Result<Output> {
        match self.output.as_deref().and_then(Pattern::of) {
            Some(pattern) => Output::open_series(pattern, inputs),
            None => Output::open(self.output.as_deref(), inputs),
        }
    }

    /// The format for grids: the one that was `asked` for, or else the one that suits `output`.
    pub fn grid_format(&self, asked: Option<Format>, output: &Output) -> Format {
        asked.unwrap_or_else(|| {
            let ending = self.output.as_deref().and_then(Path::extension).and_then(OsStr::to_str);
            if let Some(ending @ ("pdf" | "svg")) = ending {
                console::say(format_args!(
                    "arcwise: warning: the .{ending} file will hold lines of text, since there is \
                     no --format"
                ));
            }
            if output.is_terminal() { Format::Grid } else { Format::Line }
        })
    }

    /// The number of threads, or `None` for every core.
    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.jobs.and_then(NonZeroUsize::new)
    }
}

/// Parses one of these `names` of formats.
pub fn format_parser(names: &'static [&'static str]) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(names.iter().copied()).try_map(|name| name.parse::<Format>())
}

/// The formats of an answer that is no grid.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum RowFormat {
    Line,
    Json,
    Csv,
}

/// A seed for a run that was given none, short enough to type again.
pub fn random_seed() -> u64 {
    u64::from(RandomState::new().hash_one(()) as u32)
}
