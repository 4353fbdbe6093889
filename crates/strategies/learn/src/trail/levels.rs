//! Opens and undoes the levels of the trail.

use super::{Cause, Mark, NONE, Trail};
use crate::fact::{Fact, Lit};

impl Trail {
    /// How many decisions are in force.
    #[inline]
    pub fn level(&self) -> usize {
        self.marks.len()
    }

    /// Where the level after `level` starts.
    #[inline]
    pub fn mark(&self, level: usize) -> Mark {
        self.marks[level]
    }

    /// The decision that opened `level`, which is not 0.
    pub fn decision(&self, level: usize) -> Fact {
        self.fact_at(self.marks[level - 1].events)
    }

    /// Those of every level, from which all that is known follows.
    pub fn decisions(&self) -> Vec<Fact> {
        (1..=self.level()).map(|level| self.decision(level)).collect()
    }

    /// Opens a level with `fact`, which is neither true nor false.
    pub fn decide(&mut self, fact: Fact) {
        self.marks.push(Mark {
            events: self.events.len(),
            lits: self.lits.len(),
            raises: self.raises.len(),
            premises: self.premises.len(),
        });
        let decided = self.enforce(fact, Cause::Decision);
        debug_assert!(decided.is_ok() && self.events.len() > self.marks[self.level() - 1].events);
    }

    /// Undoes the levels above `level`, of which there is one, and tells of each literal that opens.
    #[inline]
    pub fn backtrack(&mut self, level: usize, mut on_open: impl FnMut(Lit)) {
        let mark = self.marks[level];
        let end = self.latecomers.len().min(self.marks.len() + 1);
        let late = self.latecomers.get_mut(level + 1..end).unwrap_or_default();
        for lit in self.lits.drain(mark.lits..).chain(late.iter_mut().flat_map(|it| it.drain(..))) {
            self.is_true[lit.index()] = false;
            on_open(lit);
        }
        for raise in self.raises.drain(mark.raises..).rev() {
            self.mins[raise.view.index()] = raise.from;
            self.latest[raise.view.index()] = raise.previous;
            self.raise_counts[raise.view.index()] -= 1;
        }
        self.events.truncate(mark.events);
        self.premises.truncate(mark.premises);
        self.marks.truncate(level);
    }

    /// At the root, forgets how its facts came about. Nobody may be part of the way through them.
    pub fn forget_root(&mut self) {
        for raise in self.raises.drain(..) {
            self.root_mins[raise.view.index()] = raise.to;
            self.latest[raise.view.index()] = NONE;
            self.raise_counts[raise.view.index()] = 0;
        }
        self.events.truncate(1);
        self.lits.clear();
        self.premises.clear();
    }
}
