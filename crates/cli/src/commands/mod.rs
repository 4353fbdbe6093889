//! One module for each command.

mod booklet;
mod candidates;
mod chess;
pub mod compare;
mod completions;
mod convert;
mod count;
mod data_sets;
mod estimate;
mod exact_cover;
mod explanation;
mod flatzinc;
mod generate;
mod hint;
mod list;
mod pair_difference;
mod problem;
mod prose;
mod range;
mod rate;
mod rating;
mod report;
mod reporting;
mod searching;
mod solve;
mod steps;
mod verify;

use crate::exit::Exit;

fn parse_after_name<Args: clap::Args>() -> Option<Args> {
    let parser = Args::augment_args(clap::Command::new("arcwise"));
    Args::from_arg_matches(&parser.try_get_matches_from(std::env::args_os().skip(1)).ok()?).ok()
}

/// Declares the commands, so that a new one is one line here.
macro_rules! commands {
    ($($name:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($name($module::Args),)*
        }

        impl Command {
            /// The command of the process's arguments, if they are sound and start with its name.
            /// Setting up the options of every other would take a fifth of a short run.
            pub fn named() -> Option<Self> {
                let name = std::env::args_os().nth(1)?;
                $(if name == *stringify!($module).replace('_', "-") {
                    return parse_after_name().map(Self::$name);
                })*
                None
            }

            pub fn run(self) -> anyhow::Result<Exit> {
                match self {
                    $(Self::$name(args) => $module::run(args),)*
                }
            }
        }
    };
}

commands! {
    Solve => solve,
    Count => count,
    Candidates => candidates,
    Verify => verify,
    Rate => rate,
    Hint => hint,
    Convert => convert,
    Generate => generate,
    Compare => compare,
    Report => report,
    ExactCover => exact_cover,
    Chess => chess,
    PairDifference => pair_difference,
    Flatzinc => flatzinc,
    List => list,
    Completions => completions,
}
