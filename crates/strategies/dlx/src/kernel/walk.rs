//! The depth-first search of a residue.
//!
//! A node branches on the live options of one mask, in order, and each branch does without those
//! before it. Within a frame that is a loop. It recurses only into a frame of half the width or less.

use super::costs::Costs;
use super::frame::Frame;
use super::live::{Live, Narrow, Wide};
use super::residue::{ALL, Demand, Residue};
use crate::conflicts::{locate, members};
use crate::forecast::Forecast;
use crate::monitor::Monitor;
use arcwise_core::Status;
use multiversion::multiversion;

/// A node with branches still to try. Its live set is on the stack.
struct Level {
    mask: u32,
    branches: u32,
    depth: u32,
    /// For the forecast: the options that the branches may use, and the steps before the latest.
    options: u32,
    steps: usize,
}

/// What a walk works in, kept from one to the next.
pub(super) struct Memory {
    /// For each length of the path, the bitset of uncovered primary items.
    open: Vec<u64>,
    demands: Vec<Demand>,
    /// The chosen options.
    path: Vec<u32>,
    levels: Vec<Level>,
    stack: Vec<u64>,
    forecast: Forecast,
    spare_frames: Vec<Frame>,
    spare_sets: Vec<Vec<u64>>,
    solution: Vec<u32>,
}

impl Memory {
    pub(super) fn new() -> Self {
        let (open, demands, path, levels) = Default::default();
        let (stack, spare_frames, spare_sets, solution) = Default::default();
        let forecast = Forecast::new();
        Self { open, demands, path, levels, stack, forecast, spare_frames, spare_sets, solution }
    }

    pub(super) fn reset(&mut self) {
        self.forecast = Forecast::new();
    }
}

pub(super) struct Walk<'w, 'a, 't, 's> {
    residue: &'w Residue,
    costs: &'w Costs,
    /// The options that were chosen above the residue.
    chosen: &'w [u32],
    memory: &'w mut Memory,
    monitor: &'w mut Monitor<'a, 't, 's>,
    has_quotas: bool,
    /// How many options have been chosen, in all and as of the last node.
    steps: usize,
    counted_steps: usize,
}

/// Without `popcnt`, which x86-64 does not promise, counting takes several times as long.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt", "x86_64+popcnt"))]
fn search_frame(
    walk: &mut Walk<'_, '_, '_, '_>,
    frame: &Frame,
    first: Option<u32>,
) -> Result<(), Status> {
    match frame.width {
        1 => walk.search::<Narrow<'_, 1>>(frame, first),
        2 => walk.search::<Narrow<'_, 2>>(frame, first),
        4 => walk.search::<Narrow<'_, 4>>(frame, first),
        8 => walk.search::<Narrow<'_, 8>>(frame, first),
        _ => walk.search::<Wide<'_>>(frame, first),
    }
}

impl<'w, 'a, 't, 's> Walk<'w, 'a, 't, 's> {
    /// Reports the solutions of `residue`, each with `chosen`, and gives the steps that it took.
    pub(super) fn run(
        residue: &'w Residue,
        costs: &'w Costs,
        chosen: &'w [u32],
        memory: &'w mut Memory,
        monitor: &'w mut Monitor<'a, 't, 's>,
    ) -> Result<usize, Status> {
        memory.open.clear();
        memory.open.resize(residue.row_width, 0);
        for (word, bit) in (1..=residue.primary_count as u32).map(locate) {
            memory.open[word] |= bit;
        }
        memory.demands.clone_from(&residue.demands);
        memory.path.clear();
        memory.levels.clear();
        memory.stack.clear();
        let has_quotas = residue.demands.iter().any(|demand| demand.room > 0);
        let mut walk = Self {
            residue,
            costs,
            chosen,
            memory,
            monitor,
            has_quotas,
            steps: 0,
            counted_steps: 0,
        };
        let frame = walk.new_frame(0..residue.options.len() as u32);
        search_frame(&mut walk, &frame, None)?;
        walk.memory.spare_frames.push(frame);
        Ok(walk.steps)
    }

