//! The forms that carry rules as well as givens.

mod arguments;
mod draft;
pub(crate) mod fpuzzles;
pub(crate) mod ipuz;
pub(crate) mod iss;
mod json;
pub(crate) mod link;
mod lz;
mod shape;
mod sudokumaker;
mod sudokupad;
#[cfg(test)]
mod tests;
pub(crate) mod toml;

pub(crate) use draft::Reading;
