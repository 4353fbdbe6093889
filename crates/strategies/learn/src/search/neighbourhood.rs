//! Large neighbourhood search: most variables keep their best values, and the rest are searched.

use super::Session;
use super::branching::Branching;
use super::episode::Ending;
use crate::fact::Fact;
use arcwise_core::{Status, Tracker, Var};
use rand::RngExt;
use rand::seq::SliceRandom;

const CONFLICTS: u64 = 100;

/// How the free variables are picked.
#[derive(Clone, Copy)]
enum Shape {
    Scattered,
    /// Neighbours in the model's order, which are often parts of one thing.
    Stretch,
    /// Those with similar values: a window of time, or the contents of a few bins.
    Band,
}

const SHAPES: [Shape; 3] = [Shape::Scattered, Shape::Stretch, Shape::Band];

pub(super) struct Neighbourhoods {
    /// By shape: the share of the variables that is freed.
    sizes: [f64; SHAPES.len()],
    tries: usize,
    /// Tries since the last success.
    fruitless: u64,
}

impl Default for Neighbourhoods {
    fn default() -> Self {
        Self { sizes: [0.2; SHAPES.len()], tries: 0, fruitless: 0 }
    }
}

impl Session<'_> {
    pub(super) fn search_neighbourhood(
        &mut self,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<(), Status> {
        let shape = self.neighbourhoods.tries % SHAPES.len();
        self.neighbourhoods.tries += 1;
        let assumptions = self.kept(SHAPES[shape], self.neighbourhoods.sizes[shape]);
        let conflicts = CONFLICTS + self.neighbourhoods.fruitless / 4;
        let ending = self.improve(Branching::Repair, assumptions, conflicts, tracker)?;
        let Neighbourhoods { sizes, fruitless, .. } = &mut self.neighbourhoods;
        *fruitless = if ending == Ending::Improved { 0 } else { *fruitless + 1 };
        sizes[shape] = match ending {
            Ending::Core(_) => (sizes[shape] * 1.1).min(0.95),
            Ending::OutOfConflicts => (sizes[shape] / 1.2).max(1e-3),
            _ => sizes[shape],
        };
        Ok(())
    }

    /// That the variables outside a random neighbourhood have their best values.
    fn kept(&mut self, shape: Shape, size: f64) -> Vec<Fact> {
        let Some(best) = self.incumbent.as_ref().map(|incumbent| &incumbent.values) else {
            return Vec::new();
        };
        let reading = self.engine.reading();
        let mut variables: Vec<Var> = self.plan.decisions.clone();
        variables.retain(|&var| {
            !reading.is_fixed(var) && Some(var) != self.objective.map(|it| it.var())
        });
        if !matches!(shape, Shape::Stretch) {
            variables.shuffle(&mut self.random);
        }
        if matches!(shape, Shape::Band) {
            variables.sort_by_key(|&var| best[var]);
        }
        let freed = (size * variables.len() as f64).ceil() as usize;
        // Two stretches, so that distant parts can trade.
        for part in [freed / 2, freed - freed / 2] {
            let start = self.random.random_range(0..=variables.len() - part);
            variables.drain(start..start + part);
        }
        variables.shuffle(&mut self.random);
        let mut kept = Vec::with_capacity(variables.len());
        for var in variables {
            match reading.equality(var, best[var]) {
                Some(lit) => kept.push(Fact::Lit(lit)),
                None => kept.extend([
                    reading.term(var).at_most(best[var]),
                    reading.term(var).at_least(best[var]),
                ]),
            }
        }
        self.engine.work += 4 * self.plan.decisions.len() as u64;
        kept
    }
}
