//! Ranges of the input that workers read before the reader comes to them.
//!
//! A worker can only guess where the first record of its range starts, and cannot know on which
//! line. The reader takes its entries if the range before ended at just that byte.

use super::{Bounds, Series, Taken};
use crate::Entry;
use crate::entry::Entries;
use crate::input::Excerpt;
use crate::options::Settings;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// So many bytes are read and decoded at a time, which keeps them in the cache.
const WINDOW: usize = 1 << 16;

/// The records that start in one range of the input.
pub(crate) struct Slot {
    series: Arc<dyn Series>,
    pub(crate) range: Range<u64>,
    /// About how many records there are.
    pub(crate) records: usize,
    stage: Mutex<Stage>,
}

enum Stage {
    /// With the bytes from the one before the range.
    Unread(Excerpt),
    Read(Option<Stretch>),
}

/// Records that follow one another.
pub(crate) struct Stretch {
    pub(crate) start: u64,
    pub(crate) taken: Taken,
    /// Their lines count from 0.
    pub(crate) entries: Vec<Entry>,
}

/// A request to read a slot, which is void once the reader has dropped that.
pub(crate) struct Prefetch(Weak<Slot>);

impl Prefetch {
    pub(crate) fn run(self, settings: &Settings) {
        if let Some(slot) = self.0.upgrade() {
            slot.with_stretch(settings, |_| ());
        }
    }
}

impl Slot {
    pub(crate) fn new(
        series: Arc<dyn Series>,
        (range, records): (Range<u64>, usize),
        bytes: Excerpt,
    ) -> (Arc<Self>, Prefetch) {
        let stage = Mutex::new(Stage::Unread(bytes));
        let slot = Arc::new(Self { series, range, records, stage });
        let prefetch = Prefetch(Arc::downgrade(&slot));
        (slot, prefetch)
    }

    pub(crate) fn is_read(&self) -> bool {
        self.stage.try_lock().is_ok_and(|stage| matches!(*stage, Stage::Read(_)))
    }

    /// Its records. It waits for a worker that is reading them, and reads them if none has.
    pub(crate) fn take(&self, settings: &Settings) -> Option<Stretch> {
        self.with_stretch(settings, Option::take)
    }

    fn with_stretch<T>(&self, settings: &Settings, then: fn(&mut Option<Stretch>) -> T) -> T {
        let mut stage = self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        let mut stretch = match std::mem::replace(&mut *stage, Stage::Read(None)) {
            Stage::Unread(bytes) => self.read(&bytes, settings),
            Stage::Read(stretch) => stretch,
        };
        let result = then(&mut stretch);
        *stage = Stage::Read(stretch);
        result
    }

    /// A read that fails only cuts the stretch short. The reader then meets the error itself.
    fn read(&self, bytes: &Excerpt, settings: &Settings) -> Option<Stretch> {
        let (series, length) = (&*self.series, (self.range.end - self.range.start) as usize + 1);
        let (mut entries, mut window) = (Entries::new(settings), Vec::new());
        let head = bytes.get(0..2 * series.reach(), &mut window);
        let first = (1..head.len().min(series.reach() + 1)).find(|&at| {
            series.may_end_in(head[at - 1]) && super::first(series, &head[at..], settings).is_some()
        })?;
        entries.expect(self.records + self.records / 16);
        let (mut at, mut taken) = (first, Taken::default());
        while at < length {
            let bounds = Bounds { bytes: WINDOW.min(length - at), records: usize::MAX };
            let text = bytes.get(at..at + bounds.bytes + series.reach(), &mut window);
            taken.bytes = 0;
            series.read(text, bounds, &mut taken, &mut entries);
            at += taken.bytes;
            if taken.is_within(bounds) {
                break;
            }
        }
        let (start, taken) =
            (self.range.start + first as u64 - 1, Taken { bytes: at - first, ..taken });
        Some(Stretch { start, taken, entries: entries.into_list() })
    }
}
