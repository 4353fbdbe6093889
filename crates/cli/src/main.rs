//! The `arcwise` command: argument parsing and printing. The work is the library's.

mod commands;
mod console;
mod exit;
mod input;
mod interrupt;
mod options;
mod output;
mod pipeline;
mod plans;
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
    let exit = Cli::parse().command.run().unwrap_or_else(|error| Exit::after_error(&error));
    ExitCode::from(exit as u8)
}
