//! The names that a file declares.

use super::term::{Bound, Term};
use crate::error::Cause;
use rustc_hash::FxHashMap;

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !matches!(text, "true" | "false")
}

#[derive(Default)]
pub(super) struct Symbols(FxHashMap<Box<str>, Term>);

impl Symbols {
    pub(super) fn declare(&mut self, name: &str, term: Term) -> Result<(), Cause> {
        if !is_name(name) {
            return Err(Cause::syntax("a name", name));
        }
        match self.0.insert(name.into(), term) {
            Some(_) => Err(Cause::Redeclared(name.to_owned())),
            None => Ok(()),
        }
    }

    pub(super) fn look_up(&self, name: &str) -> Result<Term, Cause> {
        match (self.0.get(name), name) {
            (Some(term), _) => Ok(term.clone()),
            (None, "infinity") => Ok(Term::Infinity(Bound::Above)),
            (None, "-infinity") => Ok(Term::Infinity(Bound::Below)),
            (None, _) => Err(Cause::Undeclared(name.to_owned())),
        }
    }
}
