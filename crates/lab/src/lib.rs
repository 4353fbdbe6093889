//! Races, results files and reports, which users know as `arcwise::lab`.

mod answer;
mod detail;
mod machine;
mod mismatch;
mod names;
mod process;
mod race;
mod record;
mod report;
mod results;
mod suite;
#[cfg(test)]
mod tests;
mod text;
mod workload;

pub use race::{External, LineFormat, Progress, Race};
pub use report::{BaselineError, InstanceRow, InstanceStatus, Report, Row, Verdict};
#[cfg(feature = "plot")]
pub use report::{Chart, ChartError};
pub use results::{ReadError, Results};
pub use suite::{Finder, Found, Instance, MiniZincSolver, ReadText, Suite, SuiteError};
pub use workload::{ModelId, Workload};
