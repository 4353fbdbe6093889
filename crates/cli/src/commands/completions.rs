//! `arcwise completions`.

use crate::exit::Exit;
use crate::output::Output;
use clap::CommandFactory;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(arcwise completions bash)")]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "arcwise", &mut script);
    Output::print(script).map(|()| Exit::Success)
}
