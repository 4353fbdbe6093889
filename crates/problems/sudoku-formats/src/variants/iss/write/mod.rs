//! Writes a puzzle as ISS text. A rule becomes its class if ISS has one that says just the same on
//! this grid, and else the plainer constraints that it comes to.

mod classes;
mod layout;
mod nfa;
mod outside;
mod plain;
mod text;

use super::about;
use crate::Record;
use crate::record::Board;
use crate::variants::arguments::Arguments;
use arcwise_sudoku::{Rule, Rules};
use layout::Layout;
use text::Item;

/// Appends a record, without a final newline. A solution takes the place of the givens.
pub(crate) fn write(out: &mut Vec<u8>, record: &Record<'_>) -> Result<(), String> {
    let text = match (record.verdict, record.solution_board().or(record.puzzle)) {
        (None, Some(board)) => puzzle(&board)? + &about::comments(record.about),
        (verdict, _) => verdict.unwrap_or_default().to_owned(),
    };
    out.extend_from_slice(text.as_bytes());
    Ok(())
}

fn puzzle(board: &Board<'_>) -> Result<String, String> {
    let rules = board.rules;
    let (layout, mut items) = Layout::of(rules)?;
    let mut writer = Writer { rules, layout, is_in_or: false, clued: Vec::new() };
    for rule in rules.added() {
        let located =
            |cause| format!("it cannot state the rule {} of this puzzle: {cause}", rule.name());
        items.extend(writer.rule(rule).map_err(located)?);
    }
    let names = rules.constraint_names();
    if !names.is_empty() {
        let model = rules.model();
        for (name, constraint) in names.iter().rev().zip(model.constraints().iter().rev()) {
            let located = |cause| format!("it cannot state the rule {name:?}: {cause}");
            items.extend(writer.constraint(constraint, model.domains()).map_err(located)?);
        }
    }
    for (index, cell) in rules.shape().cells().enumerate() {
        items.extend(board.clue(index).map(|values| writer.given(cell, values)));
    }
    Ok(text::joined(items))
}

struct Writer<'a> {
    rules: &'a Rules,
    layout: Layout,
    /// ISS takes no rule of the whole grid there.
    is_in_or: bool,
    /// The places that have a clue of some class, in this list of constraints. ISS keeps only one.
    clued: Vec<String>,
}

impl Writer<'_> {
    /// Constraints that together say what `rule` does.
    fn rule(&mut self, rule: &Rule) -> Result<Vec<Item>, String> {
        match rule.name() {
            "all" | "repeat" => {
                let parts = rule.parts().iter().map(|part| self.rule(part));
                Ok(parts.collect::<Result<Vec<_>, _>>()?.concat())
            }
            "any" => {
                let cases = rule.parts().iter().map(|part| self.case(part));
                Ok(vec![Item::any(cases.collect::<Result<Vec<_>, _>>()?)])
            }
            _ => self.class(rule).map_or_else(|| self.plain(rule), Ok),
        }
    }

    fn case(&self, rule: &Rule) -> Result<Vec<Item>, String> {
        Self { is_in_or: true, clued: Vec::new(), ..*self }.rule(rule)
    }

    /// Whether `place` had no clue so far.
    fn claim(&mut self, place: String) -> bool {
        let is_free = !self.clued.contains(&place);
        self.clued.push(place);
        is_free
    }
}
