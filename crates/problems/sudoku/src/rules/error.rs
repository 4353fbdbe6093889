//! Why a rule is refused.

/// A rule that is unknown, or does not fit the grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// No rule has this name.
    #[error("unknown rule {0:?}")]
    Unknown(String),
    /// Its arguments are missing or wrong.
    #[error("{rule}: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The name of the rule.
        rule: String,
        /// What is wrong.
        reason: String,
    },
}
