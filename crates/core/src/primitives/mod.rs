//! The closed set of constraints that every general strategy understands.

mod all_different;
mod clause;
mod diagram;
mod element;
mod linear;
mod mdd;
mod table;

pub use all_different::AllDifferent;
pub use clause::{Clause, Literal};
pub use diagram::{Edge, Layer};
pub use element::Element;
pub use linear::{Linear, Relation};
pub use mdd::Mdd;
pub use table::Table;
