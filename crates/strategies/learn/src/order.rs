//! The Boolean variables by their part in recent conflicts (VSIDS), with the values last tried.

use crate::fact::Lit;

const ABSENT: u32 = u32::MAX;
const LARGEST_ACTIVITY: f64 = 1e100;

/// A heap of the variables that have been in a conflict, most active first. Those that are assigned
/// stay in it until they come to the top.
#[derive(Clone, Default)]
pub(crate) struct Order {
    heap: Vec<u32>,
    /// By variable.
    places: Vec<u32>,
    activities: Vec<f64>,
    pub phases: Vec<bool>,
    bump: f64,
}

impl Order {
    pub fn grow(&mut self, count: usize) {
        self.places.resize(count, ABSENT);
        self.activities.resize(count, 0.0);
        self.phases.resize(count, false);
        self.bump = self.bump.max(1.0);
    }

    /// `var` is assigned, so it need not join the heap yet.
    #[inline]
    pub fn reward(&mut self, var: usize) {
        self.activities[var] += self.bump;
        if self.places[var] != ABSENT {
            self.sift_up(self.places[var] as usize, var);
        }
    }

    pub fn decay(&mut self, factor: f64) {
        self.bump /= factor;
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
            if is_open(top) {
                return Some(top);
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
