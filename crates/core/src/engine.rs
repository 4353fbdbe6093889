//! What a search engine needs besides a [`Store`](crate::Store): levels to go back to, a log of
//! changes, and decisions.
//!
//! Authors of constraints and propagators need nothing here.

pub use crate::combinations::Combinations;
pub use crate::store::{
    Atom, Branchable, Change, Domains, Events, SearchStore, choose_value, choose_variable,
};
