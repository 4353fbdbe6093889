//! The whole input as a workload. A shard is cut from it later, so that all shards share a hash.

use super::lines;
use crate::commands::{exact_cover, flatzinc};
use crate::console::{self, Messages};
use crate::exit::Exit;
use crate::input::InputOptions;
use anyhow::ensure;
use arcwise::lab::{ModelId, Workload};
use arcwise::sudoku::formats::{Block, Entry, Format, Record};
use arcwise::sudoku::{Puzzle, Rules, Shuffler};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How far back to look for the same rules. Puzzles that each bring their own never match.
const RECENT_RULES: usize = 64;

/// A kind of file that is one model, known by the end of its name.
struct ModelFile {
    endings: &'static [&'static str],
    add: fn(&mut Workload, &Path) -> anyhow::Result<()>,
}

const MODEL_FILES: &[ModelFile] = &[
    ModelFile { endings: &[".fzn", ".fzn.json"], add: add_flatzinc },
    ModelFile { endings: &[".dlx", ".dlx.gz"], add: add_exact_cover },
];

impl ModelFile {
    fn of(path: &Path) -> Option<&'static Self> {
        let name = path.to_string_lossy().to_ascii_lowercase();
        MODEL_FILES.iter().find(|kind| kind.endings.iter().any(|end| name.ends_with(end)))
    }
}

/// Whether `path` is one model, in a form that needs no compiler.
pub fn is_model_file(path: &Path) -> bool {
    ModelFile::of(path).is_some()
}

/// What a report calls these files and folders.
pub fn input_name(paths: &[PathBuf]) -> String {
    let names: Vec<_> = paths.iter().map(|path| short_name(path)).collect();
    name(names.iter().map(String::as_str))
}

/// What a report calls the input: the first of `names`, and how many more there are.
pub fn name<'a>(mut names: impl ExactSizeIterator<Item = &'a str>) -> String {
    match (names.next().unwrap_or_default(), names.len()) {
        (first, 0) => first.to_owned(),
        (first, more) => format!("{first} and {more} more"),
    }
}

/// The workload of files that are all models or all sudoku, and the exit code that the reading of
/// it calls for.
pub fn read(
    input: &InputOptions,
    shuffle: Option<u64>,
    has_externals: bool,
) -> anyhow::Result<(Workload, Exit)> {
    let mut workload = Workload::new(input_name(&input.files));
    let mut exit = Exit::Success;
    let kinds: Option<Vec<_>> = input.files.iter().map(|path| ModelFile::of(path)).collect();
    if let Some(kinds) = kinds {
        for (kind, path) in kinds.iter().zip(&input.files) {
            (kind.add)(&mut workload, path)?;
        }
    } else {
        exit = add_sudoku(&mut workload, input, shuffle, has_externals)?;
    }
    ensure!(!workload.is_empty(), "there is no puzzle to race on");
    Ok((workload, exit))
}

/// Without its folder, which a published report is better off without.
fn short_name(path: &Path) -> String {
    let folder = path.is_dir().then(|| path.canonicalize().ok()).flatten();
    let path = folder.as_deref().unwrap_or(path);
    match path.file_name().unwrap_or(path.as_os_str()).to_string_lossy() {
        name if name == "-" => "standard input".to_owned(),
        name => name.into_owned(),
    }
}

fn add_flatzinc(workload: &mut Workload, path: &Path) -> anyhow::Result<()> {
    let (name, problem) = (path.to_string_lossy(), flatzinc::read(path)?);
    if problem.has_unbounded_variables() {
        console::say(format_args!(
            "arcwise: {name}: warning: unbounded variables are searched only within 64 bits"
        ));
    }
    workload.identify(&std::fs::read(path)?);
    workload.add_problem(&name, problem.into_model());
    Ok(())
}

fn add_exact_cover(workload: &mut Workload, path: &Path) -> anyhow::Result<()> {
    let file = exact_cover::File::read(path)?;
    workload.identify(file.text.as_bytes());
    workload.add_problem(&file.name, file.parse()?.model());
    Ok(())
}