    fn new_frame(&mut self, options: impl Iterator<Item = u32>) -> Frame {
        let mut frame = self.memory.spare_frames.pop().unwrap_or_default();
        frame.options.clear();
        options.for_each(|option| frame.options.push(option));
        frame.fill(self.residue);
        self.monitor.work += 32 * frame.options.len() + frame.masks.len();
        frame
    }

    /// Searches with every option of `frame` live, after choosing `first`, which need not be in it.
    #[inline(always)]
    fn search<'f, L: Live<'f>>(
        &mut self,
        frame: &'f Frame,
        first: Option<u32>,
    ) -> Result<(), Status> {
        let mut live = L::new(frame, &mut self.memory.spare_sets);
        let (floor, depth) = (self.memory.levels.len(), self.memory.path.len());
        if let Some(option) = first {
            self.count_node(frame)?;
            self.choose(option, &mut live);
        }
        loop {
            let mut level = match self.branch(frame, &mut live)? {
                Some(level) => level,
                None if self.memory.levels.len() == floor => break,
                None => {
                    let Some(level) = self.memory.levels.pop() else { break };
                    live.restore(&mut self.memory.stack);
                    self.retreat(level.depth as usize);
                    if !L::IS_NARROWEST {
                        let steps = self.steps.wrapping_sub(level.steps);
                        self.memory.forecast.observe(level.options, steps);
                    }
                    level
                }
            };
            let option = frame.options[live.take_first(level.mask)];
            (level.branches, level.steps) = (level.branches - 1, self.steps);
            if L::IS_WIDE || level.branches > 0 {
                self.count_node(frame)?;
            }
            if level.branches > 0 {
                self.memory.levels.push(level);
                live.save(&mut self.memory.stack);
            }
            self.choose(option, &mut live);
        }
        self.retreat(depth);
        live.finish(&mut self.memory.spare_sets);
        Ok(())
    }

    /// Counts a guess, and the work of the steps since the last one.
    #[inline(always)]
    fn count_node(&mut self, frame: &Frame) -> Result<(), Status> {
        let steps = self.steps.wrapping_sub(std::mem::replace(&mut self.counted_steps, self.steps));
        self.monitor.node(steps * (60 + self.open_count() * (2 + frame.width / 2)))
    }

