//! What a check reports.

use arcwise_core::{Domain, Model};
use std::fmt::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What disagreed with `is_satisfied`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// A constraint's `is_possible`.
    EarlyCheck,
    /// A constraint's `rewrite`, or an implied constraint.
    Lowering,
    /// A constraint's propagator.
    Propagator,
    /// The strategy of this name.
    Strategy(String),
    /// A reason that `learn` gives for a narrowing or a conflict, or a clause that it learns. For a
    /// constraint with no rewrite, reasons come from its propagator and its `is_possible`.
    Explanation,
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EarlyCheck => formatter.write_str("is_possible"),
            Self::Lowering => formatter.write_str("the lowering"),
            Self::Propagator => formatter.write_str("the propagator"),
            Self::Strategy(name) => write!(formatter, "the strategy {name}"),
            Self::Explanation => formatter.write_str("an explanation"),
        }
    }
}

/// A disagreement, before it is tied to the smallest model that shows it.
pub(crate) struct Fault {
    pub(crate) part: Part,
    detail: String,
}

impl Fault {
    pub(crate) fn new(part: Part, detail: impl fmt::Display) -> Self {
        Self { part, detail: detail.to_string() }
    }

    pub(crate) fn on(self, model: &Model) -> Failure {
        Failure { part: self.part, detail: self.detail, model: Box::new(model.clone()) }
    }
}

/// Runs a `check` of `part`, and makes a panic in it a fault like any other.
pub(crate) fn guarded<T>(part: Part, check: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catching(check).unwrap_or_else(|panic| Err(Fault::new(part, format!("it {panic}"))))
}

/// The result of `run`, or the words `panics: ` and the message. What `run` changed is not used again.
pub(crate) fn catching<T>(run: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(run)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied());
        format!("panics: {}", message.unwrap_or("(no message)"))
    })
}

/// A failed check, with its counter-example. `Debug` prints the same text as `Display`, so that
/// `unwrap` in a test is readable.
#[derive(Clone, thiserror::Error)]
#[error("{part} is wrong: {detail}\n{}", describe(model))]
pub struct Failure {
    part: Part,
    detail: String,
    model: Box<Model>,
}

impl Failure {
    /// What is at fault.
    pub fn part(&self) -> &Part {
        &self.part
    }

    /// A small model on which it goes wrong.
    pub fn model(&self) -> &Model {
        &self.model
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// `x0 in {1, 2}, x1 in {3..=9}`.
pub(crate) fn describe_domains<'a>(domains: impl Iterator<Item = (usize, &'a Domain)>) -> String {
    let describe_one = |(index, domain): (usize, &Domain)| {
        let values = domain.to_string();
        format!("x{index} in {{{}}}", values.trim_matches(['{', '}']))
    };
    domains.map(describe_one).collect::<Vec<_>>().join(", ")
}

fn describe(model: &Model) -> String {
    let mut text = format!("  with {}", describe_domains(model.domains().iter().enumerate()));
    for (index, constraint) in model.constraints().iter().enumerate() {
        let scope: Vec<_> = constraint.scope().iter().map(ToString::to_string).collect();
        let name = model.constraint_name(index).unwrap_or_default();
        let _ = write!(text, "\n  and {name} on ({})", scope.join(", "));
    }
    text
}
