//! The one-line notations of other programs. Each is known by its shape, and then either read by
//! its own grammar or refused by name.

mod hodoku;
mod killer;
mod solo;
mod sudokuwiki;

use super::record::Record;

/// Gives the record that a word is, if the word has this notation's shape.
type Notation = fn(&str) -> Option<Result<Record, String>>;

const NOTATIONS: [Notation; 6] = [
    killer::numbered,
    killer::pointed,
    sudokuwiki::read,
    solo::read,
    unread_link,
    hodoku::plus_digits,
];

/// No notation is shorter, and the cells of a row are.
const SHORTEST: usize = 7;

/// The record on a line that is in one of the notations, perhaps among other words.
pub(super) fn read(text: &str) -> Option<Record> {
    let words = text.split([' ', '\t', ';', '|']).filter(|word| word.len() >= SHORTEST);
    // A comma is part of some notations, and ends a field in others.
    let fields = |word| {
        str::split(word, ',').filter(move |field| (SHORTEST..str::len(word)).contains(&field.len()))
    };
    let mut words = words.flat_map(|word| std::iter::once(word).chain(fields(word)));
    let read_word = |word: &str| NOTATIONS.iter().find_map(|read| read(word.trim_matches('"')));
    let record = hodoku::library_line(text).or_else(|| words.find_map(read_word))?;
    Some(record.unwrap_or_else(Record::Damaged))
}

fn unread_link(word: &str) -> Option<Result<Record, String>> {
    const SITES: [(&str, &str, &str); 2] = [
        ("penpa", "p=", "Penpa+ links are not read: give the puzzle as f-puzzles, ISS or TOML"),
        ("sudokumaker.app", "puzzle=", "put this SudokuMaker link on a line of its own"),
    ];
    let (address, data) = word.split_once(['?', '#'])?;
    let site = SITES.iter().find(|site| address.contains(site.0) && data.contains(site.1))?;
    Some(Err(site.2.into()))
}
