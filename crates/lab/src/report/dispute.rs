//! Comparing answers across solvers.

use super::note::Note;
use super::series::Series;
use super::text::{distinct, list, puzzles};
use crate::record::Answer;
use crate::results::Part;

const MOST_NAMED: usize = 5;

/// Notes each disagreement, and marks the solvers that are on the losing side of one.
pub(super) fn settle(series: &mut [Series], parts: &[&Part], notes: &mut Vec<Note>) {
    // An external's solution is checked like any other, but its count is only its word.
    let externals_show_solutions = parts[0].header.options.limit == 1;
    let mut queues: Vec<_> = series.iter().map(|each| each.answered().peekable()).collect();
    let mut is_disputed = vec![false; series.len()];
    let mut unconfirmed = vec![0; series.len()];
    let mut disagreements = 0;
    let (mut labelled, mut unlabelled) = (Vec::new(), Vec::new());
    let mut claims = Vec::new();
    while let Some(puzzle) = queues.iter_mut().filter_map(|queue| Some(queue.peek()?.puzzle)).min()
    {
        claims.clear();
        for (solver, queue) in queues.iter_mut().enumerate() {
            claims.extend(
                queue.next_if(|next| next.puzzle == puzzle).map(|own| (solver, own.answer)),
            );
        }
        let is_checked = |solver: usize| externals_show_solutions || !series[solver].is_external;
        if let [(solver, _)] = claims[..] {
            unconfirmed[solver] += usize::from(!is_checked(solver));
        } else if claims.iter().any(|claim| claim.1 != claims[0].1) {
            let checked = claims.iter().filter(|claim| is_checked(claim.0));
            let best = checked.map(|claim| claim.1).max_by_key(|&answer| proof(answer));
            claims.iter().for_each(|claim| is_disputed[claim.0] |= Some(claim.1) != best);
            disagreements += 1;
            let label = parts.iter().find_map(|part| part.labels.get(&puzzle));
            // A race saves labels for only so many puzzles, and those make the best examples.
            let examples = if label.is_some() { &mut labelled } else { &mut unlabelled };
            if examples.len() < MOST_NAMED {
                let label = label.map(|label| format!(" ({label})")).unwrap_or_default();
                let (number, said) = (puzzle + 1, describe(&claims, series));
                examples.push(format!("solvers disagree on puzzle {number}{label}: {said}"));
            }
        }
    }
    notes.extend(labelled.into_iter().chain(unlabelled).take(MOST_NAMED).map(Note::wrong));
    if disagreements > MOST_NAMED {
        notes.push(Note::wrong(format!("solvers disagree on {} in all", puzzles(disagreements))));
    }
    drop(queues);
    for (solver, series) in series.iter_mut().enumerate() {
        series.is_disputed = is_disputed[solver];
        if unconfirmed[solver] > 0 {
            let (name, count) = (&series.name, puzzles(unconfirmed[solver]));
            notes.push(Note::remark(format!(
                "no other solver confirms the counts of {name} on {count}"
            )));
        }
    }
}

/// Who found what, with those who agree together.
fn describe(claims: &[(usize, Answer)], series: &[Series]) -> String {
    let sides = distinct(claims.iter().map(|claim| claim.1)).into_iter().map(|answer| {
        let side = claims.iter().filter(|claim| claim.1 == answer);
        let names = side.clone().map(|claim| &series[claim.0].name);
        format!("{} found {answer}", list(names, side.count()))
    });
    sides.collect::<Vec<_>>().join("; ")
}

/// Checked solutions prove that there are at least so many, or that so good a value exists. So
/// of two checked answers that differ, the one that is lower by this measure is wrong.
fn proof(answer: Answer) -> i128 {
    match answer {
        Answer::Count(0) | Answer::Timeout | Answer::Declined | Answer::Wrong => i128::MIN,
        Answer::Count(count) => count.into(),
        Answer::Maximum(value) => value.into(),
        Answer::Minimum(value) => -i128::from(value),
    }
}
