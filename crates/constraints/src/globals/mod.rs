//! The global constraints. Their arguments are expressions, which includes variables and constants.

mod all_different_except;
mod applied;
mod bin_packing;
mod cardinality;
mod circuit;
mod connected;
mod exactly_one;
mod global;
mod inverse;
mod n_value;
mod no_overlap_2d;
mod order;
mod regular;
mod scheduling;

pub use all_different_except::AllDifferentExcept;
pub use applied::Applied;
pub use bin_packing::BinPacking;
pub use cardinality::{Count, GlobalCardinality};
pub use circuit::{Circuit, Subcircuit};
pub use connected::Connected;
pub use exactly_one::{AtMostOne, ExactlyOne};
pub use inverse::Inverse;
pub use n_value::NValue;
pub use no_overlap_2d::NoOverlap2d;
pub use order::{Increasing, LexOrder, ValuePrecedence};
pub use regular::Regular;
pub use scheduling::{Cumulative, NoOverlap, Task};
