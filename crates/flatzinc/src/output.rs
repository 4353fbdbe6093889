//! The variables that a model shows, and how a solution is written.

use arcwise_core::Var;
use std::io::{self, Write};

/// One line of a solution.
pub(crate) struct Output {
    /// The text before the values, and the text after them.
    frame: (String, &'static str),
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
        Self { frame, is_boolean, variables }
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
