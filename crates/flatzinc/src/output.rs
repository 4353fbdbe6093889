//! The variables that a model shows, and how a solution is written.

use arcwise_core::Var;
use std::io::{self, Write};

/// One line of a solution.
#[derive(Clone)]
pub(crate) struct Output {
    /// The text before the values, and the text after them.
    frame: (String, &'static str),
    name: String,
    /// The first and the last index of each dimension, where they are written as a range.
    ranges: Vec<Option<(i64, i64)>>,
    is_boolean: bool,
    pub(crate) variables: Vec<Var>,
}

impl Output {
    /// With no `index_sets` it is a single variable.
    pub(crate) fn new(
        name: &str,
        index_sets: &[&str],
        is_boolean: bool,
        variables: Vec<Var>,
    ) -> Self {
        let frame = match index_sets.len() {
            0 => (format!("{name} = "), ";\n"),
            count => (format!("{name} = array{count}d({}, [", index_sets.join(", ")), "]);\n"),
        };
        let range = |set: &&str| {
            let (first, last) = set.split_once("..")?;
            first.parse().ok().zip(last.parse().ok())
        };
        let ranges = index_sets.iter().map(range).collect();
        Self { frame, name: name.to_owned(), ranges, is_boolean, variables }
    }

    /// Its name, and the length of each dimension. One that is no range flattens the array.
    pub(crate) fn name_and_shape(&self) -> (&str, Vec<usize>) {
        let length = |range: &Option<(i64, i64)>| {
            range.and_then(|(first, last)| {
                usize::try_from(last.checked_sub(first)?).ok()?.checked_add(1)
            })
        };
        let shape: Option<_> = self.ranges.iter().map(length).collect();
        (&self.name, shape.unwrap_or_else(|| vec![self.variables.len()]))
    }

    /// What the modeller calls `var`, such as `start[2,3]`, if this line shows it.
    pub(crate) fn name_of(&self, var: Var) -> Option<String> {
        let mut place = self.variables.iter().position(|&shown| shown == var)? as i128;
        let index = |range: &Option<(i64, i64)>| {
            let (first, last) = range.map(|(first, last)| (i128::from(first), i128::from(last)))?;
            let length = (last - first + 1).max(1);
            let index = first + place % length;
            place /= length;
            Some(index.to_string())
        };
        let indices: Option<Vec<_>> = self.ranges.iter().rev().map(index).collect();
        let Some(mut indices) = indices.filter(|indices| !indices.is_empty()) else {
            return Some(self.name.clone());
        };
        indices.reverse();
        Some(format!("{}[{}]", self.name, indices.join(",")))
    }

    pub(crate) fn write(&self, out: &mut impl Write, solution: &[i64]) -> io::Result<()> {
        out.write_all(self.frame.0.as_bytes())?;
        for (position, var) in self.variables.iter().enumerate() {
            let (separator, value) = (if position == 0 { "" } else { ", " }, solution[var.index()]);
            if self.is_boolean {
                write!(out, "{separator}{}", value == 1)?;
            } else {
                write!(out, "{separator}{value}")?;
            }
        }
        out.write_all(self.frame.1.as_bytes())
    }
}
