//! A decision diagram as clauses, on which unit propagation removes every unsupported value.
//!
//! A literal for each node, and one for each *arc* (all the edges between two nodes), say that the
//! solution's path goes through it.

use crate::circuit::made;
use arcwise_core::lowering::{Choices, Layer};
use arcwise_core::{CompileError, Constraint, Deadline, Mdd, Var};
use varisat::{CnfFormula, ExtendFormula, Lit};

pub(crate) fn encode_diagram(
    diagram: &Mdd,
    choices: &Choices,
    clauses: &mut CnfFormula,
    deadline: Deadline,
) -> Result<(), CompileError> {
    let always = clauses.new_lit();
    clauses.add_clause(&[always]);
    let mut above = vec![always];
    for (depth, (layer, &var)) in diagram.layers().iter().zip(diagram.scope()).enumerate() {
        let below = match diagram.layers().get(depth + 1).map_or(1, Layer::node_count) {
            1 => vec![always],
            count => clauses.new_lit_iter(count).collect(),
        };
        encode_layer(layer, var, [&above, &below], choices, clauses, deadline)?;
        above = below;
    }
    Ok(())
}

fn encode_layer(
    layer: &Layer,
    var: Var,
    nodes: [&[Lit]; 2],
    choices: &Choices,
    clauses: &mut CnfFormula,
    deadline: Deadline,
) -> Result<(), CompileError> {
    let mut edges: Vec<_> = (layer.edges().iter())
        .filter_map(|edge| Some(([edge.from, edge.to], choices.find(var, edge.value)?)))
        .collect();
    edges.sort_unstable();
    let arcs = edges.chunk_by(|a, b| a.0 == b.0);
    let mut degrees = nodes.map(|side| vec![0_u32; side.len()]);
    for arc in arcs.clone() {
        (0..2).for_each(|side| degrees[side][arc[0].0[side] as usize] += 1);
    }

    let first_choice = choices.of(var).start;
    let mut arcs_of_node = nodes.map(|side| vec![Vec::new(); side.len()]);
    let mut arcs_of_value = vec![Vec::new(); choices.of(var).len()];
    for arc in arcs {
        deadline.check()?;
        let ends = arc[0].0.map(|node| node as usize);
        // The only arc on one side of a node is the same statement as the node.
        let twin = (0..2).find(|&side| degrees[side][ends[side]] == 1);
        let taken = twin.map_or_else(|| clauses.new_lit(), |side| nodes[side][ends[side]]);
        for side in 0..2 {
            imply_any(taken, &[nodes[side][ends[side]]], clauses);
            arcs_of_node[side][ends[side]].push(taken);
        }
        imply_any(taken, &arc.iter().map(|edge| made(edge.1)).collect::<Vec<_>>(), clauses);
        arc.iter().for_each(|edge| arcs_of_value[(edge.1 - first_choice) as usize].push(taken));
    }

    let premises = nodes.into_iter().flatten().copied().chain(choices.of(var).map(made));
    let supports = arcs_of_node.iter().flatten().chain(&arcs_of_value);
    premises.zip(supports).for_each(|(premise, arcs)| imply_any(premise, arcs, clauses));
    Ok(())
}

fn imply_any(premise: Lit, conclusions: &[Lit], clauses: &mut CnfFormula) {
    if !conclusions.contains(&premise) {
        clauses.add_clause(&[&[!premise], conclusions].concat());
    }
}
