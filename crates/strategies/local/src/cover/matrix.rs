//! A model of permutations as an exact cover.
//!
//! An *option* is a value of an open variable. It covers the *item* of that variable, and the item
//! of that value in each of the variable's groups. A solution covers every item once.
//!
//! Some items are *hosts*: every option has exactly one. They are the values of some disjoint
//! groups, and the variables that those leave out. Choosing an option for each host keeps those
//! groups' values all present, as swaps would, but lets a variable be without a value meanwhile.
//! That matters where domains are so small that few swaps exist.

use crate::walk::in_time;
use arcwise_core::{AllDifferent, Constraint, Deadline, Domain, Status, Var};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::ops::Range;

/// The item that pads an option with few items. It has no options, and needs no cover.
pub(super) const PADDING: u32 = 0;

/// The groups that a variable is in, each with the variable's offset there.
pub(super) type Memberships = SmallVec<[(usize, i64); 4]>;

/// An option has a host and at most `WIDTH` other items.
pub(super) struct Matrix<const WIDTH: usize> {
    /// By option: its other items, its host, and what it stands for.
    pub items: Vec<[u32; WIDTH]>,
    pub hosts: Vec<u32>,
    pub meanings: Vec<(Var, i64)>,
    /// By host: its options, which are consecutive.
    pub hosted: Vec<Range<usize>>,
    /// By item that is not a host: its options.
    pub options: Vec<Vec<u32>>,
}

/// An item before it has a number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Name {
    Variable(Var),
    Value { group: usize, value: i64 },
}

impl<const WIDTH: usize> Matrix<WIDTH> {
    /// Each of `groups` must be a permutation in which no open variable has the value of a fixed
    /// one, and no open variable may be in more than `WIDTH` of them.
    pub fn new(
        groups: &[&AllDifferent],
        memberships: &[Memberships],
        domains: &[Domain],
        deadline: Deadline,
    ) -> Result<Self, Status> {
        let is_hosting = choose_hosting(groups, memberships, deadline)?;
        let (mut host_numbers, mut item_numbers) = (FxHashMap::default(), FxHashMap::default());
        let mut by_host: Vec<Vec<([u32; WIDTH], Var, i64)>> = Vec::new();
        for (index, (domain, memberships)) in domains.iter().zip(memberships).enumerate() {
            let var = Var::new(index);
            for value in domain.iter().filter(|_| domain.size() > 1) {
                in_time(deadline)?;
                let name = |&(group, offset)| Name::Value { group, value: value + offset };
                let hosting = memberships.iter().find(|membership| is_hosting[membership.0]);
                let host = hosting.map_or(Name::Variable(var), name);
                let names = memberships.iter().map(name).chain([Name::Variable(var)]);
                let mut items = [PADDING; WIDTH];
                for (item, name) in items.iter_mut().zip(names.filter(|&name| name != host)) {
                    let next = item_numbers.len() as u32 + 1;
                    *item = *item_numbers.entry(name).or_insert(next);
                }
                let host = *host_numbers.entry(host).or_insert_with(|| {
                    by_host.push(Vec::new());
                    by_host.len() - 1
                });
                by_host[host].push((items, var, value));
            }
        }
        let (items, hosts, meanings, hosted) = Default::default();
        let options = vec![Vec::new(); item_numbers.len() + 1];
        let mut matrix = Self { items, hosts, meanings, hosted, options };
        for options in by_host {
            in_time(deadline)?;
            matrix.add_host(options);
        }
        Ok(matrix)
    }

    fn add_host(&mut self, options: Vec<([u32; WIDTH], Var, i64)>) {
        let first = self.items.len();
        for (items, var, value) in options {
            for item in items.into_iter().filter(|&item| item != PADDING) {
                self.options[item as usize].push(self.items.len() as u32);
            }
            self.items.push(items);
            self.hosts.push(self.hosted.len() as u32);
            self.meanings.push((var, value));
        }
        self.hosted.push(first..self.items.len());
    }
}

/// Picks disjoint groups, first those that share the most pairs of variables with others. A move
/// within such a group often leaves the other as it is, and belief propagation is exact on the
/// short cycles through it.
fn choose_hosting(
    groups: &[&AllDifferent],
    memberships: &[Memberships],
    deadline: Deadline,
) -> Result<Vec<bool>, Status> {
    let mut order = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        in_time(deadline)?;
        let (mut shared, mut pairs) = (FxHashMap::default(), 0_u64);
        for &(other, _) in group.scope().iter().flat_map(|var| &memberships[var.index()]) {
            let count = shared.entry(other).or_insert(0);
            pairs += if other == index { 0 } else { *count };
            *count += 1;
        }
        order.push((Reverse(pairs), index));
    }
    order.sort_unstable();
    let (mut is_hosting, mut is_hosted) =
        (vec![false; groups.len()], vec![false; memberships.len()]);
    for (_, index) in order {
        let scope = groups[index].scope();
        if !scope.iter().any(|var| is_hosted[var.index()]) {
            is_hosting[index] = true;
            scope.iter().for_each(|var| is_hosted[var.index()] = true);
        }
    }
    Ok(is_hosting)
}
