//! Takes off a row what is no part of its cells: marks on candidates, LaTeX, and a remark.

use crate::grid::Mark;

/// What people put before or after the candidates that they want to point at.
const POINTERS: &str = "*#@^+%&$!~?'`";

/// The row without its markup, if it has any.
pub(super) fn plain(text: &str, has_symbols: bool) -> Option<String> {
    tabular_row(text)
        .or_else(|| markdown_row(text))
        .or_else(|| unmarked(text).filter(|_| !has_symbols))
}

/// A row of a LaTeX table: `5 & 3 &   & 7 \\ \hline`.
fn tabular_row(text: &str) -> Option<String> {
    let row = text.split("\\\\").next().filter(|row| row.matches('&').count() >= 3)?;
    let cell = |field: &str| {
        // What is left without the commands, as of `\textbf{5}`.
        let mut parts = field.split('\\');
        let first = parts.next().unwrap_or_default();
        let rest =
            parts.map(|part| part.trim_start_matches(|letter: char| letter.is_ascii_alphabetic()));
        let cell: String = std::iter::once(first)
            .chain(rest)
            .flat_map(str::chars)
            .filter(|&symbol| !"{}$~ \t".contains(symbol))
            .collect();
        (cell.len() <= 2).then(|| if cell.is_empty() { ".".to_owned() } else { cell })
    };
    Some(row.split('&').map(cell).collect::<Option<Vec<_>>>()?.join(","))
}

/// A row of a Markdown table that leaves out the outer bars, and has an empty cell.
fn markdown_row(text: &str) -> Option<String> {
    let is_bare = !text.starts_with('|') && text.matches('|').count() == 8;
    let cells = || text.split('|').map(str::trim);
    (is_bare && cells().all(|cell| cell.len() <= 1) && cells().any(str::is_empty))
        .then(|| cells().collect::<Vec<_>>().join(","))
}

/// A row of pencilmarks, some of which carry a mark: `*18`, `147#`, `a25`.
fn unmarked(text: &str) -> Option<String> {
    let words = || text.split([' ', '\t', '|', ':']).filter(|word| !word.is_empty());
    let count = words().count();
    if count != 81 && !(4..=9).contains(&count) {
        return None;
    }
    let is_mark =
        |symbol: char| POINTERS.contains(symbol) || symbol.is_ascii_alphabetic() && count >= 9;
    let lists = || words().map(|word| word.trim_matches(is_mark));
    let is_list = |(word, list): (&str, &str)| {
        let values = b'1'..=b'0' + count.min(9) as u8;
        !list.is_empty()
            && word.len() <= list.len() + 2
            && list.bytes().all(|byte| values.contains(&byte))
    };
    // Words of one length are more likely boxes of cells, with `*` for a blank.
    let is_packed =
        count < 9 && words().all(|word| Some(word.len()) == words().next().map(str::len));
    let has_lists = lists().any(|list| list.len() > 1);
    let is_pointed = words().any(|word| word.contains(|symbol| POINTERS.contains(symbol)));
    let is_marked = words().ne(lists())
        && (has_lists || is_pointed && !text.trim_start().starts_with(['#', '%']));
    (is_marked && !is_packed && words().zip(lists()).all(is_list))
        .then(|| lists().collect::<Vec<_>>().join(","))
}

/// What stands before a remark: a word, an arrow, or something in brackets at the end.
pub(super) fn before_remark(text: &str) -> Option<&str> {
    const BREAKS: [char; 5] = [' ', '\t', ',', ';', '|'];
    let is_bracketed = |at: usize| {
        text[at..].starts_with(['(', '['])
            && text.trim_end().ends_with([')', ']'])
            && !text[..at].contains(['(', '['])
    };
    let starts_remark = |&at: &usize| {
        let word = text[at..].split(BREAKS).next().unwrap_or_default();
        let letters =
            word.chars().filter(|letter| letter.is_alphabetic() && !matches!(letter, 'x' | 'X'));
        letters.count() > 1 && matches!(Mark::field(word), Mark::Word(_))
            || word.starts_with(['←', '⇐'])
            || word.starts_with("<-")
            || word.starts_with("<=")
            || is_bracketed(at)
    };
    let start = text.match_indices(BREAKS).map(|(at, _)| at + 1).take(256).find(starts_remark)?;
    let before = text[..start].trim_end_matches(' ');
    let before = [" --", " ;", ",", ";", "\t"]
        .iter()
        .find_map(|lead| before.strip_suffix(lead))
        .unwrap_or(before);
    // A word with a cell after it is a faulty cell.
    let is_last = !text[start..].split([',', ';', '\t']).any(|field| field.parse::<u8>().is_ok());
    Some(before).filter(|before| is_last && !before.trim().is_empty())
}
