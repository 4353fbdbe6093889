//! A guess at the size of a search, from the share of its tree that each descent gets through.
//!
//! It is often a few times too low, but it tells seconds from years.

/// So many of the latest descents have a say.
const REMEMBERED: usize = 3;

pub(super) struct Progress {
    /// The shares of the tree that the present node stands for, and that lies behind it.
    share: f64,
    searched: f64,
    work_at_restart: u64,
    /// The work that the whole tree would take, at the pace of each of the latest descents.
    projections: [f64; REMEMBERED],
}

impl Default for Progress {
    fn default() -> Self {
        Self { share: 1.0, searched: 0.0, work_at_restart: 0, projections: [f64::INFINITY; _] }
    }
}

impl Progress {
    /// Enters one of about `options` branches, and gives the share of the others.
    #[inline]
    pub fn descend(&mut self, options: u64) -> f64 {
        let own = self.share * if options == 2 { 0.5 } else { 1.0 / 3.0 };
        std::mem::replace(&mut self.share, own) - own
    }

    /// Leaves the present node behind, for one of that `share`.
    #[inline]
    pub fn move_on(&mut self, share: f64) {
        self.searched += std::mem::replace(&mut self.share, share);
    }

    /// Goes back to the root, after `work` in all.
    pub fn restart(&mut self, work: u64) {
        self.projections.rotate_right(1);
        self.projections[0] = (work - self.work_at_restart) as f64 / self.searched;
        *self = Self { work_at_restart: work, projections: self.projections, ..Self::default() };
    }

    /// The median of the projections.
    pub fn projection(&self) -> f64 {
        let mut sorted = self.projections;
        sorted.sort_by(f64::total_cmp);
        sorted[REMEMBERED / 2]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_of_the_tree_projects_to_four_times_its_work() {
        let mut progress = Progress::default();
        for (work, expected) in [(100, f64::INFINITY), (200, 400.0), (1200, 400.0)] {
            progress.descend(2);
            let other = progress.descend(2);
            progress.move_on(other);
            progress.restart(work);
            assert_eq!(progress.projection(), expected);
        }
    }
}
