//! Running a strategy: checked answers, minimal clashes, one search on many threads, and batches
//! that are parallel, in input order and in bounded memory.

mod answer;
mod cache;
mod cancellable;
mod candidates;
mod checked;
mod clash;
mod job_size;
mod lead;
mod outlet;
mod solver;
mod stream;

pub use answer::{Answer, Conclusion};
pub use arcwise_core::{Crew, stop_if};
pub use arcwise_propagate::Part;
pub use cache::SolverCache;
pub use cancellable::Cancellable;
pub use candidates::{Candidates, candidates};
pub use checked::CheckedSearcher;
pub use clash::{Clash, first_solutions};
pub use lead::Lead;
pub use outlet::{Closed, Outlet};
pub use solver::{Solver, out_of_step, searcher};
pub use stream::{Source, stream};
