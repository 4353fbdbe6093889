//! The domains that a propagator reads and narrows.

mod atom;
mod branching;
mod disequalities;
mod domains;
mod events;
mod holes;
mod narrowing;
mod search_store;
mod slot;
#[cfg(test)]
mod tests;

pub use atom::Atom;
pub use branching::{Branchable, choose_value, choose_variable};
pub use domains::Domains;
pub use events::{Change, Events};
pub use search_store::SearchStore;

use crate::{Deadline, Domain, Var};
use disequalities::DisequalityGraph;
use holes::{Holes, Undo};
use slot::{Slot, bit_of, bits_of_range, bits_through, rebase};

/// A domain became empty, or a constraint cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

/// The current domain of every variable during search. None is ever empty: a method that would
/// empty one returns [`Conflict`].
///
/// Every domain is exact, holes included, however wide it is. One whose bounds are less than 64
/// apart is a single machine word.
#[derive(Clone)]
pub struct Store {
    slots: Vec<Slot>,
    /// Read only while the variable's slot is wide.
    holes: Vec<Holes>,
    level: u32,
    slot_trail: Vec<Slot>,
    hole_trail: Vec<(Var, Undo)>,
    changes: Vec<Change>,
    disequalities: DisequalityGraph,
    deadline: Deadline,
}

impl Store {
    /// A store that starts from `domains`.
    pub fn new(domains: &[Domain]) -> Result<Self, Conflict> {
        let mut store = Self {
            slots: Vec::with_capacity(domains.len()),
            holes: Vec::with_capacity(domains.len()),
            level: 0,
            slot_trail: Vec::new(),
            hole_trail: Vec::new(),
            changes: Vec::new(),
            disequalities: DisequalityGraph::default(),
            deadline: Deadline::NEVER,
        };
        for (index, domain) in domains.iter().enumerate() {
            let (min, max) = domain.min().zip(domain.max()).ok_or(Conflict)?;
            let bits = if max.abs_diff(min) < 64 { bits_of_range(min, max) } else { 0 };
            let var = Var::new(index);
            store.slots.push(Slot { min, max, bits, saved_at: 0, var });
            store.holes.push(Holes::none_within(min, max));
            store.restrict(var, domain)?;
            store.changes.clear();
            store.hole_trail.clear();
        }
        Ok(store)
    }

    /// When the search must stop. A lengthy propagator should then return `Ok(())`, however little
    /// it has removed.
    #[inline]
    pub fn deadline(&self) -> Deadline {
        self.deadline
    }

    /// The smallest value of `var`.
    #[inline]
    pub fn min(&self, var: Var) -> i64 {
        self.slot(var).min
    }

    /// The largest value of `var`.
    #[inline]
    pub fn max(&self, var: Var) -> i64 {
        self.slot(var).max
    }

