//! States decision diagrams as options, one for each edge.

use crate::matrix::{Colour, MatrixBuilder};
use arcwise_core::lowering::{Choices, Edge};
use arcwise_core::{CompileError, Constraint, Deadline, Mdd};

pub(super) fn add_diagrams(
    matrix: &mut MatrixBuilder,
    diagrams: &[Mdd],
    choices: &Choices,
    deadline: Deadline,
) -> Result<(), CompileError> {
    let mut encoder =
        DiagramEncoder { matrix, choices, value_colours: vec![None; choices.count()] };
    diagrams.iter().try_for_each(|diagram| encoder.add(diagram, deadline))
}

/// An edge is an option with three colours: its value, which it shares with the variable's own
/// option, and its two nodes, which it shares with the neighbouring layers.
struct DiagramEncoder<'a> {
    matrix: &'a mut MatrixBuilder,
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
            paint_side(self.matrix, &values, &edges, place);
            if layer.node_count() > 1 {
                let nodes: Vec<_> =
                    (0..layer.node_count()).map(|_| self.matrix.add_colour()).collect();
                paint_side(self.matrix, &nodes, &above, |edge| edge.to);
                paint_side(self.matrix, &nodes, &edges, |edge| edge.from);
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
