//! The demand that is certain at each time.

use smallvec::SmallVec;

/// What is certain of a task.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub earliest: i128,
    pub latest: i128,
    pub duration: i128,
    pub demand: i128,
}

/// A stretch of time, without its end, and the demand that is certain during it.
pub(super) struct Load {
    pub start: i128,
    pub end: i128,
    pub height: i128,
}

impl Load {
    /// Its middle, as a first and a last moment.
    pub fn moment(&self) -> [i128; 2] {
        [self.start.midpoint(self.end - 1); 2]
    }
}

impl Task {
    pub fn new(earliest: i64, latest: i64, duration: i64, demand: i64) -> Self {
        let [earliest, latest, duration, demand] =
            [earliest, latest, duration, demand].map(i128::from);
        Self { earliest, latest, duration, demand }
    }

    pub fn earliest_end(&self) -> i128 {
        self.earliest + self.duration
    }

    /// Whether it runs throughout `load` wherever it starts.
    pub fn is_part_of(&self, load: &Load) -> bool {
        self.latest <= load.start && load.end <= self.earliest_end()
    }
}

/// The stretches during which some task is certain to run, in order.
pub(super) fn profile(tasks: &[Task]) -> SmallVec<[Load; 32]> {
    let mut events: SmallVec<[(i128, i128); 64]> = SmallVec::new();
    for task in tasks.iter().filter(|task| task.latest < task.earliest_end() && task.demand > 0) {
        events.push((task.latest, task.demand));
        events.push((task.earliest_end(), -task.demand));
    }
    events.sort_unstable_by_key(|event| event.0);
    let (mut loads, mut height) = (SmallVec::new(), 0);
    for (&(start, change), &(end, _)) in events.iter().zip(events.iter().skip(1)) {
        height += change;
        if start < end && height > 0 {
            loads.push(Load { start, end, height });
        }
    }
    loads
}

pub(super) fn peak<'a>(loads: impl IntoIterator<Item = &'a Load>) -> Option<&'a Load> {
    loads.into_iter().max_by_key(|load| load.height)
}
