//! Checks what a constraint adds for speed: its early check, its rewrite and its propagator, and
//! the explanations that are drawn from them.

use crate::brute_force::{enumerate, expect_all_of, within};
use crate::failure::{Fault, Part, catching, describe_domains, guarded};
use crate::random::Random;
use arcwise_core::lowering::{Lowered, Primitive, lower, lower_with_propagators};
use arcwise_core::{Deadline, Domain, Model, Propagator, Store, Var};

/// Past this many steps over auxiliary variables, only the strategies check a rewrite.
const LOWERED_STEPS: u64 = 200_000;
const SAMPLES: usize = 16;
const DIVES: usize = 4;

/// Calls of a propagator on one store, which lets it build on its own removals.
const PROPAGATION_PASSES: usize = 3;

pub(crate) fn check(
    model: &Model,
    solutions: &[Vec<i64>],
    random: &mut Random,
) -> Result<(), Fault> {
    guarded(Part::EarlyCheck, || {
        early_checks(model, solutions, random).map_err(|why| Fault::new(Part::EarlyCheck, why))
    })?;
    let in_lowering = |error| Fault::new(Part::Lowering, error);
    let lowered = guarded(Part::Lowering, || lower(model, Deadline::NEVER).map_err(in_lowering))?;
    lowered_solutions(&lowered, solutions)?;
    let lowered = guarded(Part::Propagator, || {
        lower_with_propagators(model, Deadline::NEVER).map_err(in_lowering)
    })?;
    if lowered.propagators.is_empty() {
        return Ok(());
    }
    let Some(extended) = lowered_solutions(&lowered, solutions)? else { return Ok(()) };
    for sample in 0..SAMPLES {
        let domains = match random.pick(&extended) {
            Some(kept) if sample > 0 => narrow_around(kept, &lowered.domains, random),
            _ => lowered.domains.clone(),
        };
        let left = within(&extended, &domains);
        for (constraint, propagator) in &lowered.propagators {
            propagation(propagator.as_ref(), &domains, &left).map_err(|why| {
                let scope = constraint.scope().iter().map(|v| (v.index(), &domains[v.index()]));
                let start = describe_domains(scope);
                Fault::new(Part::Propagator, format!("from {start}, {} {why}", constraint.name()))
            })?;
        }
    }
    Ok(())
}

/// Audits the reasons that clause learning finds for the constraints of `model`.
pub(crate) fn explanations(
    model: &Model,
    solutions: &[Vec<i64>],
    random: &mut Random,
) -> Result<(), Fault> {
    guarded(Part::Explanation, || {
        let audited = arcwise_learn::audit(model, solutions, DIVES, random.seed());
        audited.map_err(|flaw| Fault::new(Part::Explanation, flaw))
    })
}

/// Any part of a solution must be possible.
fn early_checks(model: &Model, solutions: &[Vec<i64>], random: &mut Random) -> Result<(), String> {
    for sample in 0..SAMPLES {
        let Some(solution) = random.pick(solutions) else { break };
        let is_hidden: Vec<_> = solution.iter().map(|_| random.one_in(2 + sample % 3)).collect();
        for constraint in model.constraints() {
            let scope = constraint.scope();
            let prefix = &scope[..random.below(scope.len() + 1)];
            let is_shown =
                |v: &Var| if sample % 2 == 0 { prefix.contains(v) } else { !is_hidden[v.index()] };
            let partial: Vec<_> =
                scope.iter().map(|var| is_shown(var).then_some(solution[var.index()])).collect();
            if !constraint.is_possible(&partial) {
                let name = constraint.name();
                return Err(format!(
                    "{name} rejects {partial:?}, part of the solution {solution:?}"
                ));
            }
        }
    }
    Ok(())
}

/// The solutions with their auxiliary values, once they are known to be the model's, one for one.
fn lowered_solutions(
    lowered: &Lowered,
    expected: &[Vec<i64>],
) -> Result<Option<Vec<Vec<i64>>>, Fault> {
    let primitives = lowered.primitives.iter().map(Primitive::as_constraint);
    let kept_whole = lowered.propagators.iter().map(|(constraint, _)| constraint.as_ref());
    let constraints: Vec<_> = primitives.chain(kept_whole).collect();
    let extended = enumerate(&lowered.domains, &constraints, LOWERED_STEPS);
    if let Some(extended) = &extended {
        let cut: Vec<_> =
            extended.iter().map(|all| all[..lowered.model_variables].to_vec()).collect();
        expect_all_of(&cut, expected).map_err(|why| Fault::new(Part::Lowering, why))?;
    }
    Ok(extended)
}

fn narrow_around(kept: &[i64], domains: &[Domain], random: &mut Random) -> Vec<Domain> {
    let most_extra = 1 + random.below(5);
    let narrow = |(domain, &value): (&Domain, &i64)| {
        let extra = random.below(most_extra);
        random.subset(domain, extra).iter().chain([value]).collect()
    };
    domains.iter().zip(kept).map(narrow).collect()
}

fn propagation(
    propagator: &dyn Propagator,
    domains: &[Domain],
    solutions: &[Vec<i64>],
) -> Result<(), String> {
    let Ok(mut store) = Store::new(domains) else { return Ok(()) };
    let failed =
        catching(|| (0..PROPAGATION_PASSES).any(|_| propagator.propagate(&mut store).is_err()))?;
    for solution in solutions {
        if failed {
            return Err(format!("reports a conflict, but {solution:?} is a solution"));
        }
        let mut values = solution.iter().enumerate();
        if let Some((var, value)) = values.find(|&(var, &v)| !store.contains(Var::new(var), v)) {
            return Err(format!("removes {value} from x{var}, but {solution:?} is a solution"));
        }
    }
    Ok(())
}
