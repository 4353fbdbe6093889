//! Tours.

use super::global::{Arguments, Global, Numbering, constraint};
use crate::filters::Cycle;
use arcwise_core::{AllDifferent, Expr, NoRewrite, Rewriter, Var};

/// The successors of the nodes make one cycle through all of them.
///
/// No node is its own successor, so one node alone is no circuit.
#[derive(Clone)]
pub struct Circuit {
    arguments: Arguments,
    nodes: Numbering,
}

/// A node that is its own successor is skipped, and the others make one cycle, if there are any.
#[derive(Clone)]
pub struct Subcircuit {
    arguments: Arguments,
    nodes: Numbering,
}

macro_rules! tour {
    ($tour:ident, may_skip: $may_skip:literal) => {
        impl $tour {
            /// `successors` holds the node that follows each node. They are numbered from 0.
            pub fn new(successors: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
                Self { arguments: Arguments::new(successors), nodes: Numbering::default() }
            }

            /// Numbers the nodes from `first`.
            pub fn starting_at(self, first: i64) -> Self {
                Self { nodes: Numbering { first }, ..self }
            }
        }

        impl Global for $tour {
            fn admits(&self, values: &[Option<i64>]) -> bool {
                Cycle::admits(values, self.nodes.first, $may_skip)
            }

            fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
                self.nodes.confine(rewriter, variables, variables.len());
                rewriter.add(AllDifferent::new(variables.iter().copied()));
                rewriter.add(Cycle::new(variables.to_vec(), self.nodes.first, $may_skip));
                Ok(())
            }

            fn summary(&self, texts: &[String]) -> String {
                texts.join(", ") + &self.nodes.summary()
            }

            fn flaw(&self) -> Option<String> {
                self.nodes.flaw(self.arguments.len())
            }
        }
    };
}

tour!(Circuit, may_skip: false);
tour!(Subcircuit, may_skip: true);
constraint!(Circuit, Subcircuit);
