//! The forms that carry rules as well as givens.

mod draft;
pub(crate) mod fpuzzles;
pub(crate) mod ipuz;
pub(crate) mod iss;
#[cfg(test)]
mod tests;
pub(crate) mod toml;

pub(crate) use draft::Reading;
