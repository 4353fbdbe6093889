//! Extends a solution of the model to all of the engine's literals and bounds.

use super::flaw::Flaw;
use crate::engine::{Engine, Halt};
use crate::fact::{Fact, Lit, View};
use crate::trail::Trail;
use arcwise_core::{Limits, Tracker, Var};
use std::ops::ControlFlow;

/// A solution is left out if its auxiliary variables take more decisions than this to find.
const MOST_DECISIONS: u32 = 200;

/// The trail at a solution.
pub(super) struct Witness<'a> {
    pub solution: &'a [i64],
    /// By literal, and by view.
    is_true: Vec<bool>,
    mins: Vec<i64>,
}

impl<'a> Witness<'a> {
    fn new(solution: &'a [i64], trail: &Trail) -> Self {
        let is_true = (0..2 * trail.boolean_count() as u32).map(|lit| trail.is_true(Lit(lit)));
        let mins = (0..trail.view_count() as u32).map(|view| trail.min(View(view)));
        Self { solution, is_true: is_true.collect(), mins: mins.collect() }
    }

    /// A rung may be newer than the witness, so it must be given as its bound.
    pub fn holds(&self, fact: Fact) -> bool {
        match fact {
            Fact::Lit(lit) => self.is_true[lit.index()],
            Fact::AtLeast(view, bound) => self.mins[view.index()] >= bound,
        }
    }
}

pub(super) fn with_tracker<T>(nodes: u64, run: impl FnOnce(&mut Tracker<'_, '_>) -> T) -> T {
    let mut sink = |_: &[i64]| ControlFlow::Continue(());
    run(&mut Tracker::new(&Limits::NONE.with_nodes(nodes), &mut sink))
}

/// Gives up if bounds creep.
pub(super) fn propagate(engine: &mut Engine) -> Result<(), Halt> {
    with_tracker(0, |tracker| engine.propagate(tracker))
}

/// Uses propagation alone, so that no witness rests on an explanation. `engine` is at its root.
pub(super) fn extend<'a>(
    engine: &mut Engine,
    solutions: &'a [Vec<i64>],
) -> Result<Vec<Witness<'a>>, Flaw> {
    let mut witnesses = Vec::new();
    for solution in solutions {
        match complete(engine, solution, &mut { MOST_DECISIONS }) {
            Ok(true) => witnesses.push(Witness::new(solution, &engine.trail)),
            Ok(false) => return Err(Flaw::LostSolution(solution.clone())),
            Err(GaveUp) => {}
        }
        engine.backtrack(0);
    }
    Ok(witnesses)
}

struct GaveUp;

/// Whether every variable can be fixed, the model's own to `solution`. If so, the trail shows how.
fn complete(engine: &mut Engine, solution: &[i64], decisions: &mut u32) -> Result<bool, GaveUp> {
    let mut given = solution.iter().enumerate().peekable();
    loop {
        match propagate(engine) {
            Ok(()) => {}
            Err(Halt::Conflict) => return Ok(false),
            Err(Halt::Limit(_)) => return Err(GaveUp),
        }
        let reading = engine.reading();
        let is_taken = |&(var, &value): &(usize, &i64)| {
            reading.min(Var::new(var)) == value && reading.is_fixed(Var::new(var))
        };
        while given.next_if(is_taken).is_some() {}
        let Some(&(var, &value)) = given.peek() else { break };
        if !reading.contains(Var::new(var), value) {
            return Ok(false);
        }
        let decision = reading.towards(Var::new(var), value);
        engine.trail.decide(decision);
    }
    let reading = engine.reading();
    let Some(var) = (0..engine.variables.len()).map(Var::new).find(|&it| !reading.is_fixed(it))
    else {
        return Ok(true);
    };
    let (min, max) = (reading.min(var), reading.max(var));
    let half = reading.bounded(var).map(|term| term.at_most(min.midpoint(max).min(max - 1)));
    let (decision, level) =
        (half.unwrap_or_else(|| reading.towards(var, min)), engine.trail.level());
    for branch in [decision, !decision] {
        *decisions = decisions.checked_sub(1).ok_or(GaveUp)?;
        engine.trail.decide(branch);
        if complete(engine, &[], decisions)? {
            return Ok(true);
        }
        engine.backtrack(level);
    }
    Ok(false)
}
