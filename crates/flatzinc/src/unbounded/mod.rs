//! Variables declared as `var int`, which search must cut to a window.
//!
//! Most get true bounds from their constraints. For the rest, an exhausted search proves nothing
//! until a second search shows that no solution lies outside the windows.

mod inference;

use crate::draft::Draft;
use crate::rule::{Guard, Kind, Rule};
use arcwise_constraints::interval::Interval;
use arcwise_core::{
    Conflict, Constraint, Domain, Givens, Model, Objective, Propagator, Store, Var,
};
use inference::Inference;
use std::sync::Arc;

/// How far each window reaches in each round of search. The last is all of `i64`.
pub(crate) const RADII: [i128; 3] = [1 << 10, 1 << 31, 1 << 64];

/// Bounds the unbounded variables as far as `rules` allow. Gives those that stay unbounded.
pub(crate) fn infer_bounds(draft: &mut Draft, rules: &mut Vec<Rule>) -> Vec<(Var, Interval)> {
    let mut open: Vec<_> = (0..draft.variables.len()).map(Var::new).collect();
    open.retain(|&var| draft.root(var) == var && draft.get(var).is_unbounded);
    let inference = Inference::new(&open, rules.iter().filter(|rule| draft.is_open(rule)));
    let mut bounds = vec![Interval::ALL; open.len()];
    let others = inference.variables[open.len()..].iter();
    bounds.extend(others.map(|&var| Interval::of_domain(&draft.get(var).domain)));
    if inference.run(&mut bounds).is_err() {
        *rules = vec![Rule {
            kind: Kind::Clause(vec![]),
            scope: vec![],
            guard: Guard::Always,
            item: None,
        }];
        bounds.fill(Interval::new(0, 0));
    }
    let mut open: Vec<_> = open.into_iter().zip(bounds).collect();
    open.retain(|&(var, bounds)| {
        let variable = draft.get(var);
        variable.domain = domain_of(bounds);
        variable.is_unbounded = !bounds.is_finite() || bounds.low == i64::MIN.into();
        variable.is_unbounded
    });
    open
}

/// Leaves out `i64::MIN`, which MiniZinc cannot read in a solution.
fn domain_of(bounds: Interval) -> Domain {
    let (low, high) = bounds.clamped();
    (low.max(-i64::MAX)..=high.max(-i64::MAX)).into()
}

/// The values within `radius` of the one nearest to zero.
fn window(bounds: Interval, radius: i128) -> Domain {
    let centre = 0.clamp(bounds.low, bounds.high);
    domain_of(bounds.meet(Interval::new(centre - radius, centre + radius)))
}

/// The variables of a model that are still unbounded, and the rules that read them.
pub(crate) struct Unbounded {
    /// Its first variables are the unbounded ones.
    inference: Arc<Inference>,
    bounds: Vec<Interval>,
    /// How many of the model's constraints, from the first, owe nothing to these variables.
    closed_constraints: usize,
}

impl Unbounded {
    /// `None` if no variable is `open`.
    pub(crate) fn new(
        open: &[(Var, Interval)],
        rules: &[Rule],
        closed_constraints: usize,
    ) -> Option<Self> {
        let (variables, bounds): (Vec<_>, _) = open.iter().copied().unzip();
        let inference = Arc::new(Inference::new(&variables, rules.iter()));
        (!open.is_empty()).then_some(Self { inference, bounds, closed_constraints })
    }

    fn open(&self) -> impl Iterator<Item = (Var, Interval)> {
        self.inference.variables.iter().copied().zip(self.bounds.iter().copied())
    }

    pub(crate) fn windows(&self, radius: i128) -> Vec<(Var, Domain)> {
        self.open().map(|(var, bounds)| (var, window(bounds, radius))).collect()
    }

    /// A model that has a solution if `model` has one, over all the integers, that leaves the
    /// windows and beats `best`. It may also have one when `model` has none.
    pub(crate) fn beyond(&self, model: &Model, radius: i128, best: Option<i64>) -> Model {
        let mut start = self.bounds.clone();
        let mut domains = self.windows(0);
        if let Some((objective, best)) = model.objective().zip(best) {
            match self.open().position(|(var, _)| var == objective.var()) {
                Some(at) => start[at] = start[at].meet(better_than(objective, best)),
                None => domains.push((objective.var(), objective.better_than(best))),
            }
        }
        let windows = self.windows(radius).iter().map(|it| Interval::of_domain(&it.1)).collect();
        let closed = model.relaxed(|index| index < self.closed_constraints);
        let mut beyond = closed.restricted(Givens::from_domains(&domains));
        beyond.add(MayEscape { inference: self.inference.clone(), start, windows });
        beyond
    }
}

fn better_than(objective: Objective, best: i64) -> Interval {
    match objective {
        Objective::Minimize(_) => Interval::at_most(i128::from(best) - 1),
        Objective::Maximize(_) => Interval::at_least(i128::from(best) + 1),
    }
}

/// Given the bounded variables, inference cannot keep every unbounded one inside its window.
#[derive(Clone)]
struct MayEscape {
    inference: Arc<Inference>,
    start: Vec<Interval>,
    windows: Vec<Interval>,
}

impl MayEscape {
    fn holds_within(&self, scope: impl Iterator<Item = Interval>) -> bool {
        let mut bounds: Vec<_> = self.start.iter().copied().chain(scope).collect();
        self.inference.run(&mut bounds).is_ok()
            && self.windows.iter().zip(bounds).any(|(window, bounds)| window.meet(bounds) != bounds)
    }
}

impl Constraint for MayEscape {
    fn scope(&self) -> &[Var] {
        &self.inference.variables[self.start.len()..]
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.holds_within(values.iter().map(|&value| Interval::new(value.into(), value.into())))
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        Some(Box::new(self.clone()))
    }
}

impl Propagator for MayEscape {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let holds = self.holds_within(self.scope().iter().map(|&var| Interval::of(store, var)));
        if holds { Ok(()) } else { Err(Conflict) }
    }
}
