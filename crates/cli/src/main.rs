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

use clap::Parser;
use exit::Exit;
use std::process::ExitCode;

/// A constraint solver with pluggable strategies, and a very fast batch sudoku solver.
#[derive(Parser)]
#[command(name = "arcwise", version, after_help = "Example:\n  arcwise solve puzzles.txt")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let parse = || Cli::try_parse().unwrap_or_else(|error| harmless(error).exit()).command;
    let exit = commands::Command::named()
        .unwrap_or_else(parse)
        .run()
        .unwrap_or_else(|error| Exit::after_error(&error));
    ExitCode::from(exit as u8)
}

/// clap quotes the arguments, which may be the names of files, between colour codes of its own. So
/// the error to show is the one that it gives for the escaped arguments.
fn harmless(error: clap::Error) -> clap::Error {
    let arguments = std::env::args_os().map(|each| console::escaped(&each.to_string_lossy()));
    Cli::try_parse_from(arguments).err().unwrap_or_else(|| clap::Error::new(error.kind()))
}
