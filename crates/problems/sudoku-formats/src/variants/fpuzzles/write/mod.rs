//! Writes links of f-puzzles and SudokuPad. Both hold the JSON of f-puzzles.
//!
//! A rule has a key if the format has one, and is drawn too if the sites do not draw that key.
//! SudokuPad is for playing, so any rule that can be drawn and put into words will do there.

mod drawings;
mod entries;
mod place;
mod wording;

pub(super) use wording::without_legend;

use super::OWN_RULES;
use crate::Record;
use crate::record::Board;
use crate::variants::arguments::Arguments;
use crate::variants::toml;
use arcwise_sudoku::{Argument, Puzzle, Rule, Shape};
use drawings::Drawings;
use entries::Entries;
use serde_json::{Map, Value, json};

/// Where a link opens.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Site {
    FPuzzles,
    SudokuPad,
}

impl Site {
    /// The most values that a grid may have. A player of SudokuPad has the digits and the letters.
    fn most_values(self) -> usize {
        if self == Self::FPuzzles { 16 } else { 35 }
    }

    fn link(self, json: &str) -> String {
        let data = lz_str::compress_to_base64(json);
        let data = data.trim_end_matches('=');
        let data = format!("{data:=<0$}", data.len().next_multiple_of(4));
        match self {
            Self::FPuzzles => format!("https://www.f-puzzles.com/?load={data}"),
            // Servers and chat programs merge two slashes in a path.
            Self::SudokuPad => {
                format!("https://sudokupad.app/fpuzzles{}", data.replace("//", "/%2F"))
            }
        }
    }
}

/// Appends the link of a puzzle, with any solution in it, or else the verdict.
pub(crate) fn write(out: &mut Vec<u8>, record: &Record<'_>, site: Site) -> Result<(), String> {
    let text = match (record.verdict, record.puzzle) {
        (None, Some(board)) => site.link(&Value::Object(json(&board, record, site)?).to_string()),
        (verdict, _) => verdict.unwrap_or_default().to_owned(),
    };
    out.extend_from_slice(text.as_bytes());
    Ok(())
}

fn json(board: &Board<'_>, record: &Record<'_>, site: Site) -> Result<Map<String, Value>, String> {
    let (rules, shape, about) = (board.rules, board.rules.shape(), record.about);
    check_grid(board, site)?;
    let mut entries = Entries::new(rules, site);
    let mut drawings = Drawings::new(shape);
    let mut has_all_keys = shape.is_standard();
    for rule in rules.added() {
        let key = entries.add(rule);
        if key.is_none() {
            check_playable(rule, &about.prose, site)?;
            has_all_keys = false;
        }
        if key.is_none() || !entries::is_drawn_by_sites(rule) {
            drawings.add(&rules.marks_of(rule), key.unwrap_or(OWN_RULES), &mut entries.places);
        }
    }
    let has_legend = site == Site::SudokuPad || about.prose.is_empty();
    let legend = has_legend.then(|| rules.legend());
    legend.iter().for_each(|legend| drawings.add_tags(&legend.tags));
    let grid = grid(board, site, &mut drawings)?;

    let mut puzzle = Map::new();
    let mut set = |key: &str, value: Value| puzzle.insert(key.to_owned(), value);
    set("size", shape.rows().max(shape.columns()).into());
    set("grid", grid);
    let ruleset = legend.map(|legend| wording::with_legend(&about.prose, board, &legend));
    let ruleset = ruleset.as_ref().unwrap_or(&about.prose);
    for (key, text) in [("title", &about.title), ("author", &about.author), ("ruleset", ruleset)] {
        (!text.is_empty()).then(|| set(key, text.as_str().into()));
    }
    if let Some(solution) = record.solution.and_then(|all| all.get(..shape.cell_count())) {
        set("solution", solution.iter().map(|&held| shape.number(held.into())).collect());
    }
    if !shape.has_lines() {
        set("metadata", json!({"norowcol": true}));
    }
    if !has_all_keys {
        set(OWN_RULES, rule_file(board)?.into());
    }
    puzzle.extend(entries.into_keys().chain(drawings.into_keys()));
    Ok(puzzle)
}

fn check_grid(board: &Board<'_>, site: Site) -> Result<(), String> {
    let (rules, shape) = (board.rules, board.rules.shape());
    if let Some(name) = rules.constraint_names().first() {
        return Err(format!("the rule {name:?} is Rust code"));
    }
    if rules.variable_count() > shape.cell_count() {
        return Err("it has no place for variables beside the grid, or for regions to find".into());
    }
    if site == Site::FPuzzles && !shape.is_standard() {
        return Err(
            "its grids are square, and each row holds the values from 1; try sudokupad".into()
        );
    }
    if shape.size() > site.most_values() {
        return Err(format!("its grids have at most {} values", site.most_values()));
    }
    Ok(())
}

/// Refuses a rule that has no key, unless a player can be shown it.
fn check_playable(rule: &Rule, prose: &str, site: Site) -> Result<(), String> {
    let name = rule.name();
    let mut arguments = rule.kind().fields().iter().filter_map(|it| rule.argument(it.name()));
    let is_code = name != "look-and-say"
        && arguments.any(|it| {
            matches!(it, Argument::Text(_) | Argument::Rules(_) | Argument::Transitions(_))
        });
    match site {
        Site::FPuzzles => {
            Err(format!("it cannot state the rule {name} of this puzzle; try sudokupad"))
        }
        Site::SudokuPad if is_code && prose.is_empty() => Err(format!(
            "the rule {name} is code, which a player cannot read: convert the puzzle to toml, and \
             put the rule into words under `prose`"
        )),
        Site::SudokuPad => Ok(()),
    }
}

fn grid(board: &Board<'_>, site: Site, drawings: &mut Drawings) -> Result<Value, String> {
    let (shape, regions) = (board.rules.shape(), board.rules.regions());
    let usual = Shape::new(shape.size()).ok().filter(|_| shape.is_standard());
    let mut cells = Vec::new();
    for (index, cell) in shape.cells().enumerate() {
        let mut entry = json!({});
        let region = regions.iter().position(|region| region.contains(&cell));
        if usual.is_none_or(|usual| region != Some(usual.box_of(cell))) {
            entry["region"] = region.into();
        }
        match board.clue(index).as_deref() {
            None => {}
            Some([]) => return Err(format!("{cell} has no candidate")),
            Some(&[value]) => (entry["value"], entry["given"]) = (value.into(), true.into()),
            Some(values) => {
                entry["givenPencilMarks"] = values.into();
                // A player of SudokuPad could rub them out, so they are drawn.
                match site {
                    Site::FPuzzles => entry["centerPencilMarks"] = values.into(),
                    Site::SudokuPad => drawings.add_candidates(cell, values),
                }
            }
        }
        drawings.shade_of(cell).into_iter().for_each(|colour| entry["c"] = colour.into());
        cells.push(entry);
    }
    Ok(cells.chunks(shape.columns()).collect())
}

/// All the rules, so that the link reads back as this puzzle.
fn rule_file(board: &Board<'_>) -> Result<String, String> {
    let blanks = vec![0; board.rules.shape().cell_count()];
    let empty = Puzzle::new(board.rules.clone(), blanks).map_err(|error| error.to_string())?;
    let mut text = Vec::new();
    toml::write(&mut text, &Record::of(&empty))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
