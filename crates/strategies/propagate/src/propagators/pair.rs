//! Arc consistency for any relation between two variables of one word each.

use crate::bits::bits;
use crate::engine::{Builder, Cost, Memory, RunStatus, StatefulPropagator, Wake};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Store, Var};

pub(super) fn fits(store: &Store, variables: [Var; 2]) -> bool {
    variables.iter().all(|&var| store.max(var).abs_diff(store.min(var)) < 64)
}

/// Allows `pairs`, whose values are in the domains of `variables`, which [fit](fits).
pub(super) fn post(
    builder: &mut Builder,
    variables: [Var; 2],
    pairs: impl Iterator<Item = [i64; 2]>,
) {
    let starts = variables.map(|var| builder.store.min(var));
    let mut partners = vec![0; (builder.store.max(variables[0]) - starts[0]) as usize + 1];
    for [first, second] in pairs {
        partners[(first - starts[0]) as usize] |= 1 << (second - starts[1]);
    }
    let propagator = Pair { variables, starts, partners: partners.into() };
    builder.add(propagator, Cost::Low, variables.map(|var| (var, Wake::AnyChange)));
}

struct Pair {
    variables: [Var; 2],
    starts: [i64; 2],
    /// For each value of the first variable, the values of the second that go with it.
    partners: Box<[u64]>,
}

impl StatefulPropagator for Pair {
    fn run(&self, store: &mut SearchStore, _: &mut Memory) -> Result<RunStatus, Conflict> {
        let domains = [0, 1].map(|side| store.window(self.variables[side], self.starts[side]));
        let mut kept = [0_u64; 2];
        let mut always_allowed = u64::MAX;
        for bit in bits(domains[0]) {
            let partners = self.partners[bit] & domains[1];
            kept[0] |= u64::from(partners != 0) << bit;
            kept[1] |= partners;
            always_allowed &= if partners == 0 { u64::MAX } else { partners };
        }
        for side in 0..2 {
            if kept[side] != domains[side] {
                store.remove_window(self.variables[side], self.starts[side], !kept[side])?;
            }
        }
        Ok(if always_allowed == kept[1] { RunStatus::Entailed } else { RunStatus::Fixpoint })
    }
}
