//! A stack whose pushes need no branch, since which way one goes is anybody's guess.

/// It has room for its worst case from the start.
pub(crate) struct Stack<T> {
    slots: Vec<T>,
    len: usize,
}

/// Pushes to a [`Stack`], keeping the length in a register until it is dropped.
pub(crate) struct Pusher<'a, T> {
    slots: &'a mut [T],
    len: usize,
    final_len: &'a mut usize,
}

impl<T: Copy + Default> Stack<T> {
    pub(crate) fn with_room(most: usize) -> Self {
        Self { slots: vec![T::default(); most + 1], len: 0 }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The entries from place `start` to the top.
    #[inline]
    pub(crate) fn since(&self, start: usize) -> &[T] {
        &self.slots[start..self.len]
    }

    /// Cuts the stack down to `len` entries, and returns the others.
    #[inline]
    pub(crate) fn cut_to(&mut self, len: usize) -> &[T] {
        &self.slots[len..std::mem::replace(&mut self.len, len)]
    }

    #[inline]
    pub(crate) fn pusher(&mut self) -> Pusher<'_, T> {
        Pusher { slots: &mut self.slots, len: self.len, final_len: &mut self.len }
    }
}

impl<T> Pusher<'_, T> {
    #[inline]
    pub(crate) fn push_if(&mut self, is_wanted: bool, entry: T) {
        self.slots[self.len] = entry;
        self.len += usize::from(is_wanted);
    }
}

impl<T> Drop for Pusher<'_, T> {
    #[inline]
    fn drop(&mut self) {
        *self.final_len = self.len;
    }
}
