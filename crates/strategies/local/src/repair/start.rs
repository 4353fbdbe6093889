//! The assignment that the walk starts from.

use super::network::Network;
use super::rule::Rule;
use super::values::{self, round_up};
use crate::walk::{Random, in_time};
use arcwise_core::{Constraint, Deadline, Domain, Status, Var};
use rustc_hash::FxHashSet;

/// A member of a group looks this far for a value that no other has.
const MOST_TRIED: usize = 1 << 12;

/// Each variable has its `advice`, or else a value of its own in its first group, or else the value
/// next to 0.
pub(super) fn first_values(
    network: &Network<'_>,
    domains: &[Domain],
    advice: &[(Var, i64)],
    random: &mut Random,
    deadline: Deadline,
) -> Result<Vec<i64>, Status> {
    let mut chosen: Vec<_> = domains.iter().map(|it| it.min().filter(|_| it.size() == 1)).collect();
    for &(var, value) in advice {
        if domains.get(var.index()).is_some_and(|domain| domain.contains(value)) {
            chosen[var.index()].get_or_insert(value);
        }
    }
    for rule in &network.rules {
        let Rule::Distinct(group) = rule else { continue };
        let members = || group.scope().iter().map(|var| var.index()).zip(group.offsets());
        let mut held: FxHashSet<_> =
            members().filter_map(|(index, offset)| Some(chosen[index]? + offset)).collect();
        for (index, offset) in members() {
            in_time(deadline)?;
            chosen[index].get_or_insert_with(|| {
                let (domain, drawn) = (&domains[index], values::any(&domains[index], random));
                let upwards = domain.intersection(&(drawn..=i64::MAX).into());
                let mut tried = upwards.iter().chain(domain.iter()).take(MOST_TRIED);
                tried.find(|value| held.insert(value + offset)).unwrap_or(drawn)
            });
        }
    }
    let or_small = |(value, domain): (Option<i64>, _)| value.unwrap_or_else(|| round_up(domain, 0));
    Ok(chosen.into_iter().zip(domains).map(or_small).collect())
}
