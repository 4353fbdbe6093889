//! `arcwise flatzinc --install`.

use crate::console;
use crate::exit::Exit;
use anyhow::Context;
use arcwise::BuiltIn;
use std::env;
use std::path::PathBuf;

pub fn install(directory: Option<PathBuf>) -> anyhow::Result<Exit> {
    let directory = directory
        .or_else(solvers_directory)
        .context("there is no home directory: give --install a directory")?;
    let executable = env::current_exe().context("cannot find this executable")?;
    let offered = BuiltIn::all()
        .filter(|each| each.is_mixed() || each.is_general() || !each.strategy().is_complete());
    let strategies: Vec<_> = offered.map(BuiltIn::strategy).collect();
    let names: Vec<_> = strategies.iter().map(|strategy| strategy.name()).collect();
    let path = arcwise::flatzinc::install(&directory, &executable, &names)
        .with_context(|| format!("cannot install into {}", directory.display()))?;
    console::say(format_args!("wrote {}", path.display()));
    console::say("run: minizinc --solver arcwise MODEL.mzn");
    Ok(Exit::Success)
}

/// Where MiniZinc looks for this user's solvers.
fn solvers_directory() -> Option<PathBuf> {
    let settings = if cfg!(windows) {
        PathBuf::from(env::var_os("APPDATA")?).join("MiniZinc")
    } else {
        env::home_dir()?.join(".minizinc")
    };
    Some(settings.join("solvers"))
}
