//! Turns a conflict into a clause: resolution to the first unique implication point, and then
//! minimisation.
//!
//! It works on events. Of a raise it notes how much of the bound is *needed*, so that sums can
//! explain less, and the clause says no more than it must.

use super::Engine;
use crate::fact::{Fact, Lit};
use crate::trail::{Cause, Subject};
use std::mem::take;

const DEEPEST_MINIMISATION: usize = 32;

/// Minimisation gives up on a sum that is longer than this.
const LONGEST_MINIMISED: usize = 32;

/// On a longer ladder, a rung that the same event passed is used in place of a new one.
const LONGEST_EXACT_LADDER: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Note {
    Unseen,
    /// It is in the clause, or is yet to be resolved.
    Seen,
    /// The clause implies it.
    Redundant,
    Irreducible,
}

#[derive(Clone, Default)]
pub(super) struct Analysis {
    /// By position.
    notes: Vec<Note>,
    needed: Vec<i64>,
    noted: Vec<u32>,
    /// The positions in the clause that are below the conflict's level.
    earlier: Vec<u32>,
    /// By level: whether the clause has an event there.
    has_level: Vec<bool>,
    premises: Vec<Fact>,
    clause: Vec<Lit>,
}

impl Engine {
    /// Goes back to the level of the trail's failure, which is where it could first have been seen,
    /// and gives that level.
    pub fn locate_conflict(&mut self) -> usize {
        let ((fact, cause), mut premises) = (self.trail.failure, take(&mut self.analysis.premises));
        premises.clear();
        self.explain(cause, fact, self.trail.events.len(), &mut premises);
        premises.push(!fact);
        if let Cause::Clause(address) = cause {
            self.clauses.reward(address);
        }
        let latest = premises.iter().map(|&fact| self.trail.position(fact)).max().unwrap_or(0);
        let level = self.trail.events[latest].level as usize;
        self.analysis.premises = premises;
        self.backtrack(level);
        level
    }

    /// Learns from the [located](Self::locate_conflict) conflict, backjumps no further than `floor`,
    /// which is below its level, and makes the clause propagate. Gives the clause's glue.
    pub fn learn(&mut self, floor: usize) -> u32 {
        self.order.begin_conflict(&self.trail.lits);
        let mut analysis = take(&mut self.analysis);
        let point = self.resolve(&mut analysis);
        self.minimise(&mut analysis);
        self.gather_siblings(&mut analysis);
        let glue = self.write_clause(&mut analysis, point);
        analysis.clear_notes();

        let clause = &analysis.clause;
        self.outbox.iter_mut().for_each(|outbox| outbox.add_clause(clause, glue, &self.trail));
        let second = clause.get(1).map(|&lit| self.trail.position(Fact::Lit(!lit)));
        self.backtrack(self.trail.events[second.unwrap_or(0)].level.max(floor as u32) as usize);
        let cause = if second.is_some() {
            self.clauses.attach(clause, glue)
        } else {
            Cause::Implied(Lit::TRUE)
        };
        self.trail.assign(clause[0], cause);
        self.clauses.decay();
        self.analysis = analysis;
        glue
    }

    /// The levels of the decisions from which `fact`, which is true, follows (MiniSat's `analyzeFinal`).
    pub fn decisions_behind(&mut self, fact: Fact) -> Vec<usize> {
        let (mut analysis, mut decisions) = (take(&mut self.analysis), Vec::new());
        analysis.prepare(self.trail.events.len(), self.trail.level());
        self.note(&mut analysis, fact);
        for position in (1..self.trail.events.len()).rev() {
            if analysis.notes[position] == Note::Seen {
                let (cause, fact) =
                    (self.trail.events[position].cause, self.needed_at(&analysis, position));
                let level = self.trail.events[position].level as usize;
                decisions.extend(matches!(cause, Cause::Decision).then_some(level));
                let mut premises = take(&mut analysis.premises);
                premises.clear();
                self.explain(cause, fact, position, &mut premises);
                premises.iter().for_each(|&premise| _ = self.note(&mut analysis, premise));
                analysis.premises = premises;
            }
        }
        analysis.clear_notes();
        self.analysis = analysis;
        decisions
    }