    /// Adds `option` to the path, and removes its rivals.
    #[inline(always)]
    fn choose<'f>(&mut self, option: u32, live: &mut impl Live<'f>) {
        let (residue, Memory { path, open, demands, .. }) = (self.residue, &mut *self.memory);
        self.steps = self.steps.wrapping_add(1);
        let (width, above) = (residue.row_width, path.len() * residue.row_width);
        if open.len() < above + 2 * width {
            open.resize(2 * (above + width), 0);
        }
        path.push(option);
        let row = option as usize * width;
        open[above + width] = open[above] & !residue.rows[row];
        for word in 1..width {
            open[above + width + word] = open[above + word] & !residue.rows[row + word];
        }
        for &item in residue.exclusive(option) {
            live.remove(item);
        }
        if !residue.has_extras {
            return;
        }
        for &[item, colour] in residue.colours(option) {
            live.remove_except(item, colour);
        }
        for &quota in residue.quotas(option) {
            let demand = &mut demands[quota as usize];
            *demand = Demand { need: demand.need - 1, room: demand.room - 1 };
            if demand.room == 0 {
                live.remove(quota);
            }
        }
    }

    /// Cuts the path down to `depth` options.
    #[inline(always)]
    fn retreat(&mut self, depth: usize) {
        let Memory { path, demands, .. } = self.memory;
        if self.has_quotas {
            for &option in &path[depth..] {
                for &quota in self.residue.quotas(option) {
                    let demand = &mut demands[quota as usize];
                    *demand = Demand { need: demand.need + 1, room: demand.room + 1 };
                }
            }
        }
        path.truncate(depth);
    }

    /// The uncovered primary items.
    #[inline(always)]
    fn open(&self) -> &[u64] {
        let width = self.residue.row_width;
        &self.memory.open[self.memory.path.len() * width..][..width]
    }

    /// How many items a node looks at.
    #[inline(always)]
    fn open_count(&self) -> usize {
        let mut count = self.residue.lacking.len();
        for word in self.open() {
            count += word.count_ones() as usize;
        }
        count
    }

    /// The mask with the fewest branches, and how many. It is [`ALL`], with no count, if every item
    /// has enough options.
    #[inline(always)]
    fn scarcest<'f, L: Live<'f>>(&self, live: &L) -> (u32, u32) {
        let (mut best, mut first) = (u64::from(u32::MAX) << 32 | u64::from(ALL), 0);
        for &word in self.open() {
            let mut items = word;
            while items != 0 {
                let item = first + items.trailing_zeros();
                items &= items - 1;
                let count = live.count(item);
                // A forced step will find any dead end soon enough.
                if count <= 1 {
                    return (item, count);
                }
                best = best.min(u64::from(count) << 32 | u64::from(item));
            }
            first += 64;
        }
        for &quota in &self.residue.lacking {
            let need = self.memory.demands[quota as usize].need;
            if need > 0 {
                // The last branch leaves just enough options after it.
                let branches = (live.count(quota) + 1).saturating_sub(need as u32);
                best = best.min(u64::from(branches) << 32 | u64::from(quota));
            }
        }
        (best as u32, (best >> 32) as u32)
    }

    /// Reports the present node if it is a solution. Gives its branches, unless it has none or a
    /// narrower frame has searched them.
    #[inline(always)]
    fn branch<'f, L: Live<'f>>(
        &mut self,
        frame: &Frame,
        live: &mut L,
    ) -> Result<Option<Level>, Status> {
        let (mask, mut branches) = self.scarcest(live);
        if mask == ALL {
            branches = if self.residue.has_optional { live.count(ALL) } else { 0 };
        }
        let mut options = 0;
        if !L::IS_NARROWEST && branches > 1 {
            // No branch of a primary item can use another, so the next frame does without them all.
            let is_primary = mask != ALL && mask as usize <= self.residue.primary_count;
            options = live.count(ALL) - if is_primary { branches } else { 0 };
            let steps = self.memory.forecast.steps(options).saturating_mul(branches as usize);
            let size = (options as usize, self.residue.mask_count());
            if self.costs.favour_frame(size, frame.width, self.open_count(), steps) {
                let (before, item) = (self.steps, is_primary.then_some(mask));
                self.narrow(frame, live.words().as_ref(), item)?;
                let steps = self.steps.wrapping_sub(before) / branches as usize;
                self.memory.forecast.observe(options, steps);
                return Ok(None);
            }
        }
        if mask == ALL {
            self.report()?;
        }
        let depth = self.memory.path.len() as u32;
        Ok((branches > 0).then_some(Level { mask, branches, depth, options, steps: 0 }))
    }

    /// Searches the present node in a frame of its `live` options, less those of `item`, which it
    /// branches on.
    #[inline(never)]
    fn narrow(&mut self, frame: &Frame, live: &[u64], item: Option<u32>) -> Result<(), Status> {
        let in_residue = |place: u32| frame.options[place as usize];
        let narrower;
        if let Some(item) = item {
            let words = live.iter().zip(&frame.masks[item as usize * frame.width..]);
            narrower = self.new_frame(members(words.clone().map(|(a, b)| a & !b)).map(in_residue));
            for option in members(words.map(|(a, b)| a & b)).map(in_residue) {
                search_frame(self, &narrower, Some(option))?;
            }
        } else {
            narrower = self.new_frame(members(live.iter().copied()).map(in_residue));
            search_frame(self, &narrower, None)?;
        }
        self.memory.spare_frames.push(narrower);
        Ok(())
    }

    #[inline(always)]
    fn report(&mut self) -> Result<(), Status> {
        let Memory { path, solution, .. } = self.memory;
        if self.monitor.values.is_none() {
            return self.monitor.tracker.solution(&[]);
        }
        solution.clear();
        solution.extend(path.iter().map(|&option| self.residue.options[option as usize]));
        self.monitor.solution([self.chosen, solution])
    }
}
