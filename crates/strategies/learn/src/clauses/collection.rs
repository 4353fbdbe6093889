//! Drops the learnt clauses that are least worth keeping, and what the root has settled.

use super::{ACTIVITY, BINARY, Clauses, GLUE, HEADER, LENGTH};
use crate::fact::Lit;
use crate::trail::{Cause, Trail};
use rustc_hash::FxHashMap;

/// A clause whose literals were on this few levels is never dropped.
const LASTING_GLUE: u32 = 2;

/// Up to this glue, a clause counts as this many times more active than it is.
const GOOD_GLUE: u32 = 6;
const GOOD_GLUE_BONUS: f32 = 16.0;

/// Which learnt clauses a collection keeps.
#[derive(Clone, Copy)]
pub(crate) enum Retention {
    /// The more active half.
    Active,
    /// Three in four, mostly the shortest. That suits long searches on nothing but clauses.
    Short,
}

impl Clauses {
    /// The words that the clauses take, which is what a collection costs.
    pub fn size(&self) -> usize {
        self.arena.len() + self.watches.len()
    }

    /// Propagation must be at its fixpoint.
    pub fn collect(&mut self, trail: &mut Trail, retention: Retention) {
        let worth = |header| worth(header, retention);
        let is_root = trail.level() == 0;
        let mut moved: FxHashMap<u32, u32> = FxHashMap::default();
        for event in &trail.events {
            if let Cause::Clause(address) = event.cause {
                moved.insert(address, address);
            }
        }
        let old = std::mem::take(&mut self.arena);
        let mut worths: Vec<_> = clauses(&old).filter_map(|(_, header, _)| worth(header)).collect();
        let dropped = worths.len() / if matches!(retention, Retention::Short) { 4 } else { 2 };
        let least = if dropped == 0 {
            0.0
        } else {
            *worths.select_nth_unstable_by(dropped, f32::total_cmp).1
        };
        for (lit, watches) in (0..).map(Lit).zip(&mut self.watches) {
            let is_settled = |other: Lit| is_root && (trail.is_true(other) || !trail.is_open(lit));
            watches.retain(|watch| watch.address == BINARY && !is_settled(watch.blocker));
        }
        self.learnt_count = 0;
        let (scale, mut lits) = (self.bump, Vec::new());
        for (address, header, all) in clauses(&old) {
            let is_satisfied = is_root && all.iter().any(|&lit| trail.is_true(lit));
            let is_poor = worth(header).is_some_and(|worth| worth < least);
            if is_satisfied || is_poor && !moved.contains_key(&address) {
                continue;
            }
            lits.clear();
            lits.extend(all.iter().filter(|&&lit| !is_root || trail.is_open(lit)));
            if let Cause::Clause(new) = self.attach(&lits, header[GLUE].0) {
                let activity = f32::from_bits(header[ACTIVITY].0) / scale;
                self.arena[new as usize + ACTIVITY] = Lit(activity.to_bits());
                moved.entry(address).and_modify(|address| *address = new);
            }
        }
        self.bump = 1.0;
        for event in &mut trail.events {
            if let Cause::Clause(address) = &mut event.cause {
                *address = moved[address];
            }
        }
        if is_root {
            self.groups.simplify(trail);
            trail.retire_rungs(&self.used_variables());
        }
    }

    fn used_variables(&self) -> Vec<bool> {
        let pairs = self.watches.chunks(2);
        let mut is_used: Vec<_> = pairs.map(|both| both.iter().any(|it| !it.is_empty())).collect();
        clauses(&self.arena).flat_map(|clause| clause.2).for_each(|lit| is_used[lit.var()] = true);
        is_used
    }
}

/// The address, the header and the literals of each clause.
fn clauses(arena: &[Lit]) -> impl Iterator<Item = (u32, &[Lit], &[Lit])> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (start, header) = (next, arena.get(next..next + HEADER)?);
        next += HEADER + header[LENGTH].index();
        Some((start as u32, header, &arena[start + HEADER..next]))
    })
}

/// `None` for a clause that is never dropped.
fn worth(header: &[Lit], retention: Retention) -> Option<f32> {
    let (glue, activity) = (header[GLUE].0, f32::from_bits(header[ACTIVITY].0));
    let length = header[LENGTH].0 as f32;
    let cube = length * length * length;
    (glue > LASTING_GLUE).then_some(match retention {
        Retention::Active if glue <= GOOD_GLUE => activity * GOOD_GLUE_BONUS,
        Retention::Active => activity,
        Retention::Short => activity / (cube * cube),
    })
}
