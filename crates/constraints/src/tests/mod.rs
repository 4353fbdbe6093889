//! Expressions and globals against plain statements of their meaning, on every general strategy.

mod expressions;
mod formulas;
mod globals;
mod reasons;

use arcwise_backtrack::Backtrack;
use arcwise_core::{Domain, Strategy};
use arcwise_dlx::Dlx;
use arcwise_learn::Learn;
use arcwise_propagate::Propagate;
use arcwise_sat::Sat;

pub(crate) const STRATEGIES: &[&dyn Strategy] =
    &[&Backtrack::new(), &Propagate::new(), &Learn::new(), &Dlx::new(), &Sat::new()];

/// The ends of `i64`, and a few values between.
const EXTREMES: [i64; 8] = [i64::MIN, -i64::MAX, -1, 0, 1, 2, i64::MAX - 1, i64::MAX];

/// Every way to take a value from each of `domains`.
fn assignments(domains: &[Domain]) -> Vec<Vec<i64>> {
    domains.iter().fold(vec![Vec::new()], |starts, domain| {
        let extend =
            |start: Vec<i64>| domain.iter().map(move |value| [&start[..], &[value]].concat());
        starts.into_iter().flat_map(extend).collect()
    })
}
