//! The game ids of Solo, in Simon Tatham's collection: `3x3:2c5c7_6b…`.

use crate::forms::text::record::Record;
use arcwise_sudoku::{Puzzle, Rules, Shape};

pub(super) fn read(word: &str) -> Option<Result<Record, String>> {
    let id = word.rsplit_once("solo.html#").map_or(word, |link| link.1);
    let (parameters, cells) = id.split_once(':').or_else(|| id.split_once('#'))?;
    let (rows, rest) = number(parameters)?;
    let (columns, flags) = match rest.strip_prefix('x').and_then(number) {
        Some(boxes) => boxes,
        None => (1, rest.starts_with('j').then_some(rest)?),
    };
    let is_seed = !id.contains(':');
    let is_code =
        |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_,".contains(&byte);
    let is_id = flags.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && cells.bytes().all(is_code)
        && if is_seed {
            cells.len() > 8
        } else {
            cells.contains(|symbol: char| symbol.is_ascii_digit())
                && cells.contains(|symbol: char| symbol.is_ascii_lowercase() || symbol == '_')
        };
    is_id.then(|| match () {
        () if is_seed => {
            Err("a Solo random seed holds no puzzle: copy the game's \"Specific\" id".into())
        }
        () if flags.contains(['j', 'k']) => Err("Solo's jigsaws and killers are not read".into()),
        () => {
            let shape = Shape::with_boxes(rows, columns).map_err(|error| error.to_string())?;
            let mut rules = Rules::new(shape);
            if flags.contains('x') {
                rules.add_named("diagonal").map_err(|error| error.to_string())?;
            }
            let cells = values(cells).filter(|cells| cells.len() == shape.cell_count());
            let cells = cells.ok_or_else(|| {
                format!("this Solo id does not have {} cells", shape.cell_count())
            })?;
            let puzzle =
                Puzzle::new(rules, cells).map_err(|error| format!("in this Solo id, {error}"))?;
            Ok(Record::Variant(Box::new(puzzle)))
        }
    })
}

/// The number that `text` starts with, and the rest.
fn number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// A letter is a run of blanks, from `a` for one, and `_` parts two numbers.
fn values(mut text: &str) -> Option<Vec<u8>> {
    let mut cells = Vec::new();
    while let Some(first) = text.bytes().next().filter(|_| cells.len() <= Shape::MAX_SIZE.pow(2)) {
        let mut rest = &text[1..];
        if first.is_ascii_lowercase() {
            cells.resize(cells.len() + usize::from(first - b'a') + 1, 0);
        } else if first != b'_' {
            let (value, after) = number(text)?;
            cells.push(u8::try_from(value).ok()?);
            rest = after;
        }
        text = rest;
    }
    Some(cells)
}
