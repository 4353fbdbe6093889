//! The plan for a model that the kernel declines.

use crate::cover::{CoverPlan, TURNS};
use crate::local_turns::{Share, Walker};
use crate::relay::{Opener, Relay};
use crate::schedule::{Makeup, Schedule};
use arcwise_core::lowering::{Lowered, lower_with_propagators};
use arcwise_core::{AllDifferent, CompileError, Deadline, Domain, Model, Plan, Strategy};
use arcwise_dlx::{Dlx, DlxPlan};
use arcwise_learn::Options;
use arcwise_propagate::{Propagate, SearchPlan, compile_lowered};
use std::any::Any;

/// Up to this many values in all, `dlx` is the fastest on a model of all-different constraints.
const MOST_VALUES_FOR_DLX: u64 = 1024;

/// It gives way early, since it cannot see that some variables are short of values.
const DLX_NODES: u64 = 5_000;

/// With more cells open than a hard 25x25 grid has, `local` wins by far. It waits for the first
/// restart, before which `propagate` fills a grid that is easy, and then has most of the time.
const LOCAL: Share = Share {
    fewest_open: 400,
    fewest_nodes: 1 << 20,
    restarts: 1,
    head_start: 100_000_000,
    turn: 32_000_000,
};

pub(crate) fn has_only_all_different(model: &Model) -> bool {
    model.constraints().iter().all(|it| (&**it as &dyn Any).is::<AllDifferent>())
}

/// The plan for `model` with every listing made.
pub(crate) fn compile_listed(
    model: &Model,
    options: Options,
    deadline: Deadline,
) -> Result<Box<dyn Plan>, CompileError> {
    compile_general(model, lower_with_propagators(model, deadline)?, options, deadline)
}

pub(crate) fn compile_propagate(
    model: &Model,
    lowered: Lowered,
    options: Options,
    deadline: Deadline,
) -> Result<SearchPlan, CompileError> {
    let strategy = Propagate::new().with_seed(options.seed).with_free_search(options.is_free);
    compile_lowered(&strategy, model, lowered, deadline)
}

pub(crate) fn compile_general(
    model: &Model,
    lowered: Lowered,
    options: Options,
    deadline: Deadline,
) -> Result<Box<dyn Plan>, CompileError> {
    let is_hinted = !model.hints().is_empty() && !options.is_free;
    if !is_hinted
        && model.objective().is_none()
        && model.warm_start().is_empty()
        && let Some(dlx) = DlxPlan::if_exact_cover(model, &lowered, deadline)?
    {
        return Ok(Box::new(CoverPlan::new(model, dlx, options, TURNS)));
    }
    let is_latin = !is_hinted && has_only_all_different(model);
    // What is implied may come with a propagator, and with a rewrite that `dlx` is slow to build.
    let (makeup, has_filters) = (Makeup::of(&lowered, is_latin), !lowered.propagators.is_empty());
    let propagate = compile_propagate(model, lowered, options, deadline)?;
    let schedule = Schedule::new(model, &propagate, makeup, is_hinted);
    let mut relay = Relay::new(model, propagate, options, schedule);
    let values = model.domains().iter().map(Domain::size).fold(0, u64::saturating_add);
    if is_latin && !has_filters && values <= MOST_VALUES_FOR_DLX {
        let plan = Dlx::new().compile(model, deadline).ok();
        relay.opener = plan.map(|plan| Opener { plan, nodes: DLX_NODES });
    }
    let is_large = model.domains().len() as u64 >= LOCAL.fewest_open;
    relay.walker = (is_latin && is_large).then(|| Walker::new(options.seed, LOCAL));
    deadline.check()?;
    Ok(Box::new(relay))
}
