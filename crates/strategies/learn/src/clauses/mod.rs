//! Unit propagation: clauses with two watched literals, and groups.

mod collection;
mod groups;

pub(crate) use collection::Retention;

use crate::fact::{Fact, Lit};
use crate::trail::{Cause, Trail};
use arcwise_core::Conflict;
use groups::Groups;

/// In the arena a clause is these words, and then its literals.
const LENGTH: usize = 0;
const GLUE: usize = 1;
const ACTIVITY: usize = 2;
/// Where the last search for a new watch ended.
const CURSOR: usize = 3;
const HEADER: usize = 4;

/// The address in the watch of a clause of two literals, which has no other home.
const BINARY: u32 = u32::MAX;

const ACTIVITY_DECAY: f32 = 0.999;

#[derive(Clone, Copy)]
struct Watch {
    address: u32,
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Lit,
}

#[derive(Clone, Default)]
pub(crate) struct Clauses {
    /// The header's words are numbers that only share the literals' type.
    arena: Vec<Lit>,
    /// By literal: the clauses to visit when it becomes true.
    watches: Vec<Vec<Watch>>,
    pub groups: Groups,
    /// How many of the trail's literals have been propagated.
    pub head: usize,
    bump: f32,
    /// How many clauses could be dropped.
    pub learnt_count: usize,
}

impl Clauses {
    /// Makes room for the trail's new literals.
    pub fn grow(&mut self, trail: &Trail) {
        self.watches.resize(2 * trail.boolean_count(), Vec::new());
        self.groups.grow(2 * trail.boolean_count());
    }

    /// Watches the first two of `lits`, and gives the cause that would make the first true. A glue
    /// of 0 keeps the clause for ever.
    pub fn attach(&mut self, lits: &[Lit], glue: u32) -> Cause {
        let address = if lits.len() == 2 { BINARY } else { self.arena.len() as u32 };
        self.watch(address, [lits[0], lits[1]]);
        if address == BINARY {
            return Cause::Implied(!lits[1]);
        }
        self.bump = self.bump.max(1.0);
        self.arena.extend([lits.len() as u32, glue, self.bump.to_bits(), 2].map(Lit));
        self.arena.extend(lits);
        self.learnt_count += usize::from(glue > 0);
        Cause::Clause(address)
    }

    fn watch(&mut self, address: u32, [first, second]: [Lit; 2]) {
        self.watches[(!first).index()].push(Watch { address, blocker: second });
        self.watches[(!second).index()].push(Watch { address, blocker: first });
    }

    /// Takes back the propagation of the trail's literals from `start` on.
    #[inline]
    pub fn undo(&mut self, trail: &Trail, start: usize) {
        trail.lits[start..self.head].iter().for_each(|&lit| self.groups.undo(lit));
        self.head = start;
    }

    #[inline]
    pub fn literals(&self, address: u32) -> &[Lit] {
        let start = address as usize;
        &self.arena[start + HEADER..][..self.arena[start + LENGTH].index()]
    }

    /// Notes that the clause took part in a conflict.
    #[inline]
    pub fn reward(&mut self, address: u32) {
        let activity = &mut self.arena[address as usize + ACTIVITY].0;
        *activity = (f32::from_bits(*activity) + self.bump).to_bits();
    }

    pub fn decay(&mut self) {
        self.bump = (self.bump / ACTIVITY_DECAY).min(1e30);
    }

    /// Unit propagation, to its fixpoint.
    pub fn propagate(&mut self, trail: &mut Trail, work: &mut u64) -> Result<(), Conflict> {
        while let Some(&lit) = trail.lits.get(self.head) {
            self.head += 1;
            self.groups.propagate(lit, trail, work)?;
            *work += 2 + self.watches[lit.index()].len() as u64;
            if !self.watches[lit.index()].is_empty() {
                let mut watches = std::mem::take(&mut self.watches[lit.index()]);
                let visited = self.visit(lit, &mut watches, trail);
                self.watches[lit.index()] = watches;
                visited?;
            }
        }
        Ok(())
    }

    /// `lit` has become true, so each of `watches` needs another literal, or is unit.
    #[inline]
    fn visit(
        &mut self,
        lit: Lit,
        watches: &mut Vec<Watch>,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let (mut read, mut kept, mut result) = (0, 0, Ok(()));
        while let Some(&watch) = watches.get(read) {
            read += 1;
            watches[kept] = watch;
            kept += 1;
            if trail.is_true(watch.blocker) {
                continue;
            }
            let (mut unit, mut cause) = (watch.blocker, Cause::Implied(lit));
            if watch.address != BINARY {
                let (header, rest) = self.arena[watch.address as usize..].split_at_mut(HEADER);
                let lits = &mut rest[..header[LENGTH].index()];
                unit = Lit(lits[0].0 ^ lits[1].0 ^ (!lit).0);
                watches[kept - 1].blocker = unit;
                if trail.is_true(unit) {
                    continue;
                }
                let cursor = header[CURSOR].index();
                let is_usable = |lit: &Lit| !trail.is_true(!*lit);
                let later = lits[cursor..].iter().position(is_usable).map(|at| at + cursor);
                let found =
                    later.or_else(|| lits[2..cursor].iter().position(is_usable).map(|at| at + 2));
                (lits[0], lits[1]) = (unit, !lit);
                if let Some(at) = found {
                    header[CURSOR] = Lit(at as u32);
                    lits.swap(1, at);
                    self.watches[(!lits[1]).index()].push(Watch { blocker: unit, ..watch });
                    kept -= 1;
                    continue;
                }
                cause = Cause::Clause(watch.address);
            }
            if trail.is_true(!unit) {
                result = Err(trail.fail(Fact::Lit(unit), cause));
                break;
            }
            trail.assign(unit, cause);
        }
        watches.drain(kept..read);
        result
    }
}
