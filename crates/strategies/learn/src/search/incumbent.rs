//! The best solution so far, in the terms that branching asks about it.

use crate::engine::Engine;
use crate::fact::{Lit, Term, View};
use crate::trail::Meaning;
use crate::variables::Variable;
use arcwise_core::Var;

#[derive(Clone)]
pub(super) struct Incumbent {
    pub cost: i64,
    /// By variable. It may stop short of the auxiliary ones.
    pub values: Vec<i64>,
    /// By Boolean variable, and by view, where they are known.
    truths: Vec<Option<bool>>,
    views: Vec<Option<i64>>,
}

impl Incumbent {
    /// Every variable is fixed.
    pub fn of_trail(engine: &Engine, cost: i64) -> Self {
        let trail = &engine.trail;
        Self {
            cost,
            values: (0..engine.variables.len())
                .map(|var| engine.reading().min(Var::new(var)))
                .collect(),
            truths: (0..trail.boolean_count())
                .map(|var| Some(trail.is_true(Lit::of(var, true))))
                .collect(),
            views: (0..trail.view_count() as u32).map(|view| Some(trail.min(View(view)))).collect(),
        }
    }

    /// `values` are those of the model's own variables.
    pub fn of_values(engine: &Engine, values: &[i64], cost: i64) -> Self {
        let mut truths = vec![None; engine.trail.boolean_count()];
        let mut views = vec![None; engine.trail.view_count()];
        let mut note =
            |lit: Lit, is_true: bool| truths[lit.var()] = Some(lit.is_positive() == is_true);
        for (variable, &value) in engine.variables.iter().zip(values) {
            match variable {
                Variable::Bounded(Term::Flag { lit, high, .. }) => note(*lit, value == *high),
                Variable::Bounded(Term::Integer(view)) => {
                    (views[view.index()], views[(!*view).index()]) = (Some(value), Some(!value));
                }
                Variable::Listed(all) => all.iter().for_each(|it| note(it.1, it.0 == value)),
            }
        }
        Self { cost, values: values.to_vec(), truths, views }
    }

    /// The value of the Boolean variable `var`, which has this `meaning`.
    pub fn truth(&self, var: usize, meaning: Meaning) -> Option<bool> {
        match meaning {
            Meaning::AtLeast(view, bound) => Some((*self.views.get(view.index())?)? >= bound),
            Meaning::Equals(view, value) => Some((*self.views.get(view.index())?)? == value),
            Meaning::Plain | Meaning::Retired => *self.truths.get(var)?,
        }
    }
}
