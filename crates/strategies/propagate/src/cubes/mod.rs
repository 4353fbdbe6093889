//! Cuts one search into *cubes*: restrictions of domains that share out its solutions.
//!
//! Propagation only chooses where to cut. A cube holds the cuts on its way and nothing that was
//! inferred, so the cubes cover everything that propagation ruled out too.

mod estimate;
mod node;
mod part;
mod walk;

pub use part::Part;

use crate::search::exactly_ones;
use crate::{Propagate, SearchPlan, compile_lowered};
use arcwise_core::lowering::lower_briefly;
use arcwise_core::{CompileError, Deadline, Domain, Givens, Model, Status, Var};
use walk::Walk;

/// Steps of listing large predicates. Checking them is good enough for the top of a tree.
const BRIEF_LISTING: u64 = 1 << 20;

/// Domains for some variables. One may be listed several times.
pub type Cube = Vec<(Var, Domain)>;

/// How finely to cut.
#[derive(Clone, Copy)]
pub struct Grain {
    /// How much of the work each cube has.
    pub sizes: Sizes,
    /// A cube that seems to have more solutions than this is cut further.
    pub most_solutions: Option<u64>,
    /// Whether to cut the variables as they are listed, and give the low values first.
    pub is_in_order: bool,
    /// A tree that seems to have more nodes than this, and no solution, stays whole.
    pub most_nodes: f64,
}

/// How much of the work each cube has.
#[derive(Clone, Copy)]
pub enum Sizes {
    /// They are alike, and only those of this part are made.
    Dealt(Part),
    /// Each has one of so many parts of what is left. Threads that take them in turn then end
    /// together, with few cubes.
    Tapering(u64),
}

impl Sizes {
    /// Whether a search that cannot be cut is to be made at all.
    pub fn includes_whole(self) -> bool {
        !matches!(self, Self::Dealt(part) if part.number > 1)
    }
}

/// A model, compiled for cutting.
pub struct Cutter {
    plan: SearchPlan,
    domains: Vec<Domain>,
    /// The sets of 0/1 variables of which exactly one is 1.
    groups: Vec<Vec<Var>>,
    /// The variables that are in none.
    ungrouped: Vec<Var>,
}

impl Cutter {
    /// Compiles `model`.
    pub fn new(model: &Model, deadline: Deadline) -> Result<Self, CompileError> {
        let (lowered, _) = lower_briefly(model, BRIEF_LISTING, deadline)?;
        let domains = model.domains().to_vec();
        let is_known = |group: &Vec<Var>| group.iter().all(|var| var.index() < domains.len());
        let groups: Vec<_> = exactly_ones(&lowered).filter(is_known).collect();
        let mut is_ungrouped = vec![true; domains.len()];
        groups.iter().flatten().for_each(|var| is_ungrouped[var.index()] = false);
        let ungrouped = (0..domains.len()).filter(|&var| is_ungrouped[var]).map(Var::new).collect();
        let plan = compile_lowered(&Propagate::new(), model, lowered, deadline)?;
        Ok(Self { plan, domains, groups, ungrouped })
    }

    /// The cubes of the search under `givens`, each with the general part of those. They depend on
    /// nothing but the model, `givens` and `grain`. Only `deadline` makes one fail.
    pub fn cubes<'a>(
        &'a self,
        givens: Givens<'_>,
        grain: Grain,
        deadline: Deadline,
    ) -> impl Iterator<Item = Result<Cube, Status>> + Send + use<'a> {
        let cube = givens.domains().to_vec();
        let walk = self.plan.network.as_ref().and_then(|network| {
            let engine = self.plan.engine_under(network, givens, deadline)?;
            Some(Walk::new(self, engine, cube.clone(), grain))
        });
        let whole = (walk.is_none() && grain.sizes.includes_whole()).then_some(Ok(cube));
        whole.into_iter().chain(walk.into_iter().flatten())
    }
}
