//! Chooses how many items a worker takes at once.
//!
//! Puzzles take from nanoseconds to minutes. Large jobs amortise locks and keep vector lanes full;
//! small ones keep every thread busy to the end. So the size follows the measured time.

use std::time::{Duration, Instant};

/// A larger job of 9x9 puzzles falls out of the cache.
const MOST_ITEMS: usize = 2048;
const GROWTH: usize = 8;
const SHORTEST_JOB: Duration = Duration::from_millis(10);
const LONGEST_JOB: Duration = Duration::from_millis(250);

/// A job is this fraction of the run so far, which bounds the time that threads idle at the end.
const JOBS_PER_RUN: u32 = 16;

pub(crate) struct JobSize {
    items: usize,
    run_started: Instant,
    is_alone: bool,
}

impl JobSize {
    pub(crate) fn new(threads: usize) -> Self {
        Self { items: 1, run_started: Instant::now(), is_alone: threads == 1 }
    }

    pub(crate) fn items(&self) -> usize {
        self.items
    }

    /// Learns that a job of `items` took `time`.
    pub(crate) fn record(&mut self, items: usize, time: Duration) {
        let target = if self.is_alone {
            LONGEST_JOB
        } else {
            (self.run_started.elapsed() / JOBS_PER_RUN).clamp(SHORTEST_JOB, LONGEST_JOB)
        };
        let fitting = items as f64 * target.as_secs_f64() / time.as_secs_f64().max(1e-9);
        self.items = (fitting as usize).clamp(1, MOST_ITEMS.min(self.items * GROWTH));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_items_grow_the_job_and_a_slow_one_shrinks_it() {
        let mut size = JobSize::new(2);
        for expected in [8, 64, 512, 2048, 2048] {
            size.record(size.items(), Duration::from_micros(1));
            assert_eq!(size.items(), expected);
        }
        size.record(2, Duration::from_secs(5));
        assert_eq!(size.items(), 1);
    }
}
