//! Cuts a line into cells.

use crate::grid::{MINUS_ONE, Mark, is_blank};

/// No grid has more boxes across.
const MOST_BOXES: usize = 7;

/// The cells of a line, and how they were laid out.
pub(super) struct Cells {
    pub(super) marks: Vec<Mark>,
    /// A label, such as `Row 1:`, was taken off the front.
    pub(super) is_labelled: bool,
    /// There are bars or brackets, as only the rows of a grid have.
    pub(super) is_framed: bool,
    /// Words of unequal length were cut into their characters.
    pub(super) is_ragged: bool,
}

pub(super) fn split_cells(line: &str) -> Cells {
    let text = without_label(line);
    let has_brackets = text.contains(['[', ']', '{', '}', '(', ')']);
    let is_framed = text.contains('|') || has_brackets && !text.contains(',');
    let words =
        (!has_brackets).then(|| delimited(text)).flatten().or_else(|| boxed(text)).unwrap_or_else(
            || {
                let is_separator = |symbol| " \t,;|!:[]{}()\"'".contains(symbol);
                text.split(is_separator).filter(|word| !word.is_empty()).collect()
            },
        );
    // Rows joined by slashes, as against candidates.
    let words = match words[..] {
        [word] if word.len() > 16 => word.split_terminator('/').collect(),
        _ => words,
    };
    let lengths: Vec<_> = words.iter().map(|word| word.chars().count()).collect();
    let is_packed = is_packed(&words, &lengths);
    let marks = if is_packed {
        Mark::packed(&words.concat())
    } else {
        words.iter().map(|word| Mark::field(word)).collect()
    };
    let is_ragged =
        is_packed && !is_uniform(&lengths) && !(lengths.len() > 2 && is_uniform(&lengths[1..]));
    Cells { marks, is_labelled: text.len() < line.len(), is_framed, is_ragged }
}

fn is_uniform(lengths: &[usize]) -> bool {
    lengths.iter().all(|&length| length == lengths[0])
}

/// Whether each word is several cells, as in `53. .7. ...`, and not one, as in `12 4 389`.
fn is_packed(words: &[&str], lengths: &[usize]) -> bool {
    let count = words.len();
    if lengths.contains(&0) || words.iter().any(|word| word.contains('/')) {
        return false;
    }
    let is_one_cell =
        |word: &&str| !matches!(Mark::field(word), Mark::Word(text) if text != MINUS_ONE);
    let has_blank = |word: &&str| !is_one_cell(word) && word.contains(is_blank);
    // NumPy and pandas write a cell as `-1`, `nan`, `5.` or `5.0`.
    let is_printed =
        |word: &&str| word.len() > 2 && is_one_cell(word) && *word != "..." && !word.ends_with('.');
    let is_signed = |word: &&str| {
        word.starts_with("-1") || word.starts_with(|first: char| first.is_ascii_digit())
    };
    match lengths {
        _ if words.iter().all(is_one_cell)
            && words.iter().any(|word| word.len() > 9 || *word == "nan") =>
        {
            false
        }
        _ if count < 4 => true,
        _ if words.iter().all(is_one_cell)
            && (words.iter().any(is_printed)
                || words.iter().all(is_signed)
                    && words.iter().any(|word| word.contains(['-', '.']))) =>
        {
            false
        }
        [first, ..] if count <= MOST_BOXES => {
            let are_decimals = words.iter().all(|word| word.ends_with(".0") && word.len() == 3);
            !are_decimals
                && (lengths[1] > 1
                    && is_uniform(&lengths[1..])
                    && (*first == lengths[1] || lengths[1] > 2)
                    || words.iter().any(has_blank))
        }
        // A whole puzzle, in rows or in thirds of rows.
        [length, ..] if *length == count || (count, *length) == (27, 3) => {
            let is_candidate_list = |word: &&str| !has_blank(word) && word.as_bytes().is_sorted();
            is_uniform(lengths)
                && !words.iter().all(is_candidate_list)
                && !words.iter().all(|word| word.ends_with(".0"))
                || words.iter().filter(|word| has_blank(word)).count() > count / 2
        }
        _ => false,
    }
}

