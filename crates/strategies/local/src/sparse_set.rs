//! A set of small numbers with constant-time changes and a dense list of its members.

const ABSENT: u32 = u32::MAX;

pub(crate) struct SparseSet {
    members: Vec<u32>,
    places: Vec<u32>,
}

impl SparseSet {
    /// An empty set for the numbers below `capacity`.
    pub fn new(capacity: usize) -> Self {
        Self { members: Vec::new(), places: vec![ABSENT; capacity] }
    }

    #[inline]
    pub fn members(&self) -> &[u32] {
        &self.members
    }

    #[inline]
    pub fn insert(&mut self, number: u32) {
        if self.places[number as usize] == ABSENT {
            self.places[number as usize] = self.members.len() as u32;
            self.members.push(number);
        }
    }

    #[inline]
    pub fn remove(&mut self, number: u32) {
        let place = std::mem::replace(&mut self.places[number as usize], ABSENT);
        if place != ABSENT {
            self.members.swap_remove(place as usize);
            if let Some(&moved) = self.members.get(place as usize) {
                self.places[moved as usize] = place;
            }
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.members.drain(..).for_each(|number| self.places[number as usize] = ABSENT);
    }
}
