//! Weighted sums, and their encodings.

mod adder;
mod cardinality;
mod choice;
mod short;
mod sum;
mod totalizer;

pub(crate) use adder::Adders;
pub(crate) use cardinality::Cardinality;
pub use choice::SumEncoding;
pub(crate) use choice::{Method, choose};
pub(crate) use short::{encode_bound, encode_pair};
pub(crate) use sum::{Sum, term_range};
