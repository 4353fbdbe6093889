//! Finds a puzzle, and its solution, among the fields of a line.

use super::header::Columns;
use super::jigsaw;
use super::record::OneLine;
use crate::Symbols;
use crate::grid::{Mark, is_blank, is_plain_cell, is_square};

/// A shorter field is never taken for a puzzle, even a damaged 4x4.
const SHORTEST_FIELD: usize = 13;

struct Field<'a> {
    start: usize,
    text: &'a str,
    length: usize,
    /// Nearly all digits and blanks, which an id or a hash is not.
    is_plain: bool,
}

impl<'a> Field<'a> {
    /// The field, if it could be a grid, whole or damaged.
    fn new(start: usize, text: &'a str, symbols: Option<&Symbols>) -> Option<Self> {
        let count =
            |wanted: &dyn Fn(char) -> bool| text.chars().filter(|&symbol| wanted(symbol)).count();
        let length = text.chars().count();
        let plain = count(&|symbol| {
            is_plain_cell(symbol) || symbols.is_some_and(|known| known.value(symbol).is_some())
        });
        let is_plain = plain * 100 >= length * 85;
        let is_lettered = || {
            let one_case = count(&|symbol| symbol.is_lowercase() && symbol != 'x')
                .min(count(&char::is_uppercase))
                * 10
                <= length;
            let is_hash = [32, 40, 64, 128].contains(&length)
                && count(&|symbol| symbol.is_ascii_hexdigit()) == length;
            let is_sized = length > 49
                || [16, 25, 36].contains(&length)
                    && text.chars().all(|symbol| {
                        is_blank(symbol)
                            || symbol.is_ascii_alphabetic()
                                && symbol.to_ascii_uppercase()
                                    <= char::from(b'@' + length.isqrt() as u8)
                    });
            is_sized
                && one_case
                && !is_hash
                && count(&|symbol| symbol.is_alphanumeric() || is_blank(symbol)) * 10 >= length * 9
        };
        let is_rule = text.chars().all(|symbol| matches!(symbol, '-' | '*'));
        let is_damaged_classic = length > 49 && plain * 100 >= length * 75
            || length == 81 && plain >= 17 && count(&char::is_alphabetic) <= 40;
        let is_float = text.contains("e+") && text.parse::<f64>().is_ok();
        (length >= SHORTEST_FIELD
            && !is_rule
            && !is_float
            && (is_plain || is_damaged_classic || is_lettered()))
        .then_some(Self { start, text, length, is_plain })
    }

    /// A grid larger than 9x9 outranks anything; below that, digits and blanks outrank letters.
    fn rank(&self) -> (bool, bool, usize) {
        (self.length >= 100 && is_square(self.length), self.is_plain, self.length)
    }

    fn blanks(&self) -> usize {
        self.text.chars().filter(|&symbol| is_blank(symbol)).count()
    }

    /// Whether it has no blank, given that in a large grid `0` and `x` may be symbols.
    fn is_full(&self) -> bool {
        self.blanks() == 0
            || self.length >= 100
                && self.text.chars().all(char::is_alphanumeric)
                && self.blanks() <= 2 * self.length.isqrt()
    }
}

fn is_separator(symbol: char) -> bool {
    matches!(
        symbol,
        ' ' | '\t'
            | ','
            | ';'
            | ':'
            | '|'
            | '"'
            | '\''
            | '`'
            | '='
            | '('
            | ')'
            | '['
            | ']'
            | '{'
            | '}'
            | '<'
            | '>'
            | '/'
            | '&'
            | '#'
    )
}

/// The field that is most like a puzzle, or why the line has lost its puzzle.
pub(super) fn find(
    text: &str,
    columns: Columns,
    symbols: Option<&Symbols>,
) -> Result<Option<OneLine>, String> {
    let mut fields = Vec::new();
    let (mut start, mut layout) = (0, None);
    for field in text.split(is_separator) {
        match with_layout(field) {
            Some((givens, labels)) if layout.is_none() => {
                layout = Some(labels);
                fields.extend(Field::new(start, givens, symbols));
            }
            _ if field.len() >= SHORTEST_FIELD => fields.extend(Field::new(start, field, symbols)),
            _ => {}
        }
        start += field.len() + 1;
    }
    if fields.is_empty()
        && let Some(labels) = layout.take()
    {
        fields.extend(Field::new(0, labels, symbols));
    }
    let rounded = rounded_number(text).map(|number| {
        format!("a spreadsheet has turned the grid into the number {number} and lost its digits (store the column as text)")
    });
    let longest = fields.iter().max_by_key(|field| field.rank()).map_or(0, |field| field.length);
    fields.retain(|field| field.length * 5 >= longest * 3 && field.length * 3 <= longest * 5);
    if longest < 50 && fields.len() > 3 {
        return Ok(None);
    }
    let named = fields.iter().take(8).position(|field| columns.is_solution(&text[..field.start]));
    let named = named.map(|index| fields.remove(index));
    // Beside a plain field, a lettered one of another length is an id.
    if fields.iter().any(|field| field.is_plain && field.length == longest) {
        fields.retain(|field| field.is_plain || field.length == longest);
    }
    let Some(first) = fields.first() else {
        let lost = named.map(|_| "there is a solution here, but no puzzle".to_owned());
        return rounded.or(lost).map_or(Ok(None), Err);
    };
    let puzzle = fields.iter().find(|field| !field.is_full()).unwrap_or(first);
    let solution = named
        .as_ref()
        .or_else(|| fields.iter().find(|field| field.start != puzzle.start && field.is_full()));
    let solution = match (solution, rounded) {
        (Some(field), _) => Some(Ok(Mark::packed(field.text))),
        (None, Some(cause)) if puzzle.is_full() => return Err(cause),
        (None, Some(cause)) => Some(Err(cause)),
        (None, None) => (fields.len() > 1).then(|| {
            Err("it has blanks; if it is another puzzle, give it a line of its own".into())
        }),
    };
    // Beside a puzzle of another size, patches of labels are an id.
    let layout =
        layout.filter(|labels| labels.len().abs_diff(puzzle.length) <= 3).map(str::to_owned);
    Ok(Some(OneLine { puzzle: Mark::packed(puzzle.text), solution, layout }))
}

/// Cuts a field that ends in the layout of a jigsaw into its givens, if it has any, and that.
fn with_layout(field: &str) -> Option<(&str, &str)> {
    let is_layout = |labels: &str| {
        labels.len() >= 16
            && is_square(labels.len())
            && labels.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && jigsaw::is_layout(&Mark::packed(labels))
    };
    let halves = field.split_at_checked(field.len() / 2);
    Some(("", field))
        .filter(|whole| is_layout(whole.1))
        .or(halves.filter(|halves| is_layout(halves.1)))
}

/// A number such as `4.3E+80`, long enough to have been a grid.
fn rounded_number(text: &str) -> Option<&str> {
    memchr::memchr_iter(b'+', text.as_bytes()).find_map(|plus| {
        let mantissa = text[..plus].strip_suffix(['e', 'E'])?;
        let before = mantissa.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let whole = before
            .strip_suffix(['.', ','])
            .and_then(|rest| rest.strip_suffix(|symbol: char| symbol.is_ascii_digit()));
        let digits = text[plus + 1..].bytes().take_while(u8::is_ascii_digit).count();
        let exponent: u32 = text[plus + 1..][..digits].parse().ok()?;
        let number = &text[whole.unwrap_or(before).len()..=plus + digits];
        (before.len() < mantissa.len() && exponent >= 12).then_some(number)
    })
}
