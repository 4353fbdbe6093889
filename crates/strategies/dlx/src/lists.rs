//! Many short lists in one allocation.

use std::ops::Index;

pub(crate) struct Lists<T> {
    /// Where each list starts, then where the last one ends.
    bounds: Vec<u32>,
    entries: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { bounds: vec![0], entries: Vec::new() }
    }
}

impl<T> Lists<T> {
    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The length of all the lists together.
    pub(crate) fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.entries.extend(list);
        self.bounds.push(self.entries.len() as u32);
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.bounds.windows(2).map(|ends| &self.entries[ends[0] as usize..ends[1] as usize])
    }
}

impl<T, List: IntoIterator<Item = T>> FromIterator<List> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = List>>(lists: I) -> Self {
        let mut all = Self::default();
        lists.into_iter().for_each(|list| all.push(list));
        all
    }
}

impl Lists<u32> {
    /// For each number below `count`, the places in `lists` of those that hold it.
    pub(crate) fn transposed<'a>(
        lists: impl Iterator<Item = &'a [u32]> + Clone,
        count: usize,
    ) -> Self {
        let mut bounds = vec![0; count + 1];
        lists.clone().flatten().for_each(|&number| bounds[number as usize + 1] += 1);
        (0..count).for_each(|number| bounds[number + 1] += bounds[number]);
        let mut entries = vec![0; bounds[count] as usize];
        let mut next = bounds.clone();
        for (place, list) in (0..).zip(lists) {
            for &number in list {
                entries[next[number as usize] as usize] = place;
                next[number as usize] += 1;
            }
        }
        Self { bounds, entries }
    }
}

impl<T> Index<u32> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: u32) -> &[T] {
        let ends = &self.bounds[list as usize..list as usize + 2];
        &self.entries[ends[0] as usize..ends[1] as usize]
    }
}
