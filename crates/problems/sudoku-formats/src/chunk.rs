//! A piece of the input, on its way to a worker.

use crate::Entry;
use crate::entry::Entries;
use crate::found::Found;
use crate::options::Settings;
use crate::series::Prefetch;
use std::sync::Arc;

/// Whole records of the input, not all parsed yet.
pub struct Chunk {
    settings: Arc<Settings>,
    findings: Vec<Found>,
    /// The reading of input that later chunks will hold.
    prefetches: Vec<Prefetch>,
}

impl Chunk {
    pub(crate) fn new(settings: Arc<Settings>, findings: Vec<Found>) -> Self {
        Self { settings, findings, prefetches: Vec::new() }
    }

    pub(crate) fn with_prefetches(self, prefetches: Vec<Prefetch>) -> Self {
        Self { prefetches, ..self }
    }

    #[cfg(test)]
    pub(crate) fn findings(&self) -> &[Found] {
        &self.findings
    }

    /// Finishes the reading. Chunks may be parsed in any order, on any thread. Parsing one may
    /// also read ahead for the reader, which is quickest if each is parsed as it comes.
    pub fn parse(self) -> Vec<Entry> {
        self.prefetches.into_iter().for_each(|prefetch| prefetch.run(&self.settings));
        let mut entries = Entries::new(&self.settings);
        self.findings.into_iter().for_each(|found| found.add_to(&mut entries));
        entries.into_list()
    }
}
