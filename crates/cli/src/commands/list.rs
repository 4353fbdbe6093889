//! `arcwise list`.

use crate::exit::Exit;
use crate::output::Output;
use arcwise::BuiltIn;
use arcwise::sudoku::RuleKind;

/// List the built-in strategies or rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arcwise list strategies")]
pub struct Args {
    /// What to list
    #[arg(value_name = "strategies|rules", hide_possible_values = true)]
    what: Subject,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    Strategies,
    Rules,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let rows: Vec<(String, String)> = match args.what {
        Subject::Strategies => BuiltIn::all()
            .map(|each| (each.strategy().name().into(), describe_strategy(each)))
            .collect(),
        Subject::Rules => {
            RuleKind::all().map(|kind| (kind.name().into(), describe(kind))).collect()
        }
    };
    let width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
    let lines = rows.iter().map(|(name, description)| format!("{name:width$}  {description}\n"));
    Output::print(lines.collect::<String>()).map(|()| Exit::Success)
}

fn describe_strategy(strategy: BuiltIn) -> String {
    match strategy.options().collect::<Vec<_>>().join(", ") {
        options if options.is_empty() => strategy.description().to_owned(),
        options => format!("{}. Options: {options}", strategy.description()),
    }
}

/// What a rule says, and the keys that it takes in a rule file. Optional ones are in brackets.
fn describe(kind: &RuleKind) -> String {
    let keys = kind.fields().iter().map(|field| {
        if field.is_required() { field.name().to_owned() } else { format!("[{}]", field.name()) }
    });
    match keys.collect::<Vec<_>>().join(", ") {
        keys if keys.is_empty() => kind.description().to_owned(),
        keys => format!("{} Keys: {keys}", kind.description()),
    }
}
