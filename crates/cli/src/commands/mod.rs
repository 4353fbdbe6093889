//! One module for each command. What several use is in [`shared`](crate::shared).

mod candidates;
mod chess;
mod compare;
mod completions;
mod convert;
mod count;
mod exact_cover;
mod flatzinc;
mod generate;
mod hint;
mod list;
mod pair_difference;
mod rate;
mod report;
mod small_problem;
mod solve;
mod verify;

use crate::exit::Exit;

fn parse_after_name<Args: clap::Args>() -> Option<Args> {
    let parser = Args::augment_args(clap::Command::new("arcwise"));
    Args::from_arg_matches(&parser.try_get_matches_from(std::env::args_os().skip(1)).ok()?).ok()
}

/// Declares the commands under the headings of `--help`, so that a new one is one line here.
macro_rules! commands {
    ($($heading:literal { $($name:ident => $module:ident,)* })*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($($name($module::Args),)*)*
        }

        /// Each heading, with the modules of its commands.
        const GROUPS: &[(&str, &[&str])] = &[$(($heading, &[$(stringify!($module)),*])),*];

        impl Command {
            /// The command of the process's arguments, if they are sound and start with its name.
            /// Setting up the options of every other would take a fifth of a short run.
            pub fn named() -> Option<Self> {
                let name = std::env::args_os().nth(1)?;
                $($(if name == *name_of(stringify!($module)) {
                    return parse_after_name().map(Self::$name);
                })*)*
                None
            }

            pub fn run(self) -> anyhow::Result<Exit> {
                match self {
                    $($(Self::$name(args) => $module::run(args),)*)*
                }
            }
        }
    };
}

commands! {
    "Solve sudoku" {
        Solve => solve,
        Count => count,
        Candidates => candidates,
        Verify => verify,
    }
    "Make, rate and convert sudoku" {
        Generate => generate,
        Rate => rate,
        Hint => hint,
        Convert => convert,
    }
    "Solve other problems" {
        Flatzinc => flatzinc,
        ExactCover => exact_cover,
        Chess => chess,
        PairDifference => pair_difference,
    }
    "Benchmark solvers" {
        Compare => compare,
        Report => report,
    }
    "Look up and set up" {
        List => list,
        Completions => completions,
    }
}

fn name_of(module: &str) -> String {
    module.replace('_', "-")
}

/// `root` with its commands listed by group. clap has one heading for all the commands of a parser,
/// so each group is laid out as a parser of its own.
pub fn with_grouped_help(root: clap::Command) -> clap::Command {
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n\n");
    for (heading, modules) in GROUPS {
        let members = modules.iter().filter_map(|module| root.find_subcommand(name_of(module)));
        let mut group = clap::Command::new("group")
            .subcommands(members.cloned())
            .subcommand_help_heading(heading)
            .disable_help_flag(true)
            .disable_help_subcommand(true)
            .help_template("{all-args}");
        template += &format!("{}\n", group.render_help().ansi());
    }
    let style = *root.get_styles().get_header();
    root.help_template(format!("{template}{style}Options:{style:#}\n{{options}}{{after-help}}"))
}
