//! The list of built-in strategies.

mod configurable;
mod options;

pub use options::OptionError;

use crate::{CompileError, Deadline, Model, Plan, Strategy};
use configurable::Configurable;
use options::{Key, Options};

/// A built-in strategy, with what `arcwise list strategies` says of it.
#[derive(Clone, Copy)]
pub struct BuiltIn {
    create: fn(&Options) -> Box<dyn Strategy>,
    keys: &'static [Key],
    kind: Kind,
    description: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// One algorithm, for any model.
    General,
    /// One algorithm, for models of a certain structure.
    Special,
    /// One algorithm, for any model, that finds solutions but proves nothing.
    Incomplete,
    /// A choice among the others.
    Mixed,
}

const BUILT_IN: &[BuiltIn] = &[
    BuiltIn::of::<crate::Auto>(Kind::Mixed, "the fastest of the others for the model at hand"),
    BuiltIn::of::<crate::Backtrack>(Kind::General, "naive backtracking, the baseline"),
    BuiltIn::of::<crate::Dlx>(Kind::General, "exact cover (Algorithm X) on bitmasks"),
    BuiltIn::of::<crate::Sat>(Kind::General, "clause learning, with varisat"),
    BuiltIn::of::<crate::Propagate>(Kind::General, "constraint propagation and search"),
    BuiltIn::of::<crate::Learn>(Kind::General, "propagation with clause learning"),
    BuiltIn::of::<crate::Local>(Kind::Incomplete, "local search: finds solutions, proves nothing"),
    BuiltIn::of::<crate::Simd>(Kind::Special, "9x9 sudoku only, 32 puzzles at once"),
];

impl BuiltIn {
    const fn of<S: Configurable>(kind: Kind, description: &'static str) -> Self {
        Self { create: |options| Box::new(S::with(options)), keys: S::KEYS, kind, description }
    }

    /// Every built-in strategy.
    pub fn all() -> impl Iterator<Item = Self> {
        BUILT_IN.iter().copied()
    }

    /// The single, [complete](Strategy::is_complete) algorithms that take any model that fits in
    /// memory.
    pub fn general() -> Vec<Box<dyn Strategy>> {
        Self::all().filter(|each| each.is_general()).map(Self::strategy).collect()
    }

    /// The one called `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|each| each.strategy().name() == name)
    }

    /// The strategy that `text` names, with any options, as in `learn:seed=3:restarts=luby`. Its
    /// [name](Strategy::name) is `text`.
    pub fn configured(text: &str) -> Result<Box<dyn Strategy>, OptionError> {
        let mut parts = text.split(':');
        let name = parts.next().unwrap_or_default();
        let built_in =
            Self::named(name).ok_or_else(|| OptionError::UnknownStrategy(name.into()))?;
        let strategy = (built_in.create)(&Options::parse(parts, built_in)?);
        Ok(Box::new(Renamed { name: text.into(), strategy }))
    }

    /// The strategy, with its default options.
    pub fn strategy(self) -> Box<dyn Strategy> {
        (self.create)(&Options::default())
    }

    /// The names of the options that it takes.
    pub fn options(self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().map(|key| key.name)
    }

    /// One line on what it does.
    pub fn description(self) -> &'static str {
        self.description
    }

    /// Whether it is one of the [`general`](Self::general) strategies.
    pub fn is_general(self) -> bool {
        self.kind == Kind::General
    }

    /// Whether it chooses among the others, so that racing it says nothing about an algorithm.
    pub fn is_mixed(self) -> bool {
        self.kind == Kind::Mixed
    }
}

struct Renamed {
    name: String,
    strategy: Box<dyn Strategy>,
}

impl Strategy for Renamed {
    fn name(&self) -> &str {
        &self.name
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        self.strategy.compile(model, deadline)
    }

    fn is_complete(&self) -> bool {
        self.strategy.is_complete()
    }
}
