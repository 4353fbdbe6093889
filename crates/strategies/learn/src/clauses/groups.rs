//! Groups of literals of which at most one, or exactly one, is true.
//!
//! A group keeps a tally of its members that are not false. That takes no branch, where the watches
//! of a clause take several that cannot be predicted.

use crate::fact::Lit;
use crate::trail::{Cause, Trail};
use arcwise_core::Conflict;
use smallvec::SmallVec;
use std::hint::select_unpredictable;
use std::ops::Range;

/// What a group that may have no true member adds to its count, so that it forces none.
const SLACK: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Group {
    start: u32,
    end: u32,
    /// How many members are not known to be false.
    count: u32,
    /// Of those members, so it names the last one.
    xor: u32,
}

impl Group {
    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Default)]
pub(crate) struct Groups {
    groups: Vec<Group>,
    members: Vec<Lit>,
    /// By literal: the groups that have it.
    memberships: Vec<SmallVec<[u32; 4]>>,
    /// Room for the literals that one group makes true.
    implied: Vec<Lit>,
}

impl Groups {
    pub fn grow(&mut self, literals: usize) {
        self.memberships.resize(literals, SmallVec::new());
    }

    /// `lits` are open and of distinct variables.
    pub fn add(&mut self, lits: &[Lit], is_exact: bool) {
        lits.iter().for_each(|lit| self.memberships[lit.index()].push(self.groups.len() as u32));
        let (start, length) = (self.members.len() as u32, lits.len() as u32);
        self.groups.push(Group {
            start,
            end: start + length,
            count: if is_exact { length } else { length + SLACK },
            xor: lits.iter().fold(0, |xor, lit| xor ^ lit.0),
        });
        self.members.extend(lits);
        self.implied.resize(self.implied.len().max(lits.len()), Lit::TRUE);
    }

    #[inline]
    pub fn members(&self, group: u32) -> &[Lit] {
        &self.members[self.groups[group as usize].range()]
    }

    /// `lit` has become true. It is tallied in full, even if there is a conflict.
    #[inline]
    pub fn propagate(
        &mut self,
        lit: Lit,
        trail: &mut Trail,
        work: &mut u64,
    ) -> Result<(), Conflict> {
        let (left, mut is_forced) = (&self.memberships[(!lit).index()], false);
        for &group in left {
            let Group { count, xor, .. } = &mut self.groups[group as usize];
            (*count, *xor) = (*count - 1, *xor ^ (!lit).0);
            is_forced |= !trail.is_true(select_unpredictable(*count == 1, Lit(*xor), Lit::TRUE));
        }
        if is_forced {
            for &group in left {
                if let Group { count: 1, xor, .. } = self.groups[group as usize] {
                    trail.enforce_literal(Lit(xor), Cause::Group(group))?;
                }
            }
        }
        for &group in &self.memberships[lit.index()] {
            let (members, mut count) = (&self.members[self.groups[group as usize].range()], 0);
            *work += members.len() as u64 / 4;
            for &other in members {
                self.implied[count] = !other;
                count += usize::from(!trail.is_true(!other) & (other != lit));
            }
            for &other in &self.implied[..count] {
                trail.enforce_literal(other, Cause::Implied(lit))?;
            }
        }
        Ok(())
    }

    /// Takes back [`propagate`](Self::propagate).
    #[inline]
    pub fn undo(&mut self, lit: Lit) {
        for &group in &self.memberships[(!lit).index()] {
            let Group { count, xor, .. } = &mut self.groups[group as usize];
            (*count, *xor) = (*count + 1, *xor ^ (!lit).0);
        }
    }

    /// At a fixpoint of the root, drops the members that are settled.
    pub fn simplify(&mut self, trail: &Trail) {
        let old = std::mem::take(&mut self.members);
        for group in &mut self.groups {
            let start = self.members.len() as u32;
            self.members.extend(old[group.range()].iter().filter(|&&lit| trail.is_open(lit)));
            (group.start, group.end) = (start, self.members.len() as u32);
        }
    }
}
