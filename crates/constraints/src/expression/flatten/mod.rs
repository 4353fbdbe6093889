//! States a tape as primitives and filters.
//!
//! Every auxiliary variable is a function of the scope, as a rewrite must have it. So a comparison
//! below the top is reified in both directions, and an undefined step takes a stand-in value.

mod functions;
mod steps;

use super::bounds::Bounds;
use super::sums::opposite;
use super::tape::{Step, Tape};
use arcwise_core::syntax::{Comparison, Operator};
use arcwise_core::{Clause, Linear, Literal, NoRewrite, Rewriter, Var};
use rustc_hash::FxHashSet;
use steps::Steps;

/// A variable for each expression of `tape`, all of which must then be defined.
pub(crate) fn variables_for(tape: &Tape, rewriter: &mut Rewriter) -> Result<Vec<Var>, NoRewrite> {
    let mut steps = Steps::new(bounds(tape, rewriter)?, rewriter);
    steps.flatten(tape.roots.iter().copied())?;
    let variable = |&root: &usize| {
        steps.require_defined(root);
        steps.variable(root)
    };
    tape.roots.iter().map(variable).collect()
}

/// States that the one condition of `tape` holds.
pub(super) fn require(tape: &Tape, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
    let mut steps = Steps::new(bounds(tape, rewriter)?, rewriter);
    let clauses = clauses(tape);
    let mut needed = Vec::new();
    for clause in &clauses {
        let (comparison, others) = split(tape, clause);
        needed.extend(others.iter().map(|other| other.step));
        if let Some((comparison, sides)) = comparison.and_then(|it| it.comparison(tape)) {
            needed.extend(sides);
            if comparison == Comparison::Equal && others.is_empty() && clause[0].holds {
                steps.share_result(sides);
            }
        }
    }
    steps.flatten(needed)?;
    clauses.iter().try_for_each(|clause| post(&mut steps, tape, clause))
}

fn bounds<'a>(tape: &'a Tape, rewriter: &Rewriter) -> Result<Bounds<'a>, NoRewrite> {
    Bounds::new(tape, |var| Some(rewriter.domain(var))).map_err(|_| NoRewrite)
}

/// A condition, or its negation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Signed {
    step: usize,
    holds: bool,
}

impl Signed {
    /// The same, with the `not`s at its top folded into the sign.
    fn new(tape: &Tape, mut step: usize, mut holds: bool) -> Self {
        while let Step::Call(Operator::Not, operand) = &tape.steps[step] {
            (step, holds) = (operand[0], !holds);
        }
        Self { step, holds }
    }

    /// What it says of two sides that are both defined, if it is a comparison.
    fn comparison(self, tape: &Tape) -> Option<(Comparison, &[usize])> {
        let Step::Call(Operator::Compare(comparison), sides) = &tape.steps[self.step] else {
            return None;
        };
        Some((if self.holds { *comparison } else { opposite(*comparison) }, sides))
    }
}

/// The condition as a conjunction of disjunctions, as far as its top has that form.
fn clauses(tape: &Tape) -> Vec<Vec<Signed>> {
    let (mut clauses, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending = vec![Signed::new(tape, tape.roots[0], true)];
    while let Some(part) = pending.pop() {
        match &tape.steps[part.step] {
            _ if !seen.insert(part) => {}
            Step::Call(operator @ (Operator::And | Operator::Or), operands) => {
                let operands = operands.iter().map(|&step| Signed::new(tape, step, part.holds));
                if (*operator == Operator::And) == part.holds {
                    pending.extend(operands.rev());
                } else {
                    clauses.push(operands.collect());
                }
            }
            _ => clauses.push(vec![part]),
        }
    }
    clauses
}

/// The comparison of a short clause that needs no literal of its own, and the other parts.
fn split<'a>(tape: &Tape, clause: &'a [Signed]) -> (Option<Signed>, &'a [Signed]) {
    match clause.split_last() {
        Some((&last, others @ ([] | [_]))) if last.comparison(tape).is_some() => {
            (Some(last), others)
        }
        _ => (None, clause),
    }
}

fn post(steps: &mut Steps<'_>, tape: &Tape, clause: &[Signed]) -> Result<(), NoRewrite> {
    let (last, others) = split(tape, clause);
    let literal =
        |part: &Signed| steps.truth(part.step).map(|it| if part.holds { it } else { !it });
    let mut excuses: Vec<Literal> = others.iter().map(literal).collect::<Result<_, _>>()?;
    let Some((last, (comparison, sides))) = last.and_then(|it| Some((it, it.comparison(tape)?)))
    else {
        steps.rewriter.add(Clause::new(excuses));
        return Ok(());
    };
    // An undefined side makes the comparison false, and so its negation true.
    if let Some(is_defined) = steps.all_defined(sides) {
        match last.holds {
            true => steps.rewriter.add(Clause::new(excuses.iter().copied().chain([is_defined]))),
            false => excuses.push(!is_defined),
        }
    }
    let inequation = steps.bounds.inequation(comparison, sides)?;
    let (terms, constant) = steps.sides(&inequation.terms, inequation.constant)?;
    let linear = Linear::new(terms, inequation.relation, constant);
    let linear = if excuses.is_empty() { linear } else { linear.only_if(!steps.any(&excuses)) };
    steps.rewriter.add(linear);
    Ok(())
}
