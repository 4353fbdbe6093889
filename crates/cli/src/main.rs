//! The `arcwise` command: argument parsing and printing. The work is the library's.

mod commands;
mod console;
mod exit;
mod input;
mod interrupt;
mod options;
mod output;
mod pipeline;
mod shard;
mod shared;

use clap::{CommandFactory, FromArgMatches, Parser};
use exit::Exit;
use std::process::ExitCode;

/// A constraint solver with pluggable strategies, and a very fast batch sudoku solver.
#[derive(Parser)]
#[command(
    name = "arcwise",
    version,
    after_help = "Example:\n  arcwise solve puzzles.txt\n\n\
                  `arcwise help COMMAND` shows a command's options and examples."
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let exit = commands::Command::named()
        .unwrap_or_else(parse_or_exit)
        .run()
        .unwrap_or_else(|error| Exit::after_error(&error));
    ExitCode::from(exit as u8)
}

/// Parses with every command set up, which help and errors need.
fn parse_or_exit() -> commands::Command {
    let parser = commands::with_grouped_help(Cli::command());
    let parsed = parser.clone().try_get_matches().and_then(|it| Cli::from_arg_matches(&it));
    parsed.unwrap_or_else(|error| harmless(parser, &error).exit()).command
}

/// clap quotes the arguments, which may be the names of files, between colour codes of its own. So
/// the error to show is the one that it gives for the escaped arguments.
fn harmless(parser: clap::Command, error: &clap::Error) -> clap::Error {
    let arguments = std::env::args_os().map(|each| console::escaped(&each.to_string_lossy()));
    parser.try_get_matches_from(arguments).err().unwrap_or_else(|| clap::Error::new(error.kind()))
}