    /// Notes that `fact` is a premise. Gives its position if that is new, and not at the root.
    #[inline]
    fn note(&self, analysis: &mut Analysis, fact: Fact) -> Option<usize> {
        let position = self.trail.position(fact);
        if position == 0 {
            return None;
        }
        let needed = self.bound_of(fact);
        if analysis.notes[position] == Note::Seen {
            analysis.needed[position] = analysis.needed[position].max(needed);
            return None;
        }
        (analysis.notes[position], analysis.needed[position]) = (Note::Seen, needed);
        analysis.noted.push(position as u32);
        Some(position)
    }

    /// The bound that `fact` states, or 0 if it is none.
    #[inline]
    fn bound_of(&self, fact: Fact) -> i64 {
        let fact = if let Fact::Lit(lit) = fact { self.trail.fact_of(lit) } else { fact };
        if let Fact::AtLeast(_, bound) = fact { bound } else { 0 }
    }

    #[inline]
    fn needed_at(&self, analysis: &Analysis, position: usize) -> Fact {
        match self.trail.fact_at(position) {
            Fact::AtLeast(view, _) => Fact::AtLeast(view, analysis.needed[position]),
            literal => literal,
        }
    }

    /// Gives the position of the first unique implication point.
    fn resolve(&mut self, analysis: &mut Analysis) -> usize {
        let level = self.trail.level();
        let start = self.trail.mark(level - 1).events;
        analysis.prepare(self.trail.events.len(), level);
        let mut premises = take(&mut analysis.premises);
        let (mut pending, mut position) = (0, self.trail.events.len());
        loop {
            self.work += 3 * premises.len() as u64;
            for fact in premises.drain(..) {
                match self.note(analysis, fact) {
                    Some(position) if position >= start => pending += 1,
                    Some(position) => analysis.earlier.push(position as u32),
                    None => {}
                }
            }
            position = analysis.notes[..position]
                .iter()
                .rposition(|&it| it == Note::Seen)
                .unwrap_or(start);
            pending -= 1;
            if pending == 0 {
                analysis.premises = premises;
                return position;
            }
            let (cause, fact) =
                (self.trail.events[position].cause, self.needed_at(analysis, position));
            self.reward(fact, position);
            if let Cause::Clause(address) = cause {
                self.clauses.reward(address);
            }
            self.explain(cause, fact, position, &mut premises);
        }
    }

    /// The literal of `fact` or, for a bound, the first rung from it that the same event passed.
    #[inline]
    fn existing_literal(&self, fact: Fact, position: usize) -> Option<(i64, Lit)> {
        match (fact, self.trail.events[position].subject) {
            (Fact::AtLeast(view, needed), Subject::Raise(at)) => {
                let ladder = self.trail.ladder(view);
                let rung = ladder.get(ladder.partition_point(|rung| rung.0 < needed));
                rung.copied().filter(|rung| rung.0 <= self.trail.raises[at as usize].to)
            }
            (_, Subject::Lit(lit)) => Some((0, lit)),
            _ => None,
        }
    }

    #[inline]
    fn reward(&mut self, fact: Fact, position: usize) {
        if let Some((_, lit)) = self.existing_literal(fact, position) {
            self.order.reward(lit.var());
        }
    }

    fn minimise(&mut self, analysis: &mut Analysis) {
        let mut earlier = take(&mut analysis.earlier);
        let level_of =
            |engine: &Self, position: u32| engine.trail.events[position as usize].level as usize;
        earlier.iter().for_each(|&position| analysis.has_level[level_of(self, position)] = true);
        let levels: smallvec::SmallVec<[usize; 64]> =
            earlier.iter().map(|&it| level_of(self, it)).collect();
        earlier.retain(|&position| {
            let fact = self.needed_at(analysis, position as usize);
            let is_redundant = self.is_implied(analysis, fact, position as usize, 0);
            if is_redundant {
                self.reward(fact, position as usize);
            }
            !is_redundant
        });
        levels.into_iter().for_each(|level| analysis.has_level[level] = false);
        analysis.earlier = earlier;
    }

