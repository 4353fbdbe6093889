//! What is worked out once for each set of rules.

use arcwise::sudoku::Rules;
use std::sync::{Arc, Mutex, PoisonError};

/// Puzzles that each bring their own rules must not fill the memory.
const MOST_RULES: usize = 16;

pub(super) struct ByRules<T> {
    make: fn(&Rules) -> T,
    made: Mutex<Vec<(Arc<Rules>, Arc<T>)>>,
}

impl<T> ByRules<T> {
    pub fn new(make: fn(&Rules) -> T) -> Self {
        Self { make, made: Mutex::default() }
    }

    pub fn get(&self, rules: &Arc<Rules>) -> Arc<T> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = made.iter().find(|entry| entry.0 == *rules) {
            return Arc::clone(value);
        }
        let value = Arc::new((self.make)(rules));
        made.truncate(MOST_RULES - 1);
        made.insert(0, (Arc::clone(rules), Arc::clone(&value)));
        value
    }
}
