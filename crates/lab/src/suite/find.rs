//! From the files and folders that a user names to the instances that they hold.

use super::pairing::Models;
use super::{Instance, ReadText, SuiteError, folder_of, list};
use crate::text;
use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const INCLUDED: &str = "a part of a model that includes it";
const ORPHANED: &str = "not the whole data of any model";

/// How to read what is named.
pub struct Finder<'a> {
    /// Where the paths in a list of instances start, if not in the list's own folder.
    pub root: Option<&'a Path>,
    /// Reads a list.
    pub read: ReadText,
    /// Whether a file is an [`Instance::Other`].
    pub is_other_model: fn(&Path) -> bool,
}

/// What some files and folders hold.
#[derive(Debug, Default)]
pub struct Found {
    /// The models, each once.
    pub instances: Vec<Instance>,
    /// The other files that were named, and those of folders that hold no model.
    pub puzzle_files: Vec<PathBuf>,
    /// What was passed over, and why.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Model,
    Checker,
    Dzn,
    Json,
    FlatZinc,
    List,
    Prose,
    Unknown,
}

impl Kind {
    fn of(path: &Path) -> Self {
        const ENDINGS: &[(&str, Kind)] = &[
            (".mzc.mzn", Kind::Checker),
            (".mzc", Kind::Checker),
            (".mzn", Kind::Model),
            (".dzn", Kind::Dzn),
            (".fzn", Kind::FlatZinc),
            (".fzn.json", Kind::FlatZinc),
            (".json", Kind::Json),
            (".jsonl", Kind::List),
            (".md", Kind::Prose),
            (".html", Kind::Prose),
        ];
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let known = ENDINGS.iter().find(|ending| name.ends_with(ending.0)).map(|ending| ending.1);
        let is_prose = ["readme", "license", "licence"].iter().any(|word| name.starts_with(word));
        known.unwrap_or(if is_prose { Self::Prose } else { Self::Unknown })
    }
}

impl Finder<'_> {
    /// Looks through `paths`. MiniZinc is asked what each model needs.
    pub fn find(&self, paths: &[PathBuf]) -> Result<Found, SuiteError> {
        let mut found = Found::default();
        let (mut models, mut data) = (Vec::new(), Vec::new());
        let has_minizinc = paths.iter().any(|path| Kind::of(path) == Kind::Model);
        for path in paths {
            match Kind::of(path) {
                _ if path.is_dir() => self.search_folder(path, &mut found)?,
                Kind::Model => models.push(path.clone()),
                Kind::Dzn => data.push(path.clone()),
                Kind::Json if has_minizinc => data.push(path.clone()),
                Kind::Checker => found.pass_over("a solution checker is not run", &[path]),
                Kind::List if path.is_file() => match list::read(path, self.root, self.read)? {
                    Some(instances) => found.instances.extend(instances),
                    None => found.puzzle_files.push(path.clone()),
                },
                _ => match self.whole_model(path) {
                    Some(instance) => found.instances.push(instance),
                    None => found.puzzle_files.push(path.clone()),
                },
            }
        }
        found.pair_named(&models, &data)?;
        let mut seen = HashSet::new();
        found.instances.retain(|instance| {
            let files = instance.files().map(|file| file.canonicalize().unwrap_or(file.clone()));
            seen.insert(files.collect::<Vec<_>>())
        });
        Ok(found)
    }

    fn whole_model(&self, path: &Path) -> Option<Instance> {
        match Kind::of(path) {
            Kind::FlatZinc => Some(Instance::FlatZinc(path.to_owned())),
            _ => (self.is_other_model)(path).then(|| Instance::Other(path.to_owned())),
        }
    }

    fn search_folder(&self, folder: &Path, found: &mut Found) -> Result<(), SuiteError> {
        let mut files = walk(folder, usize::MAX)?;
        files.retain(|file| !matches!(Kind::of(file), Kind::Prose | Kind::Checker));
        files.retain(|file| !is_results(file));
        let mut instances: Vec<_> =
            files.iter().filter_map(|file| self.whole_model(file)).collect();
        let mut models = Models::inspect(&of_kinds(&files, &[Kind::Model]))?;
        if instances.is_empty() && models.is_empty() {
            found.puzzle_files.extend(files);
            return Ok(());
        }
        files.retain(|file| !models.include(file) && self.whole_model(file).is_none());
        found.pass_over(INCLUDED, &models.drop_included());
        let mut orphans = Vec::new();
        for data in of_kinds(&files, &[Kind::Dzn, Kind::Json]) {
            if !models.offer_to_nearest(&data, folder)? {
                orphans.push(data);
            }
        }
        found.pass_over(ORPHANED, &orphans);
        found
            .pass_over("neither a model nor data", &of_kinds(&files, &[Kind::List, Kind::Unknown]));
        instances.extend(found.instances_of(models));
        instances.sort_by(|left, right| left.files().cmp(right.files()));
        found.instances.extend(instances);
        Ok(())
    }
}

