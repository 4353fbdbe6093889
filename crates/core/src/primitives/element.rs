//! A variable picks one entry of an array.

use super::Primitive;
use crate::syntax::{describe_list, describe_offset};
use crate::{Constraint, NoRewrite, Rewriter, Var};

/// `array[index] == result`. An index outside the array does not satisfy it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// The index, the result, then the array.
    scope: Vec<Var>,
    first_index: i64,
}

impl Element {
    /// The entries are numbered from 0.
    pub fn new(array: impl IntoIterator<Item = Var>, index: Var, result: Var) -> Self {
        Self { scope: [index, result].into_iter().chain(array).collect(), first_index: 0 }
    }

    /// Numbers the entries from `first_index`.
    pub fn starting_at(self, first_index: i64) -> Self {
        Self { first_index, ..self }
    }

    /// The variable that picks.
    pub fn index(&self) -> Var {
        self.scope[0]
    }

    /// The variable that equals the picked entry.
    pub fn result(&self) -> Var {
        self.scope[1]
    }

    /// The entries.
    pub fn array(&self) -> &[Var] {
        &self.scope[2..]
    }

    /// The number of the first entry.
    pub fn first_index(&self) -> i64 {
        self.first_index
    }

    /// The place in [`array`](Self::array) that `index` picks.
    #[inline]
    pub fn position(&self, index: i64) -> Option<usize> {
        let position = usize::try_from(index.checked_sub(self.first_index)?).ok()?;
        (position < self.array().len()).then_some(position)
    }
}

impl Constraint for Element {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.position(values[0]).is_some_and(|position| values[2 + position] == values[1])
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        values[0].is_none_or(|index| {
            self.position(index).is_some_and(|position| {
                values[2 + position].zip(values[1]).is_none_or(|(entry, result)| entry == result)
            })
        })
    }

    fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
        let array = describe_list(self.array().iter().map(|&var| name(var)));
        let shift = describe_offset(-i128::from(self.first_index));
        format!("{} == {array}[{}{shift}]", name(self.result()), name(self.index()))
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        rewriter.push(Primitive::Element(self.clone()));
        Ok(())
    }
}
