//! Knuth's estimate of the size of a tree, from random descents.

use super::node::{Cut, Node};
use arcwise_core::Status;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The most descents for an estimate, and the work after which no more are begun: half a millisecond.
const PROBES: u32 = 4;
const WORK: u64 = 50_000;

/// The estimate of the whole tree decides whether it is cut at all, so it gets this many times more.
const ROOT_EFFORT: u32 = 4;

/// A descent that takes more work than this counts as a dead end. Each cube would cost about as much
/// to start: some hundredths of a second.
const LONGEST_PROBE: u64 = 1_500_000;

/// Estimates stay finite, so that their shares shrink.
const HEAVIEST: f64 = 1e250;

#[derive(Clone, Copy, Default)]
pub(super) struct Estimate {
    pub nodes: f64,
    pub solutions: f64,
}

impl Estimate {
    pub fn times(self, factor: f64) -> Self {
        Self { nodes: self.nodes * factor, solutions: self.solutions * factor }
    }
}

pub(super) struct Prober {
    random: Xoshiro256PlusPlus,
    /// The first solution that a descent has met.
    pub solution: Option<Vec<i64>>,
}

impl Prober {
    pub fn new() -> Self {
        Self { random: Xoshiro256PlusPlus::seed_from_u64(0), solution: None }
    }

    /// Of the subtree at `node`, which it leaves as it was.
    pub fn estimate(&mut self, node: &mut Node<'_>, is_root: bool) -> Result<Estimate, Status> {
        let effort = if is_root { ROOT_EFFORT } else { 1 };
        let end = node.work() + WORK * u64::from(effort);
        let (mut sum, mut probes) = (Estimate::default(), 0);
        while probes < PROBES * effort && node.work() < end {
            node.engine.push_level();
            let probed = self.probe(node, &mut sum);
            node.engine.pop_level();
            probed?;
            probes += 1;
        }
        Ok(sum.times(1.0 / f64::from(probes)))
    }

    /// Descends once, and adds what that says to `sum`. A half that is dead at once counts for
    /// nothing, so the descent goes on in the other.
    fn probe(&mut self, node: &mut Node<'_>, sum: &mut Estimate) -> Result<(), Status> {
        let (mut weight, end) = (1.0, node.work() + LONGEST_PROBE);
        sum.nodes += weight;
        loop {
            let halves = match node.cut()? {
                Cut::Halves(halves) => halves,
                Cut::Solved => break,
                Cut::Dead => return Ok(()),
            };
            let half = &halves[usize::from(!self.random.random_bool(halves[0].share))];
            weight = HEAVIEST.min(weight / half.share);
            sum.nodes += weight;
            if !node.enter(half)? || node.work() > end {
                return Ok(());
            }
        }
        sum.solutions += weight;
        self.solution.get_or_insert_with(|| node.solution());
        Ok(())
    }
}