impl Found {
    /// Data that is named goes to the models that are named, or else to those beside it. With no
    /// data named, a model takes what is beside it, or else one folder down.
    fn pair_named(&mut self, named: &[PathBuf], data: &[PathBuf]) -> Result<(), SuiteError> {
        if let Some((path, error)) =
            named.iter().chain(data).find_map(|path| Some((path, path.metadata().err()?)))
        {
            return Err(SuiteError::File(path.clone(), error));
        }
        let mut paths = named.to_vec();
        for file in data.iter().filter(|_| named.is_empty()) {
            paths.extend(of_kinds(&walk(folder_of(file), 1)?, &[Kind::Model]));
            paths.sort();
            paths.dedup();
        }
        let mut models = Models::inspect(&paths)?;
        let offered: Vec<_> = data.iter().filter(|file| !models.include(file)).collect();
        self.pass_over(INCLUDED, &models.drop_included());
        let mut orphans = Vec::new();
        for &file in &offered {
            if !models
                .offer(file, |model| !named.is_empty() || folder_of(model) == folder_of(file))?
            {
                orphans.push(file);
            }
        }
        if orphans.len() == offered.len() && !models.offer_together(&orphans)? {
            return Err(SuiteError::Orphan(orphans[0].clone()));
        } else if orphans.len() < offered.len() {
            self.pass_over(ORPHANED, &orphans);
        }
        if data.is_empty() {
            self.offer_what_is_near(&mut models)?;
        } else if named.is_empty() {
            models.drop_unpaired();
        }
        let instances = self.instances_of(models);
        self.instances.extend(instances);
        Ok(())
    }

    fn offer_what_is_near(&mut self, models: &mut Models) -> Result<(), SuiteError> {
        let mut are_taken = BTreeMap::new();
        for depth in [1, 2] {
            for model in models.wanting_data() {
                for file in of_kinds(&walk(folder_of(&model), depth)?, &[Kind::Dzn, Kind::Json]) {
                    let is_taken =
                        models.include(&file) || models.offer(&file, |it| it == model)?;
                    *are_taken.entry(file).or_default() |= is_taken;
                }
            }
        }
        are_taken.retain(|_, is_taken: &mut bool| !*is_taken);
        self.pass_over(ORPHANED, &Vec::from_iter(are_taken.into_keys()));
        Ok(())
    }

    fn instances_of(&mut self, models: Models) -> Vec<Instance> {
        let (instances, starved) = models.into_instances();
        self.warnings.extend(starved);
        instances
    }

    fn pass_over(&mut self, reason: &str, files: &[impl AsRef<Path>]) {
        if !files.is_empty() {
            let names = text::list(files.iter().map(|file| file.as_ref().display()), files.len());
            self.warnings.push(format!("left out, as {reason}: {names}"));
        }
    }
}

/// A race may be saved in the folder that it is run on.
fn is_results(path: &Path) -> bool {
    const START: &[u8] = br#"{"type":"header""#;
    let mut start = [0; START.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == START
}

fn of_kinds(files: &[PathBuf], kinds: &[Kind]) -> Vec<PathBuf> {
    files.iter().filter(|file| kinds.contains(&Kind::of(file))).cloned().collect()
}

/// The files in `folder`, down to `depth`, in the order of their names. Hidden ones are left out.
fn walk(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, SuiteError> {
    let start = Path::new(".").join(folder);
    let walk = WalkDir::new(&start).max_depth(depth).follow_links(true).sort_by_file_name();
    let shown = walk.into_iter().filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    let mut files = Vec::new();
    for entry in shown {
        let entry = entry.map_err(|error| SuiteError::File(folder.to_owned(), error.into()))?;
        if entry.file_type().is_file() {
            files.push(folder.join(entry.path().strip_prefix(&start).unwrap_or(entry.path())));
        }
    }
    Ok(files)
}
