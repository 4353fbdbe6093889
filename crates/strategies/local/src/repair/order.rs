//! A topological order of the definitions.

use super::network::Definition;
use crate::walk::in_time;
use arcwise_core::{Deadline, Status, Var};

/// Lists the defined variables, each after those in the scope of its rule. Of each cycle, the
/// weakest definition is dropped, and its variable is left to the search.
pub(super) fn without_cycles(
    scopes: &[Vec<Var>],
    mut waiting: Vec<Option<Definition>>,
    deadline: Deadline,
) -> Result<Vec<(Var, Definition)>, Status> {
    let mut ordered = Vec::new();
    // Depth-first search. By variable: how much of its scope is settled, and its place on the path.
    let (mut settled, mut depths) = (vec![0; waiting.len()], vec![None; waiting.len()]);
    let mut path: Vec<(usize, Definition)> = Vec::new();
    for root in 0..waiting.len() {
        while let Some(first) = waiting[root] {
            in_time(deadline)?;
            let Some(&(index, definition)) = path.last() else {
                depths[root] = Some(0);
                path.push((root, first));
                continue;
            };
            let Some(input) = scopes[definition.rule].get(settled[index]).map(|var| var.index())
            else {
                ordered.push((Var::new(index), definition));
                waiting[index] = None;
                path.pop();
                continue;
            };
            match (waiting[input].filter(|_| input != index), depths[input]) {
                (None, _) => settled[index] += 1,
                (Some(definition), None) => {
                    depths[input] = Some(path.len());
                    path.push((input, definition));
                }
                (Some(_), Some(start)) => {
                    let weakest = (start..path.len()).min_by_key(|&depth| path[depth].1.kind);
                    let weakest = weakest.unwrap_or(start);
                    waiting[path[weakest].0] = None;
                    path.drain(weakest..).for_each(|(index, _)| depths[index] = None);
                }
            }
        }
    }
    Ok(ordered)
}
