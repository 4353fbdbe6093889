//! Two permutations that undo each other.

use super::global::{Arguments, Global, Numbering, constraint};
use crate::rewriting::in_time;
use arcwise_core::syntax::describe_list;
use arcwise_core::{AllDifferent, Clause, Element, Expr, Literal, NoRewrite, Rewriter, Var};

/// Two clauses for each pair of places filter more than elements do, but their number is quadratic.
const LONGEST_WITH_CLAUSES: usize = 100;

/// `left[i] == j` exactly when `right[j] == i`, and each entry is a place in the other array.
///
/// Arrays of different lengths never satisfy it.
#[derive(Clone)]
pub struct Inverse {
    arguments: Arguments,
    left_length: usize,
    /// Of the places of the left array, and of the right.
    places: [Numbering; 2],
}

impl Inverse {
    /// The places of both arrays are numbered from 0.
    pub fn new(
        left: impl IntoIterator<Item = impl Into<Expr>>,
        right: impl IntoIterator<Item = impl Into<Expr>>,
    ) -> Self {
        let (arguments, left_length) = Arguments::joined(left, right);
        Self { arguments, left_length, places: Default::default() }
    }

    /// Numbers the places of each array from its own first number.
    pub fn starting_at(self, left_first: i64, right_first: i64) -> Self {
        Self { places: [left_first, right_first].map(|first| Numbering { first }), ..self }
    }

    /// Each array with its numbering, against the other.
    fn directions<'a, T>(&self, arguments: &'a [T]) -> [[(&'a [T], Numbering); 2]; 2] {
        let (left, right) = arguments.split_at(self.left_length);
        let (left, right) = ((left, self.places[0]), (right, self.places[1]));
        [[left, right], [right, left]]
    }
}

impl Global for Inverse {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        self.directions(values).into_iter().all(|[(from, sources), (to, targets)]| {
            let returns = |(source, target): (usize, &Option<i64>)| {
                target.is_none_or(|target| {
                    let back = targets.place(target, to.len()).map(|place| to[place]);
                    back.is_some_and(|back| back.is_none_or(|back| back == sources.number(source)))
                })
            };
            from.iter().enumerate().all(returns)
        })
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        if variables.len() != 2 * self.left_length {
            rewriter.add(Clause::new([]));
            return Ok(());
        }
        for [(from, sources), (to, targets)] in self.directions(variables) {
            targets.confine(rewriter, from, to.len());
            if from.len() > LONGEST_WITH_CLAUSES {
                rewriter.add(AllDifferent::new(from.iter().copied()));
            }
            for (source, &image) in from.iter().enumerate() {
                let source = sources.number(source);
                if from.len() > LONGEST_WITH_CLAUSES {
                    let back = Element::new(to.iter().copied(), image, rewriter.variable([source]));
                    rewriter.add(back.starting_at(targets.first));
                } else {
                    for (target, &back) in to.iter().enumerate() {
                        let goes = Literal::equals(image, targets.number(target));
                        rewriter.add(Clause::new([!goes, Literal::equals(back, source)]));
                    }
                }
                in_time(rewriter)?;
            }
        }
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        let side =
            |(texts, places): (&[String], Numbering)| describe_list(texts) + &places.summary();
        self.directions(texts)[0].map(side).join(", ")
    }

    fn flaw(&self) -> Option<String> {
        self.places.iter().find_map(|places| places.flaw(self.arguments.len()))
    }
}

constraint!(Inverse);
