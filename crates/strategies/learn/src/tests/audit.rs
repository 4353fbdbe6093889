//! The audit catches each way for a propagator's reason to be wrong.

use crate::audit::dive;
use crate::engine::Trigger;
use crate::fact::{Fact, Term};
use crate::propagators::{Context, Propagator, Question, Scratch};
use crate::variables::Reading;
use crate::{Flaw, LearnPlan, Options};
use arcwise_core::{Conflict, Deadline, Model, SearchHint, ValueOrder, Var, VariableOrder};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// `x <= y`. Its reason for `y >= bound` is what `reason` makes of `x`, `y` and the bound.
struct AtMost {
    x: Term,
    y: Term,
    reason: fn(Term, Term, i64) -> Fact,
}

impl Propagator for AtMost {
    fn propagate(&self, context: &mut Context<'_>) -> Result<(), Conflict> {
        context.trail.enforce(self.y.at_least(context.trail.least(self.x)), context.later(0))
    }

    fn explain(&self, question: Question, _: Reading<'_>, _: &mut Scratch, out: &mut Vec<Fact>) {
        let Fact::AtLeast(_, bound) = question.fact else { panic!("only a bound is narrowed") };
        out.push((self.reason)(self.x, self.y, bound));
    }
}

fn check(reason: fn(Term, Term, i64) -> Fact, slack: i64) -> Result<(), Flaw> {
    let mut model = Model::new();
    let pair = model.variables(2, 0..=9);
    // Halving gives the variables bounds.
    model.add_hint(SearchHint::new(pair, VariableOrder::Listed, ValueOrder::LowerHalf));
    let mut engine = LearnPlan::new(&model, Options::PLAIN, Deadline::NEVER)?.engine.unwrap();
    let [x, y] = [0, 1].map(|var| engine.reading().term(Var::new(var)));
    engine.add_propagator(AtMost { x, y, reason }, 1, [x, !y].map(Trigger::rise_of));
    let pairs = (0..=9).flat_map(|x| (0..=9).map(move |y| vec![x, y]));
    let solutions: Vec<_> = pairs.filter(|pair| pair[0] <= pair[1] + slack).collect();
    dive::check(Some(engine), &solutions, 8, &mut Xoshiro256PlusPlus::seed_from_u64(0))
}

#[test]
fn it_passes_only_reasons_that_were_true_and_are_enough() {
    assert_eq!(check(|x, _, bound| x.at_least(bound), 0), Ok(()));
    assert!(matches!(check(|x, _, bound| x.at_least(bound), 1), Err(Flaw::LostSolution(_))));
    assert!(matches!(check(|x, _, bound| x.at_least(bound - 1), 0), Err(Flaw::Unsound { .. })));
    assert!(matches!(check(|_, y, bound| y.at_least(bound), 0), Err(Flaw::UnknownPremise { .. })));
}
