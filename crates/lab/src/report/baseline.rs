//! What got faster or slower since earlier results.

use super::change::change;
use super::note::Note;
use super::{Report, Verdict};
use crate::mismatch::other_work;
use crate::text::plain;

/// A baseline that is of other work, so that its times say nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the baseline {0}")]
pub struct BaselineError(String);

impl Report {
    /// Adds, for each solver that `baseline` has too, whether it is now faster or slower by more
    /// than noise.
    pub fn with_baseline(mut self, baseline: &Self) -> Result<Self, BaselineError> {
        if let Some(reason) = other_work(self.header(), baseline.header()) {
            return Err(BaselineError(plain(&reason)));
        }
        let (now, before) = (self.header(), baseline.header());
        let faults = baseline.notes().filter(|note| note.0 > Verdict::Sound);
        let mut remarks: Vec<_> =
            faults.map(|(_, fault)| format!("in the baseline, {fault}")).collect();
        if before.machine.processor != now.machine.processor {
            remarks.push(format!(
                "the baseline ran on another processor: {}",
                before.machine.processor
            ));
        }
        if before.build.debug != now.build.debug {
            remarks.push(format!("the baseline is from another kind of build: {}", before.build));
        }
        let same_timeout = before.options.timeout_seconds == now.options.timeout_seconds;
        for (row, series) in self.rows.iter_mut().zip(&self.series) {
            if row.puzzles_per_second.is_some() {
                let earlier = baseline.ranked().find(|earlier| earlier.0.solver == row.solver);
                row.baseline = earlier.and_then(|earlier| change(series, earlier.1, same_timeout));
                if row.baseline.is_none() {
                    remarks
                        .push(format!("the baseline has nothing to compare {} with", row.solver));
                }
            }
        }
        self.notes.extend(remarks.into_iter().map(Note::remark));
        Ok(self)
    }
}
