//! Reads a series for as long as it lasts: at first in the reader, and then ahead, in the workers.

use crate::entry::Entries;
use crate::forms::Step;
use crate::found::Findings;
use crate::input::{Buffer, Checkpoint, PAUSE, Source};
use crate::options::Settings;
use crate::series::{Bounds, Series, Slot, Stretch, Taken};
use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::Duration;

/// A streak of fewer records is not worth a wait for more input, nor reading ahead.
const SHORT: usize = 64;
/// How long a streak waits for a pipe before it leaves the next record to its form.
const PATIENCE: Duration = Duration::from_millis(5);
/// A streak ends with so many bytes at hand, which its form may learn another series from.
const LEFT_IN_VIEW: usize = 4096;
/// How many records of a trial a worker goes through at a time.
const TRIED_AT_ONCE: usize = 2048;
/// These bound the memory of what is read ahead.
const LARGEST_SLOT: u64 = 1 << 19;
const MOST_SLOTS: usize = 24;

/// A series that is being read.
pub(crate) struct Streak {
    series: Arc<dyn Series>,
    /// The way back to its start, while a provisional series is gone through for a trial.
    trial: Option<Checkpoint>,
    /// Where it ends, after that.
    end: Option<u64>,
    /// What has been read since a guess was last wrong. No more than that is read ahead, which
    /// bounds the waste.
    proven: Taken,
    slots: VecDeque<Arc<Slot>>,
    /// How many slots to keep ahead. It grows until the workers have them ready in time.
    depth: usize,
}

impl Streak {
    /// Starts on `series`, at the position of `buffer`.
    pub(crate) fn new(series: Arc<dyn Series>, source: &Source, buffer: &Buffer) -> Self {
        let trial = series.is_provisional().then(|| source.checkpoint(buffer));
        Self {
            series,
            trial,
            end: None,
            proven: Taken::default(),
            slots: VecDeque::new(),
            depth: 1,
        }
    }

    /// Finds up to `room` records, or a slot's worth, which is about `chunk`. It asks for input
    /// only if there are findings to hand out first.
    pub(crate) fn step(
        &mut self,
        (source, buffer): (&mut Source, &mut Buffer),
        findings: &mut Findings,
        (room, chunk): (usize, usize),
    ) -> io::Result<Step> {
        let settings = findings.decoder.settings().clone();
        let (room, chunk) =
            if self.trial.is_some() { (TRIED_AT_ONCE, TRIED_AT_ONCE) } else { (room, chunk) };
        let ahead = self.take_slot(buffer.position(), &settings);
        let Stretch { taken, entries, .. } =
            ahead.unwrap_or_else(|| self.read(buffer, room, &settings));
        if taken.records == 0 {
            return self.refill(source, buffer, !findings.is_empty());
        }
        match &mut self.trial {
            Some(checkpoint) => checkpoint.keep(buffer, taken.bytes)?,
            None => findings.extend_from_line(buffer.line(), entries),
        }
        source.skip(buffer, taken.bytes, taken.lines)?;
        self.proven.bytes += taken.bytes;
        self.proven.records += taken.records;
        while self.slots.len() < self.depth && self.look_ahead(source, buffer, findings, chunk) {}
        Ok(Step::Advanced)
    }

    /// Where the series has stopped: gets more input if it may have lacked that, or else ends.
    fn refill(
        &mut self,
        source: &mut Source,
        buffer: &mut Buffer,
        has_findings: bool,
    ) -> io::Result<Step> {
        let is_lasting = self.proven.records >= SHORT || source.is_file() || self.trial.is_some();
        let may_go_on = buffer.rest().len() < LEFT_IN_VIEW.max(2 * self.series.reach())
            && self.end.map_or(is_lasting, |end| buffer.position() < end);
        if may_go_on && has_findings && !source.is_file() {
            return Ok(Step::NeedsInput);
        }
        if may_go_on
            && source.fill_within(if self.trial.is_some() { PAUSE } else { PATIENCE }, buffer)
        {
            return Ok(Step::Advanced);
        }
        let Some(checkpoint) = self.trial.take() else { return Ok(Step::Finished) };
        let (is_sound, end) =
            (self.series.is_closed_by(buffer.rest(), may_go_on), buffer.position());
        source.rewind(buffer, checkpoint)?;
        (self.end, self.proven) = (Some(end), Taken::default());
        Ok(if is_sound { Step::Advanced } else { Step::Finished })
    }

    /// The next slot, if its records are the next.
    fn take_slot(&mut self, position: u64, settings: &Settings) -> Option<Stretch> {
        let slot = self.slots.pop_front()?;
        self.depth = MOST_SLOTS.min(self.depth + usize::from(!slot.is_read()));
        let is_next = |stretch: &Stretch| stretch.start == position && stretch.taken.records > 0;
        let stretch = slot.take(settings).filter(is_next);
        if stretch.is_none() {
            (self.slots, self.proven) = Default::default();
        }
        stretch
    }

    fn read(&self, buffer: &Buffer, records: usize, settings: &Settings) -> Stretch {
        let (start, mut taken) = (buffer.position(), Taken::default());
        let bytes = self.end.map_or(u64::MAX, |end| end.saturating_sub(start));
        let bounds = Bounds { bytes: bytes.min(LARGEST_SLOT) as usize, records };
        let mut entries = Entries::new(settings);
        self.series.read(buffer.rest(), bounds, &mut taken, &mut entries);
        Stretch { start, taken, entries: entries.into_list() }
    }

    /// Adds a slot of up to `chunk` records, and says whether it could.
    fn look_ahead(
        &mut self,
        source: &mut Source,
        buffer: &mut Buffer,
        findings: &mut Findings,
        chunk: usize,
    ) -> bool {
        let Taken { bytes, records: proven, .. } = self.proven;
        let width = bytes.div_ceil(proven) as u64;
        // Records of many lengths fill a slot unevenly, and one too many would make another chunk.
        let records = if bytes.is_multiple_of(proven) { chunk } else { chunk - chunk / 16 };
        let records = records.min((LARGEST_SLOT / width) as usize).min(proven);
        let planned = self.slots.iter().map(|slot| slot.records).sum::<usize>() + records;
        let start = self.slots.back().map_or(buffer.position(), |slot| slot.range.end);
        let end = (start + records as u64 * width).min(self.end.unwrap_or(u64::MAX));
        if proven < planned.max(SHORT) || end <= start {
            return false;
        }
        let range = start - 1..end + 2 * self.series.reach() as u64;
        let Some(bytes) = source.excerpt(buffer, range) else { return false };
        let (slot, prefetch) = Slot::new(self.series.clone(), (start..end, records), bytes);
        self.slots.push_back(slot);
        findings.prefetches.push(prefetch);
        true
    }
}
