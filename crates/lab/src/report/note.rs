//! Something that a report says besides its figures, and how grave it is.

use crate::text::plain;
use serde::Serialize;

/// Whether a report can be relied on. Later variants are graver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing went wrong. Time-outs and declined models are results like any other.
    Sound,
    /// A solver crashed or printed rubbish, or a shard is missing or was left out.
    Incomplete,
    /// A solver gave a wrong answer, or two disagreed.
    Wrong,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Note {
    pub verdict: Verdict,
    pub message: String,
}

impl Note {
    pub fn remark(message: String) -> Self {
        Self { verdict: Verdict::Sound, message: plain(&message) }
    }

    pub fn incomplete(message: String) -> Self {
        Self { verdict: Verdict::Incomplete, ..Self::remark(message) }
    }

    pub fn wrong(message: String) -> Self {
        Self { verdict: Verdict::Wrong, ..Self::remark(message) }
    }
}
