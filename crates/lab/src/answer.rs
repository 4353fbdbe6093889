//! What a solver made of one puzzle, and which way an objective goes.

use arcwise_core::Objective;
use serde::{Deserialize, Serialize};
use std::fmt;

/// What a solver made of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Answer {
    Minimum(i64),
    Maximum(i64),
    Timeout,
    /// It cannot run the puzzle's model.
    Declined,
    /// The checker rejected it.
    Wrong,
    /// The number of solutions, up to the limit.
    #[serde(untagged)]
    Count(u64),
}

impl Answer {
    /// Whether it is an answer at all.
    pub fn is_given(self) -> bool {
        matches!(self, Self::Count(_) | Self::Minimum(_) | Self::Maximum(_))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(0) => write!(formatter, "no solution"),
            Self::Count(1) => write!(formatter, "1 solution"),
            Self::Count(count) => write!(formatter, "{count} solutions"),
            Self::Minimum(value) => write!(formatter, "a minimum of {value}"),
            Self::Maximum(value) => write!(formatter, "a maximum of {value}"),
            Self::Timeout | Self::Declined | Self::Wrong => write!(formatter, "no answer"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Goal {
    Minimize,
    Maximize,
}

impl Goal {
    pub fn of(objective: Objective) -> Self {
        match objective {
            Objective::Minimize(_) => Self::Minimize,
            Objective::Maximize(_) => Self::Maximize,
        }
    }

    /// `value` on a scale where more is better.
    pub fn merit(self, value: i64) -> i128 {
        if self == Self::Minimize { -i128::from(value) } else { value.into() }
    }

    pub fn optimum(self, value: i64) -> Answer {
        if self == Self::Minimize { Answer::Minimum(value) } else { Answer::Maximum(value) }
    }
}
