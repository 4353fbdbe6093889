//! SudokuWiki's packed strings, and the links whose page adds rules to the grid.

use crate::forms::text::record::{OneLine, Record};
use crate::grid::Mark;
use arcwise_sudoku::{Puzzle, Rules, Shape};

/// The pages whose rules need nothing but the grid.
const PAGES: [(&str, &str); 2] = [("sudokux", "diagonal"), ("windoku", "windoku")];
const OTHER_PAGES: [&str; 6] = ["jigsaw", "killer", "colour", "kenken", "kendoku", "str8ts"];

pub(super) fn read(word: &str) -> Option<Result<Record, String>> {
    let link = word.split_once("bd=").filter(|link| link.0.contains("sudokuwiki.org"));
    let (page, board) = link.unwrap_or(("", word));
    let (page, board) = (page.to_ascii_lowercase(), board.split('&').next()?);
    if let Some(name) = OTHER_PAGES.iter().find(|name| page.contains(**name)) {
        // A jigsaw's map is a field like any other.
        let cause =
            format!("SudokuWiki's {name} links are not read: the grid alone is not the puzzle");
        return (!word.contains("jigmap=")).then_some(Err(cause));
    }
    if board.starts_with("S9B") && board.len() > 81 {
        return Some(Err(
            "SudokuWiki's S9B strings are not read: export the 81 digits instead".into()
        ));
    }
    let packed = packed(board);
    let Some((_, rule)) = PAGES.iter().find(|entry| page.contains(entry.0)) else {
        return packed
            .map(|cells| Ok(Record::Cells(OneLine::bare(cells.map(Mark::candidates).into()))));
    };
    Some(
        with_rule(board, packed, rule).map_err(|error| format!("in this SudokuWiki link, {error}")),
    )
}

/// Each cell's candidates, from two digits of base 32: a bit for "clue", then one for each value.
fn packed(board: &str) -> Option<[u16; 81]> {
    if board.len() != 162 || board.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let mut cells = [0; 81];
    for (cell, pair) in cells.iter_mut().zip(board.as_bytes().chunks(2)) {
        let digit = |at: usize| char::from(pair[at]).to_digit(32);
        let bits = (digit(0)? * 32 + digit(1)?) as u16;
        *cell = Some(bits >> 1)
            .filter(|&values| values != 0 && (bits & 1 == 0 || values.is_power_of_two()))?;
    }
    Some(cells)
}

fn with_rule(
    board: &str,
    packed: Option<[u16; 81]>,
    rule: &str,
) -> Result<Record, Box<dyn std::error::Error>> {
    let mut rules = Rules::new(Shape::CLASSIC);
    rules.add_named(rule)?;
    let given = |symbol: char| {
        if symbol == '.' { Some(0) } else { symbol.to_digit(10).map(|digit| digit as u8) }
    };
    let cells =
        if packed.is_some() { Some(vec![0; 81]) } else { board.chars().map(given).collect() };
    let mut puzzle = Puzzle::new(rules, cells.ok_or("a cell is no digit")?)?;
    for (cell, values) in Shape::CLASSIC.cells().zip(packed.into_iter().flatten()) {
        puzzle.restrict(
            cell,
            (1..=9)
                .filter(|value| values >> (value - 1) & 1 == 1)
                .collect::<arcwise_core::Domain>(),
        )?;
    }
    Ok(Record::Variant(Box::new(puzzle)))
}
