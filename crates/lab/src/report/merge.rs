//! Deciding which results belong together, and naming those that do not.

use super::note::Note;
use crate::mismatch::mismatch;
use crate::results::Part;
use crate::text::{distinct, list};
use std::collections::BTreeSet;

/// The parts that count: never none. The input and options that most parts share are the right
/// ones, and of two parts with the same solver on the same shard, a finished one wins.
pub(super) fn select<'a>(parts: &'a [Part], notes: &mut Vec<Note>) -> Vec<&'a Part> {
    let mut kinds: Vec<(&Part, usize)> = Vec::new();
    for part in parts {
        match kinds.iter_mut().find(|kind| mismatch(&kind.0.header, &part.header).is_none()) {
            Some(kind) => kind.1 += 1,
            None => kinds.push((part, 1)),
        }
    }
    let usual =
        &kinds.iter().rev().max_by_key(|kind| kind.1).map_or(&parts[0], |kind| kind.0).header;
    let mut candidates = Vec::from_iter(parts);
    candidates.sort_by_key(|part| (part.header.shard.index, !part.finished));
    let mut chosen: Vec<&Part> = Vec::new();
    for part in candidates {
        let (source, shard) = (&part.source, part.header.shard);
        let mut same_shard = chosen.iter().rev().take_while(|other| other.header.shard == shard);
        if let Some(reason) = mismatch(usual, &part.header) {
            notes.push(Note::incomplete(format!("{source} is left out: it {reason}")));
        } else if let Some(twin) = same_shard.find(|other| share_a_solver(other, part)) {
            let twin = &twin.source;
            notes.push(Note::incomplete(format!(
                "{source} is left out: shard {shard} is doubled, and is taken from {twin}"
            )));
        } else {
            if !part.finished {
                notes.push(Note::remark(format!(
                    "{source} was cut short: the figures are of what it had measured"
                )));
            }
            chosen.push(part);
        }
    }
    chosen
}

fn share_a_solver(left: &Part, right: &Part) -> bool {
    let has = |name: &String| right.header.solvers.iter().any(|solver| solver.name == *name);
    left.header.solvers.iter().any(|solver| has(&solver.name))
}

/// Names the shards that no part covers, and those that lack some solver.
pub(super) fn missing_shards(parts: &[&Part]) -> Vec<Note> {
    let count = parts[0].header.shard.count;
    let indices = |wanted: &dyn Fn(&Part) -> bool| -> BTreeSet<usize> {
        parts.iter().filter(|part| wanted(part)).map(|part| part.header.shard.index).collect()
    };
    let present = indices(&|_| true);
    let describe = |absent: &mut dyn Iterator<Item = usize>, number: usize| {
        let names = list(absent.map(|index| format!("{index}/{count}")), number);
        if number == 1 { format!("shard {names} is") } else { format!("shards {names} are") }
    };
    let mut notes = Vec::new();
    if present.len() < count {
        let mut absent = (1..=count).filter(|index| !present.contains(index));
        notes.push(format!("{} missing", describe(&mut absent, count - present.len())));
    }
    let solvers = parts.iter().flat_map(|part| &part.header.solvers);
    for name in distinct(solvers.map(|solver| &solver.name)) {
        let own = indices(&|part| part.header.solvers.iter().any(|solver| solver.name == *name));
        if own.len() < present.len() {
            let mut absent = present.difference(&own).copied();
            let shards = describe(&mut absent, present.len() - own.len());
            notes.push(format!("{shards} missing for {name}"));
        }
    }
    notes.into_iter().map(Note::incomplete).collect()
}
