//! Folders, lists and MiniZinc models, as a suite.

use super::{RaceOptions, workload};
use crate::commands::exact_cover;
use crate::console;
use crate::input::{self, InputOptions};
use anyhow::{bail, ensure};
use arcwise_lab::{Finder, Found, Instance, Suite};
use std::io;
use std::path::Path;

fn read(path: &Path) -> io::Result<String> {
    input::read_whole(path, u64::MAX)
}

/// The suite, if `input` is one. Its files become those that will really be read.
///
/// FlatZinc and exact-cover files that are named one by one are timed in runs, like puzzles, unless
/// another option `wants_suite`.
pub fn gather(
    input: &mut InputOptions,
    options: &RaceOptions,
    wants_suite: bool,
) -> anyhow::Result<Option<Suite>> {
    if !wants_suite && input.files.iter().all(|path| workload::is_model_file(path)) {
        return refuse_options_for_puzzles(options).map(|()| None);
    }
    let finder =
        Finder { root: options.root.as_deref(), read, is_other_model: workload::is_model_file };
    let Found { instances, puzzle_files, warnings } = finder.find(&input.files)?;
    warnings.iter().for_each(|warning| console::say(format_args!("arcwise: warning: {warning}")));
    let name = workload::input_name(&input.files);
    match (instances.first(), puzzle_files.first()) {
        (None, None) => bail!("there is no puzzle or model to race on"),
        (Some(_), Some(file)) => {
            bail!("{} is no model: race models and sudoku apart", file.display())
        }
        (None, Some(_)) => {
            ensure!(options.minizinc.is_empty(), "--minizinc needs MiniZinc or FlatZinc models");
            ensure!(!options.free_search, "--free-search needs MiniZinc or FlatZinc models");
            input.files = puzzle_files;
            return Ok(None);
        }
        (Some(_), None) => {}
    }
    refuse_options_for_puzzles(options)?;
    input.files = instances.iter().flat_map(Instance::files).cloned().collect();
    let cover = |path: &Path| anyhow::Ok(exact_cover::File::read(path)?.parse()?.model());
    Suite::new(name, instances, read, cover).map(Some)
}

fn refuse_options_for_puzzles(options: &RaceOptions) -> anyhow::Result<()> {
    ensure!(options.external.is_empty(), "--external needs puzzles that fit on a line, not models");
    ensure!(options.shuffle.is_none(), "--shuffle knows no symmetry of models");
    Ok(())
}