fn add_sudoku(
    workload: &mut Workload,
    input: &InputOptions,
    shuffle: Option<u64>,
    has_externals: bool,
) -> anyhow::Result<Exit> {
    let rng = shuffle.map(ChaCha8Rng::seed_from_u64);
    let mut loader = Loader { workload, known: Vec::new(), rng, unshuffled: 0 };
    let (mut exit, mut messages) = (Exit::Success, Messages::default());
    for piece in input.open_whole()? {
        let file = piece.file.clone();
        for entry in piece.entries()? {
            let (problem, prefix) = match entry {
                Entry::Puzzles(block) => {
                    if has_externals {
                        lines::require_fit(block.rules().shape())?;
                    }
                    loader.add(&block, &file);
                    continue;
                }
                Entry::Invalid(problem) => {
                    exit = Exit::Error;
                    (problem, "")
                }
                Entry::Warning(problem) => (problem, "warning: "),
            };
            messages.add(&file, problem.line(), format_args!("{prefix}{problem}"));
        }
    }
    messages.finish();
    let Loader { workload, known, unshuffled, .. } = loader;
    if known.iter().any(|each| !each.rules.constraint_names().is_empty()) {
        // A user's rule is code by now, and only its source tells it from another.
        let sources = input.paths().into_iter().filter(|path| path.is_file());
        sources
            .filter_map(|path| std::fs::read(path).ok())
            .for_each(|text| workload.identify(&text));
    }
    if unshuffled > 0 {
        let total = workload.len();
        console::say(format_args!(
            "arcwise: warning: {unshuffled} of {total} puzzles are not shuffled: their rules allow no symmetry"
        ));
    }
    if let Some(seed) = shuffle.filter(|_| unshuffled < workload.len()) {
        workload.set_shuffle_seed(seed);
    }
    Ok(exit)
}

struct Loader<'a> {
    workload: &'a mut Workload,
    known: Vec<Known>,
    rng: Option<ChaCha8Rng>,
    unshuffled: usize,
}

struct Known {
    rules: Arc<Rules>,
    model: ModelId,
    shuffler: Option<Shuffler>,
}

impl Loader<'_> {
    fn add(&mut self, block: &Block, file: &str) {
        let place = self.place_of(block.rules());
        let Known { model, shuffler, .. } = &self.known[place];
        for index in 0..block.len() {
            let shuffling = shuffler.as_ref().zip(self.rng.as_mut());
            let shuffled =
                shuffling.map(|(shuffler, rng)| shuffler.shuffle(&block.puzzle(index), rng));
            self.unshuffled += usize::from(self.rng.is_some() && shuffled.is_none());
            let givens = shuffled.as_ref().map_or(block.givens(index), Puzzle::givens);
            self.workload.add_puzzle(*model, givens, file, block.line(index));
        }
    }

    /// Where `rules` are in `known`. New ones are added, and their model to the workload.
    fn place_of(&mut self, rules: &Arc<Rules>) -> usize {
        let mut recent = (0..self.known.len()).rev().take(RECENT_RULES);
        recent.find(|&place| self.known[place].rules == *rules).unwrap_or_else(|| {
            self.workload.identify(&describe(rules));
            let model = self.workload.add_model(rules.model());
            let shuffler = self.rng.as_ref().and_then(|_| Shuffler::new(rules));
            self.known.push(Known { rules: rules.clone(), model, shuffler });
            self.known.len() - 1
        })
    }
}

/// The built-in rules as a puzzle file states them, which does not change as their model may.
fn describe(rules: &Rules) -> Vec<u8> {
    let mut built_in = Rules::new(rules.shape());
    let mut text = rules.constraint_names().concat().into_bytes();
    let mut write = || -> anyhow::Result<()> {
        rules.added().iter().try_for_each(|rule| built_in.add(rule.clone()))?;
        let blank = Puzzle::new(built_in.clone(), vec![0; rules.shape().cell_count()])?;
        Ok(Format::Toml.write(&mut text, &Record::of(&blank))?)
    };
    if write().is_err() {
        text.extend(format!("{rules:?}").bytes());
    }
    text
}
