//! Races between solvers, the files that keep their results, and reports on them.
//!
//! Put models and puzzles in a [`Workload`], enter strategies in a [`Race`], and print its
//! [`Report`]:
//!
//! ```
//! use arcwise_backtrack::Backtrack;
//! use arcwise_core::{AllDifferent, Model};
//! use arcwise_lab::{Race, Workload};
//!
//! let mut model = Model::new();
//! let seats = model.variables(5, 1..=5);
//! model.add(AllDifferent::new(seats));
//!
//! let mut workload = Workload::new("seating");
//! workload.add_problem("five guests", model);
//! let report = Race::new(&workload).strategy(&Backtrack::new()).run()?.report();
//! assert_eq!(report.rows()[0].answered, 1);
//! println!("{report}");
//! # Ok::<(), std::io::Error>(())
//! ```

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
