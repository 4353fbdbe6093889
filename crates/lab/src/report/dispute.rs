//! Comparing answers across solvers.

use super::claims::Claim;
use super::note::Note;
use super::series::Series;
use crate::names::Names;
use crate::results::Part;
use crate::text::{counted, distinct, list, puzzles};
use std::collections::BTreeSet;

const MOST_NAMED: usize = 5;

/// Notes each disagreement, and marks the solvers that are on the losing side of one.
pub(super) fn settle(series: &mut [Series], parts: &[&Part], names: &Names, notes: &mut Vec<Note>) {
    let options = parts[0].header.options;
    // An external's solution is checked like any other, but its count is only its word.
    let is_checked = |it: &Series| !it.is_minizinc && (options.limit == 1 || !it.is_external);
    let mut queues: Vec<_> = series.iter().map(|each| each.samples.iter().peekable()).collect();
    let mut disputed = vec![BTreeSet::new(); series.len()];
    let mut unconfirmed = vec![Vec::new(); series.len()];
    let mut disagreements = 0;
    let (mut labelled, mut unlabelled) = (Vec::new(), Vec::new());
    let mut claims = Vec::new();
    while let Some(puzzle) = queues.iter_mut().filter_map(|queue| Some(queue.peek()?.puzzle)).min()
    {
        claims.clear();
        for (solver, (queue, own)) in queues.iter_mut().zip(&*series).enumerate() {
            let sample = queue.next_if(|next| next.puzzle == puzzle);
            claims
                .extend(sample.and_then(|sample| Claim::new(solver, own, sample, is_checked(own))));
        }
        if claims.iter().any(|found| claims.iter().any(|proof| found.refutes(proof))) {
            for claim in claims.iter().filter(|claim| claim.loses(&claims, options.suite)) {
                disputed[claim.solver].insert(puzzle);
            }
            disagreements += 1;
            let label = parts.iter().find_map(|part| part.labels.get(&puzzle).cloned());
            let label = label.or_else(|| names.get(puzzle));
            // A file without names labels only some puzzles, and those make the best examples.
            let examples = if label.is_some() { &mut labelled } else { &mut unlabelled };
            if examples.len() < MOST_NAMED {
                let place = match label {
                    Some(label) if options.suite => label,
                    Some(label) => format!("puzzle {} ({label})", puzzle + 1),
                    None => format!("puzzle {}", puzzle + 1),
                };
                examples
                    .push(format!("solvers disagree on {place}: {}", describe(&claims, series)));
            }
        } else {
            let mut finished = claims.iter().filter(|claim| claim.answer.is_given());
            if let (Some(only), None) = (finished.next(), finished.next()) {
                unconfirmed[only.solver].extend((!only.is_checked).then_some(puzzle));
            }
        }
    }
    notes.extend(labelled.into_iter().chain(unlabelled).take(MOST_NAMED).map(Note::wrong));
    if disagreements > MOST_NAMED {
        let all = counted(disagreements, if options.suite { "instance" } else { "puzzle" });
        notes.push(Note::wrong(format!("solvers disagree on {all} in all")));
    }
    drop(queues);
    for ((series, disputed), alone) in series.iter_mut().zip(disputed).zip(unconfirmed) {
        series.disputed = disputed;
        let what = match series.is_minizinc {
            true => {
                let names = alone.iter().filter_map(|&puzzle| names.get(puzzle));
                format!("answers of {} on {}", series.name, list(names, alone.len()))
            }
            false => format!("counts of {} on {}", series.name, puzzles(alone.len())),
        };
        notes.extend(
            (!alone.is_empty())
                .then(|| Note::remark(format!("no other solver confirms the {what}"))),
        );
    }
}

/// Who found what, with those who agree together.
fn describe(claims: &[Claim], series: &[Series]) -> String {
    let sides = distinct(claims.iter().map(Claim::finding)).into_iter().map(|finding| {
        let side = claims.iter().filter(|claim| claim.finding() == finding);
        let names = side.clone().map(|claim| &series[claim.solver].name);
        format!("{} found {finding}", list(names, side.count()))
    });
    sides.collect::<Vec<_>>().join("; ")
}
