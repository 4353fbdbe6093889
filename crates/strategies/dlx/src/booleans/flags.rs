//! Finds the variables that only say whether a colour is used.
//!
//! Such a variable `y` has a clause `y == 0 or a or b ...`, and each of `a`, `b` ... implies it,
//! by a clause of its own or by a veto.

use super::{Bit, Booleans, Cardinality, Flag};
use arcwise_core::{CompileError, Deadline, Var};
use rustc_hash::FxHashMap;

struct Candidate {
    /// The place of its clause.
    clause: usize,
    /// The bits that imply it.
    sources: Vec<Bit>,
}

/// The variable of the one bit of `sum` that says "is 0".
fn lone_zero(sum: &Cardinality) -> Option<Var> {
    let mut zeros = sum.bits.iter().filter(|bit| !bit.is_one());
    zeros.next().filter(|_| zeros.next().is_none()).map(|bit| bit.var())
}

fn ones(sum: &Cardinality) -> impl Iterator<Item = Bit> {
    sum.bits.iter().copied().filter(|bit| bit.is_one())
}

/// The variable that `sum` defines in part, as its clause or as an implication.
fn subject(sum: &Cardinality) -> Option<Var> {
    let is_pair = sum.is_at_most_one() && sum.bits.len() == 2;
    (is_pair || sum.is_clause()).then(|| lone_zero(sum))?
}

/// Moves each such variable, with the constraints that define it, to `found.flags`.
pub(super) fn extract(found: &mut Booleans, deadline: Deadline) -> Result<(), CompileError> {
    let clauses = found.cardinalities.iter().enumerate().filter(|each| each.1.is_clause());
    let candidate = |(clause, sum)| Some((subject(sum)?, Candidate { clause, sources: vec![] }));
    let mut candidates: FxHashMap<Var, Candidate> = clauses.filter_map(candidate).collect();
    if candidates.is_empty() {
        return Ok(());
    }
    let is_read = survey(found, &mut candidates, deadline)?;
    let mut is_flag = vec![false; is_read.len()];
    for (var, Candidate { clause, mut sources }) in candidates {
        deadline.check()?;
        sources.sort_unstable();
        sources.dedup();
        if !is_read[var.index()] && ones(&found.cardinalities[clause]).eq(sources.iter().copied()) {
            is_flag[var.index()] = true;
            found.flags.push(Flag { var, bits: sources });
        }
    }
    found.flags.sort_unstable_by_key(|flag| flag.var);
    found.cardinalities.retain(|sum| !subject(sum).is_some_and(|var| is_flag[var.index()]));
    found.vetoes.retain(|veto| !is_flag[veto.condition.var().index()]);
    Ok(())
}

/// Collects the sources. Gives whether each variable is read by anything but its own definition
/// and at-most-one sums.
fn survey(
    found: &Booleans,
    candidates: &mut FxHashMap<Var, Candidate>,
    deadline: Deadline,
) -> Result<Vec<bool>, CompileError> {
    let mut is_read = found.needs_zero.clone();
    let mut read = |bit: Bit| is_read[bit.var().index()] = true;
    for (place, sum) in found.cardinalities.iter().enumerate() {
        deadline.check()?;
        match subject(sum).and_then(|var| candidates.get_mut(&var)) {
            Some(candidate) if candidate.clause == place => ones(sum).for_each(&mut read),
            Some(candidate) if sum.is_at_most_one() => candidate.sources.extend(ones(sum)),
            _ => {
                let is_colour = |bit: &Bit| sum.is_at_most_one() && bit.is_one();
                sum.bits.iter().copied().filter(|bit| !is_colour(bit)).for_each(&mut read);
            }
        }
    }
    for veto in &found.vetoes {
        veto.bits.iter().copied().for_each(&mut read);
        match candidates.get_mut(&veto.condition.var()) {
            Some(candidate) if !veto.condition.is_one() => candidate.sources.extend(&veto.bits),
            _ => read(veto.condition),
        }
    }
    found.implications.iter().for_each(|each| read(each.condition));
    Ok(is_read)
}
