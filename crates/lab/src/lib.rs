//! Races, results files and reports, which users know as `arcwise::lab`.

mod machine;
mod race;
mod record;
mod report;
mod results;
#[cfg(test)]
mod tests;
mod workload;

pub use race::{External, LineFormat, Progress, Race};
pub use report::{BaselineError, Report, Row, Verdict};
#[cfg(feature = "plot")]
pub use report::{Chart, ChartError};
pub use results::{ReadError, Results};
pub use workload::{ModelId, Workload};
