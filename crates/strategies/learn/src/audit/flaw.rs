//! What an audit reports.

use arcwise_core::CompileError;

/// What an [`audit`](crate::audit()) found wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The model could not be compiled.
    #[error(transparent)]
    Declined(#[from] CompileError),
    /// Propagation, or a clause that a search learnt, rejects a solution.
    #[error("it rules out the solution {0:?}")]
    LostSolution(Vec<i64>),
    /// A premise was not true before its conclusion.
    #[error("it says that {claim}, before {premise} is known")]
    UnknownPremise {
        /// The explanation, in words.
        claim: String,
        /// The premise.
        premise: String,
    },
    /// A solution meets the premises and breaks the conclusion.
    #[error("it says that {claim}, but {solution:?} is a solution")]
    Unsound {
        /// The explanation, in words.
        claim: String,
        /// The solution.
        solution: Vec<i64>,
    },
}
