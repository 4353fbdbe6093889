//! What several commands use.

pub mod booklet;
pub mod categories;
pub mod counting;
pub mod prose;
pub mod rating;
pub mod records;
pub mod reporting;
pub mod searching;
