//! Makes literals, and finds those of a view.

use super::{Meaning, Trail};
use crate::fact::{Fact, Lit, View};

impl Trail {
    pub fn new_literal(&mut self) -> Lit {
        self.allocate(Meaning::Plain)
    }

    fn allocate(&mut self, meaning: Meaning) -> Lit {
        let var = self.retired.pop().map_or(self.meanings.len(), |var| var as usize);
        if var == self.meanings.len() {
            self.is_true.extend([false; 2]);
            self.positions.push(0);
            self.meanings.push(meaning);
            self.is_spare.push(false);
        }
        (self.meanings[var], self.is_spare[var]) = (meaning, false);
        Lit::of(var, true)
    }

    /// The values of `view` that have a literal, ascending.
    #[inline]
    pub fn values(&self, view: View) -> &[(i64, Lit)] {
        &self.links[view.index()].values
    }

    /// The rungs of `view`, ascending.
    #[inline]
    pub fn ladder(&self, view: View) -> &[(i64, Lit)] {
        &self.links[view.index()].ladder
    }

    #[inline]
    pub fn value_literal(&self, view: View, value: i64) -> Option<Lit> {
        find(self.values(view), value)
    }

    /// The literal of `view == value`, made if need be. Only at the root.
    pub fn equality(&mut self, view: View, value: i64) -> Lit {
        if !self.contains(view, value) || self.min(view) == self.max(view) {
            return Lit::constant(self.contains(view, value));
        }
        self.value_literal(view, value).unwrap_or_else(|| {
            let lit = self.allocate(Meaning::Equals(view, value));
            insert(&mut self.links[view.index()].values, value, lit);
            insert(&mut self.links[(!view).index()].values, !value, lit);
            lit
        })
    }

    /// Makes the literals of many `values` of `view` at once. They ascend, and it may take each.
    pub fn add_equalities(&mut self, view: View, values: &[i64]) {
        let mut all = self.values(view).to_vec();
        for &value in values {
            if self.value_literal(view, value).is_none() && self.min(view) < self.max(view) {
                all.push((value, self.allocate(Meaning::Equals(view, value))));
            }
        }
        all.sort_by_key(|entry| entry.0);
        self.links[(!view).index()].values = all.iter().rev().map(|it| (!it.0, it.1)).collect();
        self.links[view.index()].values = all;
    }

    /// A literal for `fact` that lasts, as those of the model's constraints must.
    pub fn literal(&mut self, fact: Fact) -> Lit {
        let lit = self.spare_literal(fact);
        self.is_spare[lit.var()] = false;
        lit
    }

    /// A literal for `fact`. If it is new, it may be retired once no clause mentions it.
    pub fn spare_literal(&mut self, fact: Fact) -> Lit {
        let (view, bound) = match fact {
            Fact::Lit(lit) => return lit,
            Fact::AtLeast(view, bound) => (view, bound),
        };
        if bound <= self.root_min(view) || -bound <= self.root_min(!view) {
            return Lit::constant(bound <= self.root_min(view));
        }
        if let Some(lit) = find(self.ladder(view), bound) {
            return lit;
        }
        let lit = self.allocate(Meaning::AtLeast(view, bound));
        self.is_spare[lit.var()] = true;
        insert(&mut self.links[view.index()].ladder, bound, lit);
        insert(&mut self.links[(!view).index()].ladder, -bound, !lit);
        if let Some((fact, lit)) =
            [(fact, lit), (!fact, !lit)].into_iter().find(|it| self.holds(it.0))
        {
            let position = self.position(fact);
            let level = self.events[position].level as usize;
            self.is_true[lit.index()] = true;
            self.positions[lit.var()] = if level == 0 { 0 } else { position as u32 };
            self.latecomers.resize(self.latecomers.len().max(level + 1), Vec::new());
            self.latecomers[level].push(lit);
        }
        lit
    }

    /// What `lit` says, as a bound if it is a rung.
    #[inline]
    pub fn fact_of(&self, lit: Lit) -> Fact {
        match self.meanings[lit.var()] {
            Meaning::AtLeast(view, bound) if lit.is_positive() => Fact::AtLeast(view, bound),
            Meaning::AtLeast(view, bound) => !Fact::AtLeast(view, bound),
            _ => Fact::Lit(lit),
        }
    }

    /// Takes the spare rungs that are open and not `is_used` off their ladders. Only at the root.
    pub fn retire_rungs(&mut self, is_used: &[bool]) {
        let before = self.retired.len();
        for (var, &is_used) in is_used.iter().enumerate() {
            if self.is_spare[var] && !is_used && self.is_open(Lit::of(var, true)) {
                (self.meanings[var], self.is_spare[var]) = (Meaning::Retired, false);
                self.retired.push(var as u32);
            }
        }
        if self.retired.len() > before {
            for links in &mut self.links {
                links
                    .ladder
                    .retain(|rung| !matches!(self.meanings[rung.1.var()], Meaning::Retired));
            }
        }
    }
}

#[inline]
fn find(list: &[(i64, Lit)], key: i64) -> Option<Lit> {
    let without_gaps = key.wrapping_sub(list.first()?.0) as usize;
    match list.get(without_gaps) {
        Some(&(found, lit)) if found == key => Some(lit),
        _ => list.binary_search_by_key(&key, |entry| entry.0).ok().map(|at| list[at].1),
    }
}

fn insert(list: &mut Vec<(i64, Lit)>, key: i64, lit: Lit) {
    list.insert(list.partition_point(|entry| entry.0 < key), (key, lit));
}
