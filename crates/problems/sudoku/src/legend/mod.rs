//! Says in words what the marks of a picture mean. Each entry comes from the definition of its
//! kind of rule, so a new kind needs nothing here.

mod sample;
mod sentence;
#[cfg(test)]
mod tests;

use crate::drawing::{Legend, LegendEntry, Mark};
use crate::{Argument, Cell, Rule, Rules};
use sentence::Sentence;

/// An entry before the letters are given out.
struct Draft {
    text: String,
    sample: Vec<Mark>,
    starts: Vec<Cell>,
    /// Whether the reader must know where the rule starts.
    is_directed: bool,
}

impl Rules {
    /// The legend for a picture of the [`marks`](Self::marks).
    #[doc(hidden)]
    pub fn legend(&self) -> Legend {
        let custom = self.custom.iter().map(|custom| {
            let scope = custom.constraint.scope().iter();
            let cells: Vec<_> =
                scope.map(|&var| self.cell(var)).filter(|&it| self.shape.contains(it)).collect();
            Draft {
                text: format!("{}: a rule of the setter's own.", custom.name),
                sample: sample::of(&[Mark::custom_line(&cells)], &[]),
                starts: cells.first().copied().into_iter().collect(),
                is_directed: true,
            }
        });
        let mut drafts = Vec::from_iter(self.grid_draft());
        for draft in self.added.iter().map(|rule| self.draft(rule)).chain(custom) {
            match drafts.iter_mut().find(|earlier| earlier.text == draft.text) {
                Some(earlier) => earlier.starts.extend(draft.starts),
                None => drafts.push(draft),
            }
        }
        tagged(&drafts)
    }

    /// What the outline of an unusual grid does not tell.
    fn grid_draft(&self) -> Option<Draft> {
        let shape = Some(self.shape).filter(|shape| !shape.is_standard())?;
        let [least, most] = [1, shape.size() as i64].map(|held| shape.number(held));
        let lines = if shape.has_lines() { "do not" } else { "may" };
        let text =
            format!("The values are {least} to {most}. They {lines} repeat in a row or column.");
        Some(Draft { text, sample: Vec::new(), starts: Vec::new(), is_directed: false })
    }

    fn draft(&self, rule: &Rule) -> Draft {
        let marks = rule.marks(self);
        let Sentence { text, stand_ins, is_directed } = Sentence::of(rule, self, &marks);
        let starts = starts(rule).into_iter().filter(|&it| self.shape.contains(it)).collect();
        Draft { text, sample: sample::of(&marks, &stand_ins), starts, is_directed }
    }
}

/// The first cell of each set of `rule`, or else of its first list of cells.
fn starts(rule: &Rule) -> Vec<Cell> {
    let mut arguments = rule.kind().fields().iter().filter_map(|field| rule.argument(field.name()));
    let starts = arguments.find_map(|argument| match argument {
        Argument::Cells(cells) => Some(cells.first().copied().into_iter().collect()),
        Argument::Sets(sets) => Some(sets.iter().filter_map(|set| set.first().copied()).collect()),
        _ => None,
    });
    starts.unwrap_or_default()
}

fn tagged(drafts: &[Draft]) -> Legend {
    let (mut legend, mut letters) = (Legend::default(), (0..).map(letters));
    for draft in drafts {
        let is_shared = drafts.iter().filter(|other| other.sample == draft.sample).count() > 1;
        let is_drawn = !draft.sample.is_empty() && !draft.starts.is_empty();
        let tag = (is_drawn && (is_shared || draft.is_directed)).then(|| letters.next()).flatten();
        if let Some(tag) = &tag {
            legend.tags.extend(draft.starts.iter().map(|&cell| (cell, tag.clone())));
        }
        let (text, sample) = (draft.text.clone(), draft.sample.clone());
        legend.entries.push(LegendEntry { text, tag, sample });
    }
    legend.tags.sort();
    legend.tags.dedup();
    legend
}

/// `a` to `z`, then `aa`. They are in lower case, since capitals are values on large grids.
fn letters(number: usize) -> String {
    let last = char::from(b'a' + (number % 26) as u8);
    (number / 26).checked_sub(1).map(letters).unwrap_or_default() + last.encode_utf8(&mut [0; 4])
}
