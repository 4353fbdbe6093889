//! A rule in words: the description of its kind, with whatever arguments its marks do not show.

use crate::drawing::Mark;
use crate::rules::layout::JIGSAW;
use crate::{Argument, Cell, Rule, Rules};
use std::collections::BTreeSet;

/// What the numbers in a rule's marks are called, in the order of their fields.
const STAND_INS: [&str; 3] = ["N", "M", "K"];

/// More than these are only counted.
const MOST_TRANSITIONS: usize = 24;

pub(super) struct Sentence {
    pub text: String,
    /// Each number in the labels of the marks, with what the text calls it.
    pub stand_ins: Vec<(String, &'static str)>,
    /// Whether an argument may treat the cells by their order, as an expression does.
    pub is_directed: bool,
}

impl Sentence {
    pub(super) fn of(rule: &Rule, rules: &Rules, marks: &[Mark]) -> Self {
        let kind = rule.kind();
        let name = capitalised(&kind.name().replace('-', " "));
        if kind.name() == JIGSAW {
            let text = format!("{name}: The outlined regions replace the boxes.");
            return Self { text, stand_ins: Vec::new(), is_directed: false };
        }
        let mut shown: Vec<&str> = marks.iter().filter_map(Mark::label).flat_map(numbers).collect();
        let mut description = kind.description().to_owned();
        let (mut stand_ins, mut details, mut places) = (Vec::new(), Vec::new(), Vec::new());
        let (mut is_directed, mut has_sets) = (false, false);
        for field in kind.fields() {
            let key = field.name();
            let default = field.default_on(rules.shape()).map(Argument::Number);
            match rule.argument(key).or(default.as_ref()) {
                None => description = description.replace(&format!(", plus any `{key}`,"), ""),
                Some(Argument::Rules(parts)) => {
                    details.extend(parts.iter().map(|part| Self::of(part, rules, &[]).text));
                    is_directed = true;
                }
                Some(Argument::Transitions(all)) => {
                    let words = all.iter().map(|[from, value, to]| format!("{from}-{value}-{to}"));
                    details.push(match all.len() {
                        ..=MOST_TRANSITIONS => {
                            format!("{key}: {}", Vec::from_iter(words).join(" "))
                        }
                        count => format!("{count} {key}"),
                    });
                }
                Some(Argument::Cells(cells)) => places.push(format!("{key}: {}", listed(cells))),
                Some(Argument::Sets(sets)) => {
                    let sets: Vec<_> = sets.iter().map(|set| listed(set)).collect();
                    places.push(format!("{key}: {}", sets.join(" | ")));
                    has_sets = true;
                }
                Some(Argument::Number(number)) => {
                    let mut word = number.to_string();
                    if let Some(&stand_in) = STAND_INS.get(stand_ins.len())
                        && take(&mut shown, &word)
                    {
                        stand_ins.push((std::mem::replace(&mut word, stand_in.into()), stand_in));
                    }
                    if !substitute(&mut description, key, &word) {
                        details.push(format!("{key}: {word}"));
                    }
                }
                Some(Argument::Numbers(list)) => {
                    let words: Vec<_> = list.iter().map(i64::to_string).collect();
                    let mut rest = shown.clone();
                    if words.iter().all(|word| take(&mut rest, word)) {
                        substitute(&mut description, key, "the numbers shown");
                    } else {
                        details.push(format!("{key}: {}", words.join(" ")));
                        is_directed = true;
                    }
                }
                Some(Argument::Text(text)) => {
                    let words: Vec<_> = text.split_whitespace().collect();
                    details.push(format!("{key}: {}", words.join(" ")));
                    is_directed = true;
                }
            }
        }
        let shows_order =
            marks.iter().any(|it| matches!(it, Mark::Line { .. } | Mark::Clue { .. }));
        let drawn: BTreeSet<Cell> = marks.iter().flat_map(Mark::cells).collect();
        let hides_cells = rule.named_cells().iter().any(|cell| !drawn.contains(cell));
        if marks.is_empty() || hides_cells || has_sets || is_directed && !shows_order {
            details.extend(places);
        }
        let mut text = format!("{name}: {}", description.replace('`', ""));
        if !details.is_empty() {
            text += &format!(" [{}]", details.join("; "));
        }
        Self { text, stand_ins, is_directed }
    }
}

/// The whole numbers in `label`, with their signs.
pub(super) fn numbers(label: &str) -> impl Iterator<Item = &str> {
    label.split(|it: char| !it.is_ascii_digit() && it != '-').filter(|word| !word.is_empty())
}

fn take(words: &mut Vec<&str>, word: &str) -> bool {
    words.iter().position(|&each| each == word).map(|index| words.remove(index)).is_some()
}

/// Puts `value` in place of the field `key`, and of what the description says of leaving it out.
/// Returns whether the description names the field.
fn substitute(description: &mut String, key: &str, value: &str) -> bool {
    let quoted = format!("`{key}`");
    let Some((before, after)) = description.split_once(&quoted) else { return false };
    let before = before.strip_suffix("any ").filter(|it| it.ends_with("plus ")).unwrap_or(before);
    let past_default = after.strip_prefix(" (").and_then(|rest| Some(rest.split_once(')')?.1));
    let after = past_default.or(after.strip_prefix(" if it is given")).unwrap_or(after);
    *description = format!("{before}{value}{}", after.replace(&quoted, value));
    true
}

fn listed(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
