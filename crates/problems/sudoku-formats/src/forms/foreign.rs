//! Files for other solvers, which are refused whole and by name.

use super::form::{Claim, Form, ReadText, Step, first_line};
use crate::ReadError;
use crate::found::Findings;
use crate::input::Buffer;

const MINIZINC: &str =
    "this is a MiniZinc model, not a puzzle: run it with `minizinc --solver arcwise FILE`";
const FLATZINC: &str = "this is FlatZinc, not a puzzle: run it with `arcwise flatzinc FILE` (or, if it is a MiniZinc model, `minizinc --solver arcwise FILE`)";
const DIMACS: &str = "this is a DIMACS file, not a puzzle: give it to a SAT solver";

/// So many lines that start with `c` are the comments of a DIMACS file, and no rows of letters.
const DIMACS_COMMENTS: usize = 4;

pub(super) fn open(head: &[u8], _: ReadText) -> Claim {
    match head.first() {
        Some(b'a'..=b'z') => match model(&first_line(head)) {
            Some(cause) => Claim::when(true, Foreign(cause)),
            None => dimacs(head),
        },
        _ => Claim::No,
    }
}

/// What a line is the first item of. The two languages share the items that FlatZinc has.
fn model(line: &str) -> Option<&'static str> {
    let line = line.trim_end();
    let (word, rest) = line.split_at(line.find([' ', ':', '[', '\t'])?);
    let rest = rest.trim_start();
    let declares = || rest.split_once(':').is_some_and(|(domain, _)| !domain.contains('='));
    let is_item = line.split('%').next().is_some_and(|code| code.trim_end().ends_with(';'));
    match word {
        "include" if rest.contains(".mzn\"") => Some(MINIZINC),
        "int" | "bool" | "float" | "par" if is_item && declares() => Some(MINIZINC),
        "set" if rest.starts_with("of ") && declares() => Some(MINIZINC),
        "enum" if is_item => Some(MINIZINC),
        "array" if rest.starts_with('[') && rest.contains(" of ") => Some(FLATZINC),
        "var" if is_item && declares() && !rest.contains('[') || line.contains(":: output_var") => {
            Some(FLATZINC)
        }
        "predicate" | "constraint" if !rest.starts_with('=') && (is_item || rest.contains('(')) => {
            Some(FLATZINC)
        }
        "solve" if is_item => Some(FLATZINC),
        _ => None,
    }
}

fn dimacs(head: &[u8]) -> Claim {
    let lines =
        head.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| *line != b"\n");
    for (index, line) in lines.enumerate() {
        let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        match (words.next(), words.next()) {
            (Some(b"p"), Some(b"cnf" | b"wcnf" | b"edge")) => {
                return Claim::when(true, Foreign(DIMACS));
            }
            _ if !line.ends_with(b"\n") && !line.ends_with(b"\r") => break,
            (Some(b"c"), _) if index + 1 == DIMACS_COMMENTS => {
                return Claim::when(true, Foreign(DIMACS));
            }
            (Some(b"c"), _) => {}
            _ => return Claim::No,
        }
    }
    Claim::Undecided
}

struct Foreign(&'static str);

impl Form for Foreign {
    fn step(&mut self, buffer: &mut Buffer, _: &mut Findings) -> Result<Step, ReadError> {
        Err(ReadError::refused(buffer.line(), self.0))
    }
}
