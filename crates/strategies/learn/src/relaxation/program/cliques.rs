//! Merges the rows that each forbid a pair into far fewer and stronger at-most-one rows.

use super::builder::{Column, Program};
use arcwise_simplex::Row;
use rustc_hash::FxHashSet;

/// The most look-ups spent on growing cliques.
const BUDGET: usize = 3_000_000;

/// Twice a 0/1 column for "it is 1", and one more for "it is 0".
type Node = usize;

fn forbidden_pair(row: &Row, columns: &[Column]) -> Option<(Node, Node)> {
    let [a, b] = row.terms[..] else { return None };
    let node = |(column, coefficient): (usize, i64)| {
        (coefficient.abs() == 1 && columns[column].range == (0, 1))
            .then_some(2 * column + usize::from(coefficient < 0))
    };
    (row.low.is_none() && row.high == Some(a.1.max(0) + b.1.max(0) - 1))
        .then_some((node(a)?, node(b)?))
}

fn at_most_one(clique: &[Node]) -> Row {
    let terms = clique.iter().map(|&node| (node / 2, if node % 2 == 0 { 1 } else { -1 })).collect();
    Row {
        terms,
        low: None,
        high: Some(1 - clique.iter().filter(|&&node| node % 2 == 1).count() as i64),
    }
}

pub(super) fn merge(program: &mut Program) {
    let mut pairs = Vec::new();
    program
        .rows
        .retain(|row| forbidden_pair(row, &program.columns).map(|pair| pairs.push(pair)).is_none());
    let mut neighbours = vec![Vec::new(); 2 * program.columns.len()];
    for &(a, b) in &pairs {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }
    let owner = |node: Node| program.columns[node / 2].owner.filter(|_| node.is_multiple_of(2));
    let exclude = |a: Node, b: Node| {
        a / 2 != b / 2
            && (owner(a).is_some_and(|var| owner(b) == Some(var))
                || neighbours[a].binary_search(&b).is_ok())
    };
    let (mut covered, mut spent) = (FxHashSet::default(), 0);
    for (a, b) in pairs {
        if covered.contains(&(a, b)) {
            continue;
        }
        let mut clique = vec![a, b];
        if spent < BUDGET {
            for &node in neighbours[a].iter().chain(&neighbours[b]) {
                if clique.iter().inspect(|_| spent += 1).all(|&member| exclude(node, member)) {
                    clique.push(node);
                }
            }
        }
        clique.sort_unstable();
        for (place, &member) in clique.iter().enumerate() {
            covered.extend(clique[..place].iter().map(|&earlier| (earlier, member)));
            spent += place;
        }
        program.rows.push(at_most_one(&clique));
    }
}
