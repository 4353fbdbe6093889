//! The oracle: tries every assignment, and asks nothing but `is_satisfied`.

use arcwise_core::{Constraint, Domain, Model};

/// Every solution of a small model, ascending.
pub(crate) fn solutions(model: &Model) -> Vec<Vec<i64>> {
    let constraints: Vec<_> = model.constraints().iter().map(AsRef::as_ref).collect();
    enumerate(model.domains(), &constraints, u64::MAX).unwrap_or_default()
}

/// Every assignment that satisfies `constraints`, ascending, or `None` if that takes more than
/// `budget` steps. A constraint is asked as soon as its whole scope has values.
pub(crate) fn enumerate(
    domains: &[Domain],
    constraints: &[&dyn Constraint],
    mut budget: u64,
) -> Option<Vec<Vec<i64>>> {
    let mut found = Vec::new();
    let Some(mut values) = domains.iter().map(Domain::min).collect::<Option<Vec<_>>>() else {
        return Some(found);
    };
    let open: Vec<_> = (0..domains.len()).filter(|&var| domains[var].size() > 1).collect();
    let mut due = vec![Vec::new(); open.len() + 1];
    for &constraint in constraints {
        let places = constraint.scope().iter().filter_map(|v| open.binary_search(&v.index()).ok());
        due[places.max().map_or(0, |last| last + 1)].push(constraint);
    }
    let mut arguments = Vec::new();
    let mut assigned = 0;
    loop {
        budget = budget.checked_sub(1)?;
        let holds = due[assigned].iter().all(|constraint| {
            arguments.clear();
            arguments.extend(constraint.scope().iter().map(|var| values[var.index()]));
            constraint.is_satisfied(&arguments)
        });
        if holds && let Some(&var) = open.get(assigned) {
            values[var] = domains[var].min()?;
            assigned += 1;
            continue;
        }
        if holds {
            found.push(values.clone());
        }
        loop {
            let Some(&var) = open[..assigned].last() else { return Some(found) };
            if let Some(next) = values[var].checked_add(1).and_then(|v| domains[var].at_least(v)) {
                values[var] = next;
                break;
            }
            assigned -= 1;
        }
    }
}

/// The solutions whose values lie in `domains`.
pub(crate) fn within(solutions: &[Vec<i64>], domains: &[Domain]) -> Vec<Vec<i64>> {
    let fits = |solution: &&Vec<i64>| solution.iter().zip(domains).all(|(&v, d)| d.contains(v));
    solutions.iter().filter(fits).cloned().collect()
}

/// Fails unless `found` holds only members of `expected`, which is ascending, and none twice.
pub(crate) fn expect_some_of(found: &[Vec<i64>], expected: &[Vec<i64>]) -> Result<(), String> {
    let mut seen = vec![false; expected.len()];
    found.iter().try_for_each(|values| match expected.binary_search(values) {
        Err(_) => Err(format!("it gives {values:?}, which is not a solution")),
        Ok(index) if std::mem::replace(&mut seen[index], true) => {
            Err(format!("it gives the solution {values:?} more than once"))
        }
        Ok(_) => Ok(()),
    })
}

/// Fails unless `found` is `expected` in some order.
pub(crate) fn expect_all_of(found: &[Vec<i64>], expected: &[Vec<i64>]) -> Result<(), String> {
    expect_some_of(found, expected)?;
    if found.len() == expected.len() {
        return Ok(());
    }
    let lost = expected.iter().find(|values| !found.contains(values));
    lost.map_or(Ok(()), |values| Err(format!("it loses the solution {values:?}")))
}
