//! `arcwise pair-difference`.

use super::small_problem::ProblemOptions;
use crate::exit::Exit;
use crate::input::{self, STANDARD_INPUT};
use anyhow::Context;
use arcwise::pair_difference::PairDifference;

/// Standard input past this is refused, so that an endless one cannot fill the memory.
const MOST_BYTES: u64 = 256 << 20;

/// An error repeats at most this much of a word that is not a number.
const MOST_QUOTED_CHARACTERS: usize = 60;

/// Find two numbers with a given difference: print 1 and the pair, or 0
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  arcwise pair-difference --difference 7 10 8 12 15 5"
)]
pub struct Args {
    /// The difference to look for; its sign does not matter
    #[arg(long, value_name = "A", value_parser = parse_number)]
    difference: i128,
    /// Whole numbers; with none, or -, they come from standard input
    #[arg(value_name = "N")]
    numbers: Vec<String>,
    #[command(flatten)]
    options: ProblemOptions,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let reads_input = args.numbers.is_empty() || args.numbers == [STANDARD_INPUT];
    let text = if reads_input { read_input()? } else { args.numbers.join(" ") };
    let words = text.split(|c: char| c.is_whitespace() || c == ',');
    let numbers = words.filter(|word| !word.is_empty()).map(parse_number);
    let problem = PairDifference::new(numbers.collect::<Result<Vec<_>, _>>()?, args.difference);
    args.options.run(1, |searches| {
        let found = searches.solve(format!("difference {}", args.difference), problem.model())?;
        Ok(match found.best().and_then(|solution| problem.pair(solution)) {
            Some((low, high)) => format!("1\n{low} {high}\n"),
            None => "0\n".to_owned(),
        })
    })
}

fn read_input() -> anyhow::Result<String> {
    input::read_whole(STANDARD_INPUT.as_ref(), MOST_BYTES).context("cannot read standard input")
}

fn parse_number(word: &str) -> anyhow::Result<i128> {
    word.parse().ok().with_context(|| {
        let quoted: String = word.chars().take(MOST_QUOTED_CHARACTERS).collect();
        format!("{quoted:?} is not a whole number of at most 128 bits")
    })
}
