//! What the threads of one search share, and when and how finely that search is cut.

use crate::{CheckedSearcher, Solver, searcher};
use arcwise_core::{Adaptation, Crew, Deadline, Givens, Limits, PLENTY_OF_SOLUTIONS, Status};
use arcwise_propagate::{Cube, Grain, Sizes};

pub(super) const PLENTY: u64 = PLENTY_OF_SOLUTIONS as u64;

/// A search with a limit on solutions has about this many cubes before it reaches that.
const CUBES_WITHIN_LIMIT: u64 = 128;

/// The fewest solutions that are worth a cube of their own.
const FEWEST_SOLUTIONS: u64 = 256;

/// If a tree this large can be searched at all, it is by better branching than that of the cuts.
const HOPELESS_NODES: f64 = 1e11;

/// The same for a strategy that learns, which gets through far larger trees than it visits.
const HOPELESS_FOR_LEARNING: f64 = 1e7;

#[derive(Clone, Copy)]
pub(super) struct Workers<'a> {
    pub solver: &'a Solver,
    pub crew: &'a Crew,
    pub checks_everything: bool,
}

impl<'a> Workers<'a> {
    pub fn searcher(&self) -> CheckedSearcher<'a> {
        let searcher = searcher(self.solver);
        if self.checks_everything { searcher.checking_everything() } else { searcher }
    }

    /// The nodes of an opening, unless searches under `limits` are to stay whole. A limit on nodes
    /// would mean nothing across cubes.
    pub fn opening(&self, limits: &Limits) -> Option<u64> {
        let cutting = self.solver.cutting().filter(|_| limits.nodes().is_none())?;
        let most = limits.solutions().unwrap_or(u64::MAX);
        let pays = match cutting.adaptation {
            Adaptation::Static | Adaptation::Greedy => true,
            Adaptation::Restarting => most > 1,
            Adaptation::Learning => most > PLENTY,
        };
        pays.then_some(cutting.opening)
    }

    /// Whether a search whose opening found `solutions` is better left whole.
    pub fn needs_learning(&self, solutions: u64) -> bool {
        solutions < PLENTY && self.adapts(Adaptation::Learning)
    }

    fn adapts(&self, adaptation: Adaptation) -> bool {
        self.solver.cutting().is_some_and(|it| it.adaptation == adaptation)
    }

    /// For cubes that each take one of so many `parts` of what is left.
    pub fn grain(&self, parts: u64, limits: &Limits) -> Grain {
        let most_solutions = limits.solutions().map(|most| most / CUBES_WITHIN_LIMIT);
        let learns = self.adapts(Adaptation::Learning);
        Grain {
            sizes: Sizes::Tapering(parts),
            most_solutions: most_solutions.map(|most| most.max(FEWEST_SOLUTIONS)),
            is_in_order: self.adapts(Adaptation::Static),
            most_nodes: if learns { HOPELESS_FOR_LEARNING } else { HOPELESS_NODES },
        }
    }

    pub fn cubes(
        &self,
        givens: Givens<'_>,
        grain: Grain,
        deadline: Deadline,
    ) -> Box<dyn Iterator<Item = Result<Cube, Status>> + Send + 'a> {
        let whole = match self.solver.cutter(deadline) {
            Some(cutter) => return Box::new(cutter.cubes(givens, grain, deadline)),
            None if deadline.has_passed() => Some(Err(Status::OutOfTime)),
            None => grain.sizes.includes_whole().then(|| Ok(givens.domains().to_vec())),
        };
        Box::new(whole.into_iter())
    }
}
