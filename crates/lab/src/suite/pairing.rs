//! Which data belongs to which MiniZinc model. MiniZinc's type checker is the judge.

use super::assigned::assigned_names;
use super::minizinc::{self, Interface};
use super::{Instance, SuiteError, folder_of};
use crate::text;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Files of MiniZinc, and the data that each has taken so far.
pub(super) struct Models(Vec<Candidate>);

struct Candidate {
    path: PathBuf,
    /// `None` if it does not pass the type checker. It still races, since it may need one
    /// solver's library, and if not the race reports the error.
    interface: Option<Interface>,
    data: Vec<Vec<PathBuf>>,
    /// The names in data that has completed it.
    completions: Vec<BTreeSet<String>>,
}

impl Candidate {
    fn takes_data(&self) -> bool {
        self.interface.as_ref().is_none_or(Interface::takes_data)
    }

    /// Asking MiniZinc takes a tenth of a second, and a collection has thousands of files. So it is
    /// not asked again about the `names` that they share.
    fn is_completed_by(
        &mut self,
        data: &[PathBuf],
        names: Option<&BTreeSet<String>>,
    ) -> Result<bool, SuiteError> {
        let Some(interface) = &self.interface else { return Ok(true) };
        match names {
            Some(names) if self.completions.contains(names) => return Ok(true),
            Some(names) if interface.missing().any(|name| !names.contains(name)) => {
                return Ok(false);
            }
            _ => {}
        }
        let rest = minizinc::interface(&self.path, data)?;
        let is_complete = rest.is_some_and(|rest| rest.missing().next().is_none());
        self.completions.extend(names.filter(|_| is_complete).cloned());
        Ok(is_complete)
    }

    fn included(&self) -> &[PathBuf] {
        self.interface.as_ref().map_or(&[], |interface| &interface.included_files)
    }
}

impl Models {
    pub fn inspect(paths: &[PathBuf]) -> Result<Self, SuiteError> {
        let candidate = |path: &PathBuf| {
            let interface = minizinc::interface(path, &[])?;
            Ok(Candidate {
                path: path.clone(),
                interface,
                data: Vec::new(),
                completions: Vec::new(),
            })
        };
        paths.iter().map(candidate).collect::<Result<_, _>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether one of them includes `file`.
    pub fn include(&self, file: &Path) -> bool {
        let file = file.canonicalize().unwrap_or_default();
        self.0.iter().any(|model| model.included().contains(&file))
    }

    /// A file that another includes is a part of that model, unless it has an objective of its own.
    /// Gives those that might have been meant as models too, since they have variables.
    pub fn drop_included(&mut self) -> Vec<PathBuf> {
        let included: Vec<_> = self.0.iter().flat_map(Candidate::included).cloned().collect();
        let parts = self.0.extract_if(.., |model| {
            !model.interface.as_ref().is_some_and(Interface::has_objective)
                && model.path.canonicalize().is_ok_and(|path| included.contains(&path))
        });
        let parts = parts.filter(|part| part.interface.as_ref().is_some_and(|it| !it.is_library()));
        parts.map(|part| part.path).collect()
    }

    pub fn drop_unpaired(&mut self) {
        self.0.retain(|model| !model.data.is_empty());
    }

    /// Those that can take data and have none.
    pub fn wanting_data(&self) -> Vec<PathBuf> {
        let wanting = self.0.iter().filter(|model| model.takes_data() && model.data.is_empty());
        wanting.map(|model| model.path.clone()).collect()
    }

    /// Gives `data` to each model that is `near` and that it completes. Says whether there was one.
    pub fn offer(&mut self, data: &Path, near: impl Fn(&Path) -> bool) -> Result<bool, SuiteError> {
        self.offer_all(&[data.to_owned()], near)
    }

    /// Offers files that may each hold a part of the data, as on MiniZinc's own command line.
    pub fn offer_together(&mut self, data: &[&PathBuf]) -> Result<bool, SuiteError> {
        let data: Vec<_> = data.iter().map(|&file| file.clone()).collect();
        Ok(data.is_empty() || self.offer_all(&data, |_| true)?)
    }

    fn offer_all(
        &mut self,
        data: &[PathBuf],
        near: impl Fn(&Path) -> bool,
    ) -> Result<bool, SuiteError> {
        let (names, mut is_taken) = (assigned_names(data), false);
        for model in self.0.iter_mut().filter(|model| model.takes_data() && near(&model.path)) {
            if model.is_completed_by(data, names.as_ref())? {
                model.data.push(data.to_vec());
                is_taken = true;
            }
        }
        Ok(is_taken)
    }

    /// Offers `data` to the models of its own folder, or of the nearest above it within `top` that
    /// has any. Failing that, models and data may lie in folders side by side.
    pub fn offer_to_nearest(&mut self, data: &Path, top: &Path) -> Result<bool, SuiteError> {
        let above = folder_of(data).ancestors().take_while(|folder| folder.starts_with(top));
        for folder in above.clone() {
            let is_beside =
                |model: &Candidate| model.takes_data() && folder_of(&model.path) == folder;
            let beside: Vec<_> = (0..self.0.len()).filter(|&it| is_beside(&self.0[it])).collect();
            match beside[..] {
                [] => {}
                // It can be for nothing else, so if it is at fault the race should say how.
                [only] if data.extension().is_some_and(|ending| ending == "dzn") => {
                    self.0[only].data.push(vec![data.to_owned()]);
                    return Ok(true);
                }
                _ => return self.offer(data, |model| folder_of(model) == folder),
            }
        }
        // A model that MiniZinc cannot read would take anything.
        let readable =
            self.0.iter().filter(|model| model.interface.is_some() && model.takes_data());
        let paths: Vec<_> = readable.map(|model| model.path.clone()).collect();
        let shared = above.clone().find(|folder| paths.iter().any(|path| path.starts_with(folder)));
        let Some(folder) = shared else { return Ok(false) };
        self.offer(data, |model| model.starts_with(folder) && paths.iter().any(|it| it == model))
    }

    /// The instances, and a warning for each file that makes none.
    pub fn into_instances(self) -> (Vec<Instance>, Vec<String>) {
        let (mut instances, mut warnings) = (Vec::new(), Vec::new());
        for model in &self.0 {
            let instance = |data: &Vec<PathBuf>| Instance::MiniZinc {
                model: model.path.clone(),
                data: data.clone(),
                included: model.included().to_vec(),
            };
            instances.extend(model.data.iter().map(instance));
            if !model.data.is_empty() {
                continue;
            }
            let path = model.path.display();
            let missing: Vec<_> = model.interface.iter().flat_map(Interface::missing).collect();
            if !missing.is_empty() {
                let names = text::list(missing.iter(), missing.len());
                warnings.push(format!("left out, as no data file gives it {names}: {path}"));
            } else if model.interface.as_ref().is_some_and(Interface::is_library) {
                warnings.push(format!("left out, as it has nothing to solve: {path}"));
            } else {
                instances.push(instance(&Vec::new()));
            }
        }
        (instances, warnings)
    }
}