/// Takes off `Row 1:`, `grid =`, `r1` or `1.`.
fn without_label(line: &str) -> &str {
    let is_name = |name: &str| {
        name.len() <= 30
            && name.trim_start().starts_with(char::is_alphanumeric)
            && name.chars().all(|symbol| symbol.is_alphanumeric() || " _".contains(symbol))
    };
    // Colons also stand between boxes, but then there are several.
    if let Some((name, rest)) = line.split_once([':', '='])
        && is_name(name)
        && !rest.contains(':')
    {
        return rest;
    }
    let Some((first, rest)) = line.trim_start().split_once([' ', '|']) else { return line };
    let is_number = |text: &str| {
        (1..=2).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_row_name = first.strip_prefix('r').or(first.strip_prefix("Row")).is_some_and(is_number)
        || first.strip_prefix('R').is_some_and(is_number) && !rest.contains(char::is_alphabetic);
    let is_item = first.strip_suffix(')').is_some_and(is_number)
        || first.strip_suffix('.').is_some_and(is_number)
            && rest.trim().len() >= 9
            && !rest.trim().contains([' ', '|']);
    if is_row_name || is_item { rest } else { line }
}

/// The fields of a spreadsheet row, where an empty one is a blank.
fn delimited(text: &str) -> Option<Vec<&str>> {
    let separator =
        [';', ',', '\t'].into_iter().find(|&separator| text.matches(separator).count() >= 3)?;
    let fields: Vec<_> =
        text.split(separator).map(|field| field.trim_matches([' ', '\t', '"', '\''])).collect();
    // With spaces inside a field, tabs are only indentation and commas only punctuation.
    (!fields.iter().any(|field| field.contains(' ')) || separator != '\t' && fields.len() > 4)
        .then_some(fields)
}

/// The cells between bars, where a space is a blank: `| 5 |   | 3 |`, or `| 5   3 |   7   |`.
fn boxed(text: &str) -> Option<Vec<&str>> {
    // LaTeX's sudoku package ends a row with a full stop.
    let text = text.trim();
    let inside =
        text.strip_prefix('|')?.strip_suffix('|').or_else(|| text[1..].strip_suffix("|."))?;
    let fields: Vec<_> = inside.split('|').filter(|field| !field.is_empty()).collect();
    let is_narrow = |field: &&str| field.chars().count() == 1 || *field == "   ";
    if fields.len() >= 3 && fields.iter().all(is_narrow) {
        return Some(fields.iter().map(|field| field.trim()).collect());
    }
    let is_one_cell = |field: &&str| {
        let cell = field.trim();
        field.contains(' ') && !cell.contains(' ') && (cell.len() <= 2 || cell.starts_with("**"))
    };
    if fields.len() >= 4
        && fields.iter().all(is_one_cell)
        && (fields.len() > MOST_BOXES
            || fields.iter().all(|field| {
                field.trim().chars().count() <= 1 && field.len() <= 5 || field.contains("**")
            }))
    {
        return Some(fields.iter().map(|field| field.trim()).collect());
    }
    let across = fields.first()?.len() / 2;
    let is_spaced = |field: &&str| {
        field.len() == 2 * across + 1 && field.bytes().step_by(2).all(|byte| byte == b' ')
    };
    let has_no_blank = inside.chars().all(|symbol| symbol.is_ascii() && !is_blank(symbol));
    (has_no_blank
        && (fields.len()..=fields.len() + 1).contains(&across)
        && fields.len() > 1
        && fields.iter().all(is_spaced))
    .then(|| {
        fields
            .iter()
            .flat_map(|field| (0..across).map(|cell| field[2 * cell + 1..][..1].trim()))
            .collect()
    })
}
