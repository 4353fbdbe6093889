//! A piece of the input, on its way to a worker.

use crate::Entry;
use crate::entry::Entries;
use crate::found::Found;
use crate::options::Settings;
use std::sync::Arc;

/// Whole records of the input, not all parsed yet.
pub struct Chunk {
    settings: Arc<Settings>,
    findings: Vec<Found>,
}

impl Chunk {
    pub(crate) fn new(settings: Arc<Settings>, findings: Vec<Found>) -> Self {
        Self { settings, findings }
    }

    /// Finishes the reading. Chunks may be parsed in any order, on any thread.
    pub fn parse(self) -> Vec<Entry> {
        let mut entries = Entries::new(&self.settings);
        self.findings.into_iter().for_each(|found| found.add_to(&mut entries));
        entries.into_list()
    }
}
