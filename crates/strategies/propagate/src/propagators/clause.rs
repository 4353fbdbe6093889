//! Unit propagation.

use crate::engine::{Builder, Cost, Memory, RunStatus, StatefulPropagator, UntrailedArray, Wake};
use arcwise_core::Conflict;
use arcwise_core::engine::{Atom, SearchStore};

/// At least one of `atoms` holds.
pub(super) fn post(
    builder: &mut Builder,
    atoms: impl IntoIterator<Item = Atom>,
) -> Result<(), Conflict> {
    let mut open = Vec::new();
    for atom in atoms {
        match atom.truth(&builder.store) {
            Some(true) => return Ok(()),
            Some(false) => {}
            None => open.push(atom.simplified(&builder.store)),
        }
    }
    let watches = open.iter().map(Wake::falsifying);
    match open[..] {
        [] => return Err(Conflict),
        [only] => only.enforce(&mut builder.store)?,
        [first, second] => builder.add(Either(first, second), Cost::Low, watches),
        _ => {
            let watched = builder.memory.new_untrailed([0, 1]);
            builder.add(AnyOf { atoms: open[..].into(), watched }, Cost::Low, watches);
        }
    }
    Ok(())
}

struct Either(Atom, Atom);

impl StatefulPropagator for Either {
    fn run(&self, store: &mut SearchStore, _: &mut Memory) -> Result<RunStatus, Conflict> {
        match (self.0.truth(store), self.1.truth(store)) {
            (Some(false), _) => self.1.enforce(store)?,
            (_, Some(false)) => self.0.enforce(store)?,
            (None, None) => return Ok(RunStatus::Fixpoint),
            _ => {}
        }
        Ok(RunStatus::Entailed)
    }
}

struct AnyOf {
    atoms: Box<[Atom]>,
    /// The two watched literals: different atoms that were not false at the last run.
    watched: UntrailedArray,
}

impl StatefulPropagator for AnyOf {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let watched = &mut memory.untrailed[self.watched][..2];
        for side in 0..2 {
            let (start, other) = (watched[side] as usize, watched[1 - side] as usize);
            let mut index = start;
            loop {
                match self.atoms[index].truth(store) {
                    Some(true) => return Ok(RunStatus::Entailed),
                    None if index != other => break,
                    _ => index = if index + 1 == self.atoms.len() { 0 } else { index + 1 },
                }
                if index == start {
                    self.atoms[other].enforce(store)?;
                    return Ok(RunStatus::Entailed);
                }
            }
            watched[side] = index as u32;
        }
        Ok(RunStatus::Fixpoint)
    }
}
