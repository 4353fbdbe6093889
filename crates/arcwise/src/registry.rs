//! The list of built-in strategies.

use crate::Strategy;

/// A built-in strategy, with what `arcwise list strategies` says of it.
#[derive(Clone, Copy)]
pub struct BuiltIn {
    create: fn() -> Box<dyn Strategy>,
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
    BuiltIn::of::<crate::Simd>(Kind::Special, "9x9 sudoku only, sixteen puzzles at once"),
];

impl BuiltIn {
    const fn of<S: Strategy + Default + 'static>(kind: Kind, description: &'static str) -> Self {
        Self { create: || Box::new(S::default()), kind, description }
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

    /// The strategy, with its default options.
    pub fn strategy(self) -> Box<dyn Strategy> {
        (self.create)()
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
