//! Finds a puzzle, and its solution, among the fields of a line.

use crate::Symbols;
use crate::forms::role::Role;
use crate::found::Findings;
use crate::grid::{Mark, is_blank, is_plain_cell};

/// A shorter field is never taken for a puzzle, even a damaged 4x4.
const SHORTEST_FIELD: usize = 13;

/// What a header says about the lines under it.
#[derive(Clone, Copy, Default)]
pub(super) struct Columns {
    separator: u8,
    has_index: bool,
    has_puzzle: bool,
    solution: Option<usize>,
}

impl Columns {
    pub(super) fn of_header(text: &str) -> Option<Self> {
        let count = |separator: &u8| text.bytes().filter(|byte| byte == separator).count();
        let separator = [b'|', b'\t', b';', b',']
            .into_iter()
            .max_by_key(count)
            .filter(|each| count(each) > 0)?;
        let names: Vec<_> =
            text.split(char::from(separator)).map(|name| name.trim_matches([' ', '"'])).collect();
        let role = |name: &&str| {
            (name.len() > 3 && name.split(' ').count() <= 2).then(|| Role::of(name)).flatten()
        };
        let has_puzzle = names.iter().any(|name| matches!(role(name), Some(Role::Puzzle(_))));
        let solution = names.iter().position(|name| role(name) == Some(Role::Solution));
        let has_index = ["", "id", "index", "no", "unnamed: 0"]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(names[0]));
        // Only names tell a header with a column for each cell from a puzzle: `c12`, or 0 to 80.
        let is_cell_name =
            |name: &&&str| name.len() > 1 && name.ends_with(|last: char| last.is_ascii_digit());
        let names_cells = names.len() >= 81
            && names.iter().filter(is_cell_name).count() >= 70
            && names.len() <= 170
            && {
                let mut distinct = names.clone();
                distinct.sort_unstable();
                distinct.dedup();
                distinct.len() == names.len()
            };
        let has_words = names.iter().filter(|name| !name.is_empty()).count() > 1;
        (names_cells || has_words && (has_puzzle || solution.is_some())).then_some(Self {
            separator,
            has_index,
            has_puzzle,
            solution: solution.filter(|_| !names_cells),
        })
    }

    pub(super) fn has_index(self) -> bool {
        self.has_index
    }

    pub(super) fn has_both(self) -> bool {
        self.has_puzzle && self.solution.is_some()
    }

    /// Whether `column` may be the puzzle, and the next its solution.
    pub(super) fn allows_puzzle_at(self, column: usize) -> bool {
        !self.has_both() || self.solution == Some(column + 1)
    }

    /// Whether the field that follows `before` is in the solution column.
    fn is_solution(self, before: &str) -> bool {
        let unquoted = before.split('"').step_by(2).flat_map(str::bytes);
        self.has_both()
            && self.solution == Some(unquoted.filter(|&byte| byte == self.separator).count())
    }
}

/// The cells of a puzzle on one line, and those of its solution or why they are lost.
#[derive(Clone)]
pub(super) struct OneLine {
    pub(super) puzzle: Vec<Mark>,
    pub(super) solution: Option<Result<Vec<Mark>, String>>,
}

impl OneLine {
    /// Whether it is too long, and has too many givens, to be part of a title.
    pub(super) fn is_surely_cells(&self) -> bool {
        let givens = self.puzzle.iter().filter(|mark| matches!(mark, Mark::Single('1'..='9')));
        self.puzzle.len() >= 20 && givens.count() >= 4 && self.puzzle.iter().any(Mark::is_blank)
    }

    pub(super) fn read(&self, number: u64, findings: &mut Findings) {
        // The solution goes first: it shows all the symbols, and the decoder remembers them.
        let solution = self.solution.as_ref().map(|marks| findings.decoder.flat(marks.as_ref()?));
        let mut grid = findings.decoder.flat(&self.puzzle);
        if let (Ok(grid), Some(solution)) = (&mut grid, solution)
            && let Err(cause) = grid.set_solution(solution)
        {
            findings.warn(number, cause);
        }
        findings.record(number, grid);
    }
}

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
        (length >= SHORTEST_FIELD && !is_rule && (is_plain || is_damaged_classic || is_lettered()))
            .then_some(Self { start, text, length, is_plain })
    }

    /// A grid larger than 9x9 outranks anything; below that, digits and blanks outrank letters.
    fn rank(&self) -> (bool, bool, usize) {
        (
            self.length >= 100 && self.length.isqrt().pow(2) == self.length,
            self.is_plain,
            self.length,
        )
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
    let mut start = 0;
    for field in text.split(is_separator) {
        if field.len() >= SHORTEST_FIELD {
            fields.extend(Field::new(start, field, symbols));
        }
        start += field.len() + 1;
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
    Ok(Some(OneLine { puzzle: Mark::packed(puzzle.text), solution }))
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
