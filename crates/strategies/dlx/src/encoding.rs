//! States a lowered model as exact cover. Choice `n` is option `n`, and variable `n` is item `n`.

use crate::matrix::{Colour, Matrix, MatrixBuilder};
use arcwise_core::lowering::{ChoiceModel, Choices, Edge};
use arcwise_core::{CompileError, Constraint, Deadline, Mdd};

pub(crate) fn encode(model: &ChoiceModel, deadline: Deadline) -> Result<Matrix, CompileError> {
    let mut matrix = MatrixBuilder::new();
    matrix.add_options(model.choices.count());
    for group in &model.groups {
        let options = group.members.iter().copied();
        if group.is_required { matrix.add_primary(options) } else { matrix.add_secondary(options) }
    }
    let value_colours = vec![None; model.choices.count()];
    let mut encoder = DiagramEncoder { matrix, choices: &model.choices, value_colours };
    model.diagrams.iter().try_for_each(|diagram| encoder.add(diagram, deadline))?;
    encoder.matrix.finish(deadline)
}

/// An edge is an option with three colours: its value, which it shares with the variable's own
/// option, and its two nodes, which it shares with the neighbouring layers.
struct DiagramEncoder<'a> {
    matrix: MatrixBuilder,
    choices: &'a Choices,
    /// The colour of each choice that some diagram reads.
    value_colours: Vec<Option<Colour>>,
}

impl DiagramEncoder<'_> {
    fn add(&mut self, diagram: &Mdd, deadline: Deadline) -> Result<(), CompileError> {
        let mut above: Vec<(&Edge, u32)> = Vec::new();
        for (layer, &var) in diagram.layers().iter().zip(diagram.scope()) {
            deadline.check()?;
            let usable = layer.edges().iter().filter(|e| self.choices.find(var, e.value).is_some());
            let edges: Vec<_> = usable.map(|edge| (edge, self.matrix.add_options(1))).collect();
            let values: Vec<_> =
                self.choices.of(var).map(|choice| self.colour_of(choice)).collect();
            let first = self.choices.of(var).start;
            let place = |edge: &Edge| self.choices.find(var, edge.value).map_or(0, |c| c - first);
            paint_side(&mut self.matrix, &values, &edges, place);
            if layer.node_count() > 1 {
                let nodes: Vec<_> =
                    (0..layer.node_count()).map(|_| self.matrix.add_colour()).collect();
                paint_side(&mut self.matrix, &nodes, &above, |edge| edge.to);
                paint_side(&mut self.matrix, &nodes, &edges, |edge| edge.from);
            }
            above = edges;
        }
        Ok(())
    }

    fn colour_of(&mut self, choice: u32) -> Colour {
        *self.value_colours[choice as usize].get_or_insert_with(|| {
            let colour = self.matrix.add_colour();
            self.matrix.paint(colour, [choice]);
            colour
        })
    }
}

/// Gives each edge of a layer the one of `colours` that `place` picks.
fn paint_side(
    matrix: &mut MatrixBuilder,
    colours: &[Colour],
    edges: &[(&Edge, u32)],
    place: impl Fn(&Edge) -> u32,
) {
    let mut options = vec![Vec::new(); colours.len()];
    edges.iter().for_each(|&(edge, option)| options[place(edge) as usize].push(option));
    colours.iter().zip(options).for_each(|(&colour, options)| matrix.paint(colour, options));
}
