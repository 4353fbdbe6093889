//! What tells one puzzle from another on the same model.

use crate::{Domain, Var};

/// Restrictions of a model's domains for one search. It borrows, so a batch allocates nothing.
///
/// Entries for variables that the model does not have are ignored.
#[derive(Clone, Copy, Debug, Default)]
pub struct Givens<'a> {
    bytes: &'a [u8],
    domains: &'a [(Var, Domain)],
}

impl<'a> Givens<'a> {
    /// No restriction.
    pub const NONE: Self = Self { bytes: &[], domains: &[] };

    /// The compact form: byte `i` is the value of variable `i`, and 0 leaves it open.
    #[inline]
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self { bytes, domains: &[] }
    }

    /// The general form: each listed variable must lie in each domain listed for it.
    #[inline]
    pub fn from_domains(domains: &'a [(Var, Domain)]) -> Self {
        Self::NONE.with_domains(domains)
    }

    /// The same bytes, with `domains` as the general part.
    #[inline]
    pub fn with_domains(self, domains: &'a [(Var, Domain)]) -> Self {
        Self { domains, ..self }
    }

    /// The compact part.
    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// The general part.
    #[inline]
    pub fn domains(self) -> &'a [(Var, Domain)] {
        self.domains
    }

    /// The variables that the compact part fixes, with their values.
    #[inline]
    pub fn fixed(self) -> impl Iterator<Item = (Var, i64)> + 'a {
        let set = self.bytes.iter().enumerate().filter(|(_, byte)| **byte != 0);
        set.map(|(index, &byte)| (Var::new(index), i64::from(byte)))
    }

    /// What is left of `domains` under both parts.
    pub fn apply(self, domains: &[Domain]) -> Vec<Domain> {
        let mut left = domains.to_vec();
        let mut restrict = |var: Var, allowed: &Domain| {
            if let Some(domain) = left.get_mut(var.index()) {
                *domain = domain.intersection(allowed);
            }
        };
        self.fixed().for_each(|(var, value)| restrict(var, &Domain::from(value..=value)));
        self.domains.iter().for_each(|(var, allowed)| restrict(*var, allowed));
        left
    }
}
