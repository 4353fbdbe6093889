//! Reading domains, wherever they are kept.

use super::{SearchStore, Store};
use crate::{Domain, Var};

/// The values that each variable has left: in a store during search, or in a model before it.
pub trait Domains {
    /// The smallest value of `var`.
    fn min(&self, var: Var) -> i64;

    /// The largest value of `var`.
    fn max(&self, var: Var) -> i64;

    /// Whether `var` may be `value`.
    fn contains(&self, var: Var, value: i64) -> bool;

    /// The value of `var`, if it has only one.
    #[inline]
    fn value(&self, var: Var) -> Option<i64> {
        (self.min(var) == self.max(var)).then(|| self.min(var))
    }
}

macro_rules! read_from_store {
    ($($store:ty),*) => {$(
        #[doc(hidden)]
        impl Domains for $store {
            #[inline]
            fn min(&self, var: Var) -> i64 {
                Store::min(self, var)
            }

            #[inline]
            fn max(&self, var: Var) -> i64 {
                Store::max(self, var)
            }

            #[inline]
            fn contains(&self, var: Var, value: i64) -> bool {
                Store::contains(self, var, value)
            }
        }
    )*};
}

read_from_store!(Store, SearchStore);

/// Indexed by [`Var::index`]. The bounds of an empty domain are crossed.
impl Domains for [Domain] {
    fn min(&self, var: Var) -> i64 {
        self[var.index()].min().unwrap_or(i64::MAX)
    }

    fn max(&self, var: Var) -> i64 {
        self[var.index()].max().unwrap_or(i64::MIN)
    }

    fn contains(&self, var: Var, value: i64) -> bool {
        self[var.index()].contains(value)
    }
}