    /// How many values `var` has, saturating at `u64::MAX`.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        let slot = self.slot(var);
        if slot.is_narrow() {
            u64::from(slot.bits.count_ones())
        } else {
            (slot.span() - slot.bits).saturating_add(1)
        }
    }

    /// The value of `var`, if it has only one.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i64> {
        let slot = self.slot(var);
        (slot.min == slot.max).then_some(slot.min)
    }

    /// Whether `var` may be `value`.
    #[inline]
    pub fn contains(&self, var: Var, value: i64) -> bool {
        let slot = self.slot(var);
        let is_within = value.wrapping_sub(slot.min) as u64 <= slot.span();
        if slot.is_narrow() {
            is_within & (slot.bits & bit_of(value) != 0)
        } else {
            is_within && (slot.bits == 0 || self.holes[var.index()].window(value) & 1 == 0)
        }
    }

    /// The values of `var`, ascending.
    #[inline]
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> + '_ {
        let mut start = self.min(var);
        let mut bits = self.window(var, start);
        std::iter::from_fn(move || {
            if bits == 0 {
                start = self.at_least(var, start.checked_add(64)?)?;
                bits = self.window(var, start);
            }
            let value = start + i64::from(bits.trailing_zeros());
            bits &= bits - 1;
            Some(value)
        })
    }

    /// The values of `var` within 0..=63: bit `v` is set if it may be `v`.
    #[inline]
    pub fn mask(&self, var: Var) -> u64 {
        let slot = self.slot(var);
        if slot.is_mask() { slot.bits } else { self.mask_of_any(var) }
    }

    /// Keeps the values whose bit is set in `mask`, and none outside 0..=63.
    #[inline]
    pub fn retain_mask(&mut self, var: Var, mask: u64) -> Result<(), Conflict> {
        let slot = self.slot(var);
        if !slot.is_mask() {
            return self.retain_mask_of_any(var, mask);
        }
        if slot.bits & !mask == 0 { Ok(()) } else { self.shrink_mask(var, mask) }
    }

    /// Removes the values below `bound`.
    #[inline]
    pub fn set_min(&mut self, var: Var, bound: i64) -> Result<(), Conflict> {
        let slot = self.slot(var);
        if bound <= slot.min { Ok(()) } else { self.shrink_bounds(var, bound, slot.max) }
    }

    /// Removes the values above `bound`.
    #[inline]
    pub fn set_max(&mut self, var: Var, bound: i64) -> Result<(), Conflict> {
        let slot = self.slot(var);
        if bound >= slot.max { Ok(()) } else { self.shrink_bounds(var, slot.min, bound) }
    }

    /// Removes every value but `value`.
    #[inline]
    pub fn assign(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        self.set_bounds(var, value, value)
    }

    /// Removes `value`.
    #[inline]
    pub fn remove(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        if self.contains(var, value) { self.remove_range(var, value, value) } else { Ok(()) }
    }

    /// Keeps the values that `keep` accepts. It is asked about every one, so mind the size.
    #[inline]
    pub fn retain(&mut self, var: Var, mut keep: impl FnMut(i64) -> bool) -> Result<(), Conflict> {
        let mut next = Some(self.min(var));
        while let Some(start) = next {
            let (mut unasked, mut unwanted) = (self.window(var, start), 0);
            while unasked != 0 {
                let bit = unasked.trailing_zeros();
                unwanted |= u64::from(!keep(start + i64::from(bit))) << bit;
                unasked &= unasked - 1;
            }
            self.remove_window(var, start, unwanted)?;
            next = start.checked_add(64).and_then(|bound| self.at_least(var, bound));
        }
        Ok(())
    }

    /// Removes the values that are not in `allowed`.
    pub fn restrict(&mut self, var: Var, allowed: &Domain) -> Result<(), Conflict> {
        let (low, high) = allowed.min().zip(allowed.max()).ok_or(Conflict)?;
        self.set_bounds(var, low, high)?;
        let mut neighbours = allowed.ranges().zip(allowed.ranges().skip(1));
        neighbours.try_for_each(|(below, above)| {
            self.remove_range(var, below.end() + 1, above.start() - 1)
        })
    }

    #[inline]
    fn slot(&self, var: Var) -> &Slot {
        &self.slots[var.index()]
    }

    #[cold]
    fn mask_of_any(&self, var: Var) -> u64 {
        self.window(var, 0)
    }

    #[cold]
    fn retain_mask_of_any(&mut self, var: Var, mask: u64) -> Result<(), Conflict> {
        self.set_bounds(var, 0, 63)?;
        self.retain_mask(var, mask)
    }

    #[inline]
    fn window(&self, var: Var, start: i64) -> u64 {
        let slot = self.slot(var);
        if slot.is_narrow() {
            return rebase(slot.bits_above_min(), slot.min, start);
        }
        let low = start.max(slot.min);
        if low > slot.max {
            return 0;
        }
        let missing = if slot.bits == 0 { 0 } else { self.holes[var.index()].window(low) };
        rebase(bits_through(slot.max.abs_diff(low)) & !missing, low, start)
    }

    #[inline]
    fn at_least(&self, var: Var, bound: i64) -> Option<i64> {
        let slot = self.slot(var);
        let bound = bound.max(slot.min);
        (bound <= slot.max).then(|| match slot.bits {
            0 => bound,
            bits if slot.is_narrow() => {
                bound + i64::from(bits.rotate_right(bound as u32).trailing_zeros())
            }
            _ => self.holes[var.index()].skip_up(bound),
        })
    }
}
