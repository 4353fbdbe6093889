//! The Boolean variables by their part in recent conflicts, with the values last tried.
//!
//! The measure is a decaying count (VSIDS) or else the *learning rate* (LRB): the share of the
//! conflicts that a variable took part in, among those that came while it was assigned.

use crate::fact::Lit;
use std::mem::take;

const ABSENT: u32 = u32::MAX;
const LARGEST_ACTIVITY: f64 = 1e100;
const DECAY: f64 = 0.95;

/// The weight of a variable's latest assignment in its learning rate.
const STEP: f32 = 0.005;

#[derive(Clone, Copy, Default)]
struct Learning {
    rate: f32,
    /// The number of the first conflict that found it assigned, or 0 if none has.
    since: u32,
    /// Its part in the conflicts from then on.
    rewards: u32,
}

/// A heap of the variables that have been in a conflict, most active first. Those that are assigned
/// stay in it until they come to the top.
#[derive(Clone, Default)]
pub(crate) struct Order {
    heap: Vec<u32>,
    /// By variable.
    places: Vec<u32>,
    /// A learning rate that has fallen is only brought in here once it comes to the top.
    activities: Vec<f64>,
    pub phases: Vec<bool>,
    bump: f64,
    /// By variable, if learning rates are the measure.
    learning: Option<Vec<Learning>>,
    conflicts: u32,
}

impl Order {
    pub fn grow(&mut self, count: usize) {
        self.places.resize(count, ABSENT);
        self.activities.resize(count, 0.0);
        self.phases.resize(count, false);
        self.bump = self.bump.max(1.0);
        self.learning.iter_mut().for_each(|all| all.resize(count, Learning::default()));
    }

    /// Only before the first conflict.
    pub fn use_learning_rates(&mut self) {
        self.learning = Some(vec![Learning::default(); self.places.len()]);
    }

    /// Starts on a conflict. The literals `assigned` are those of the trail, of which the last few
    /// are new since the conflict before.
    pub fn begin_conflict(&mut self, assigned: &[Lit]) {
        let Some(learning) = &mut self.learning else { return self.decay() };
        self.conflicts = self.conflicts.wrapping_add(1).max(1);
        for lit in assigned.iter().rev() {
            let since = &mut learning[lit.var()].since;
            if *since != 0 {
                break;
            }
            *since = self.conflicts;
        }
    }

    /// `var` is assigned, so it need not join the heap yet.
    #[inline]
    pub fn reward(&mut self, var: usize) {
        if let Some(learning) = &mut self.learning {
            return learning[var].rewards += 1;
        }
        self.activities[var] += self.bump;
        if self.places[var] != ABSENT {
            self.sift_up(self.places[var] as usize, var);
        }
    }

    fn decay(&mut self) {
        self.bump /= DECAY;
        if self.bump > LARGEST_ACTIVITY {
            let shrink = |activity: &mut f64| *activity /= LARGEST_ACTIVITY;
            self.activities.iter_mut().chain([&mut self.bump]).for_each(shrink);
        }
    }

    /// `lit` was true, and is open again.
    #[inline]
    pub fn reopen(&mut self, lit: Lit) {
        let var = lit.var();
        self.phases[var] = lit.is_positive();
        if let Some(Learning { rate, since, rewards }) =
            self.learning.as_mut().map(|all| &mut all[var])
            && *since != 0
        {
            let conflicts = self.conflicts.wrapping_sub(take(since)) as f32 + 1.0;
            *rate += STEP * (take(rewards) as f32 / conflicts - *rate);
            if f64::from(*rate) > self.activities[var] {
                self.activities[var] = f64::from(*rate);
                if self.places[var] != ABSENT {
                    self.sift_up(self.places[var] as usize, var);
                }
            }
        }
        if self.places[var] == ABSENT && self.activities[var] > 0.0 {
            self.heap.push(var as u32);
            self.sift_up(self.heap.len() - 1, var);
        }
    }

    /// The most active variable that `is_open`.
    #[inline]
    pub fn best(&mut self, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        loop {
            let top = *self.heap.first()? as usize;
            let rate = self.learning.as_ref().map(|all| f64::from(all[top].rate));
            let fallen = rate.filter(|&rate| rate < self.activities[top]);
            self.activities[top] = fallen.unwrap_or(self.activities[top]);
            if is_open(top) {
                if fallen.is_none() {
                    return Some(top);
                }
                self.sift_down(top);
                continue;
            }
            self.places[top] = ABSENT;
            let last = self.heap.pop()? as usize;
            if last != top {
                self.sift_down(last);
            }
        }
    }

    #[inline]
    fn sift_up(&mut self, mut place: usize, var: usize) {
        while place > 0 {
            let parent = self.heap[(place - 1) / 2] as usize;
            if self.activities[parent] >= self.activities[var] {
                break;
            }
            self.put(place, parent);
            place = (place - 1) / 2;
        }
        self.put(place, var);
    }

    /// Finds `var` a place, starting from the top.
    fn sift_down(&mut self, var: usize) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).map_or(left, |&right| right);
            let is_right = self.activities[right as usize] > self.activities[left as usize];
            let child = if is_right { right } else { left } as usize;
            if self.activities[child] <= self.activities[var] {
                break;
            }
            self.put(place, child);
            place = 2 * place + 1 + usize::from(is_right);
        }
        self.put(place, var);
    }

    #[inline]
    fn put(&mut self, place: usize, var: usize) {
        (self.heap[place], self.places[var]) = (var as u32, place as u32);
    }
}