    /// Replaces the literals that one literal made true by that one. Choosing a value rules out many
    /// others, so the clause gets shorter, and its watches fire less often.
    fn gather_siblings(&mut self, analysis: &mut Analysis) {
        let parent = |&position: &u32| match self.trail.events[position as usize].cause {
            Cause::Implied(lit) => Some(lit),
            _ => None,
        };
        let mut earlier = take(&mut analysis.earlier);
        earlier.sort_unstable_by_key(parent);
        for siblings in earlier.chunk_by(|a, b| parent(a) == parent(b)) {
            match parent(&siblings[0]).filter(|_| siblings.len() > 1) {
                Some(lit) => {
                    // It may be marked as seen although minimisation has dropped it.
                    self.note(analysis, Fact::Lit(lit));
                    let position = self.trail.position(Fact::Lit(lit));
                    analysis.earlier.extend((position > 0).then_some(position as u32));
                }
                None => analysis.earlier.extend(siblings),
            }
        }
    }

    /// Whether the clause's events before `position` imply `fact`, which that event made true.
    fn is_implied(
        &mut self,
        analysis: &mut Analysis,
        fact: Fact,
        position: usize,
        depth: usize,
    ) -> bool {
        let cause = self.trail.events[position].cause;
        match cause {
            Cause::Decision | Cause::Propagator(..) => return false,
            Cause::Sum(sum, _) if self.sums.length(sum) > LONGEST_MINIMISED => return false,
            _ if depth == DEEPEST_MINIMISATION => return false,
            _ => {}
        }
        let start = analysis.premises.len();
        self.explain(cause, fact, position, &mut analysis.premises);
        self.work += (analysis.premises.len() - start) as u64;
        let is_implied = (start..analysis.premises.len()).all(|at| {
            let premise = analysis.premises[at];
            let position = self.trail.position(premise);
            match analysis.notes[position] {
                _ if position == 0 => true,
                Note::Seen => self.bound_of(premise) <= analysis.needed[position],
                Note::Redundant => true,
                Note::Irreducible => false,
                Note::Unseen => {
                    let is_implied = analysis.has_level[self.trail.events[position].level as usize]
                        && self.is_implied(
                            analysis,
                            self.trail.fact_at(position),
                            position,
                            depth + 1,
                        );
                    analysis.notes[position] =
                        if is_implied { Note::Redundant } else { Note::Irreducible };
                    analysis.noted.push(position as u32);
                    is_implied
                }
            }
        });
        analysis.premises.truncate(start);
        is_implied
    }

    /// Writes the clause with the implication point first and the latest other event second, and
    /// gives the number of its levels.
    fn write_clause(&mut self, analysis: &mut Analysis, point: usize) -> u32 {
        let mut positions = take(&mut analysis.earlier);
        positions.push(point as u32);
        positions.sort_unstable_by(|a, b| b.cmp(a));
        positions.dedup();
        let (mut glue, mut last_level) = (0, u32::MAX);
        let mut views = rustc_hash::FxHashSet::default();
        analysis.clause.clear();
        for position in positions.drain(..).map(|position| position as usize) {
            let fact = self.needed_at(analysis, position);
            let lit = match fact {
                Fact::Lit(lit) => lit,
                // A later bound of the same view says more.
                Fact::AtLeast(view, _) if !views.insert(view) => continue,
                Fact::AtLeast(view, needed) => match self.existing_literal(fact, position) {
                    Some((bound, lit))
                        if bound == needed
                            || self.trail.ladder(view).len() > LONGEST_EXACT_LADDER =>
                    {
                        lit
                    }
                    _ => self.trail.spare_literal(fact),
                },
            };
            analysis.clause.push(!lit);
            let level = self.trail.events[position].level;
            glue += u32::from(std::mem::replace(&mut last_level, level) != level);
        }
        analysis.earlier = positions;
        self.grow();
        analysis.clause.iter().for_each(|lit| self.order.reward(lit.var()));
        glue
    }
}

impl Analysis {
    fn clear_notes(&mut self) {
        self.noted.drain(..).for_each(|position| self.notes[position as usize] = Note::Unseen);
    }

    fn prepare(&mut self, events: usize, level: usize) {
        if self.notes.len() < events {
            self.notes.resize(events, Note::Unseen);
            self.needed.resize(events, 0);
        }
        self.has_level.resize(self.has_level.len().max(level + 1), false);
    }
}
