//! Our own puzzle and rule files.

mod write;

pub(crate) use write::{SEPARATOR, write};

use crate::rule_file::document::{Document, Node, Table};
use crate::rule_file::{MORE_PUZZLES, check_version};
use crate::{Entry, Problem, ReadOptions, RuleFile, Symbols};
use arcwise_core::Domain;
use arcwise_sudoku::{About, Puzzle, Rules, Shape};
use std::sync::Arc;

/// Whether `line`, the first that is neither empty nor a comment, starts a file of this form.
pub(crate) fn looks_like(line: &str) -> bool {
    let line = line.trim_start();
    let is_word = |key: &str| {
        let key = key.trim().trim_matches(['"', '\'']);
        // A cell's name has digits.
        let key = if key.starts_with("candidates.") { "candidates" } else { key };
        key.len() > 2
            && key.bytes().all(|byte| byte.is_ascii_lowercase() || b"_-.".contains(&byte))
            && key.starts_with(char::is_alphabetic)
    };
    match line.strip_prefix("[[") {
        Some(header) => header.split_once("]]").is_some_and(|(key, _)| is_word(key)),
        None => line.split_once('=').is_some_and(|(key, _)| is_word(key)),
    }
}

/// Reads the text of a `grid`.
pub(crate) type ReadGrid<'a> = &'a dyn Fn(&str, &ReadOptions) -> Vec<Entry>;

/// A puzzle of a file.
pub(crate) struct Parsed {
    pub(crate) line: u64,
    pub(crate) puzzle: Puzzle,
    pub(crate) symbols: Symbols,
    pub(crate) warnings: Vec<String>,
}

/// A file that is read in parts: its top level, then each `[[puzzle]]`. So damage to one puzzle
/// costs no other.
#[derive(Default)]
pub(crate) struct File {
    /// The rules of the latest puzzle, which the next shares if its own are the same.
    latest: Option<Arc<Rules>>,
    /// What is wrong with a top level that is no puzzle, and so was meant for all of them.
    fault: Option<Problem>,
}

impl File {
    /// Reads the part that starts on `line`, and adds the rules of `options` to its puzzles.
    pub(crate) fn read(
        &mut self,
        text: &str,
        line: u64,
        has_more: bool,
        options: &ReadOptions,
        read_text: ReadGrid<'_>,
    ) -> Vec<Result<Parsed, Problem>> {
        if let Some(fault) = &self.fault {
            return vec![Err(fault.clone())];
        }
        let placed = |problem: Problem| Problem::new(line - 1 + problem.line(), problem);
        let mut read_all = || {
            let document = Document::parse(text)?;
            let read = |table| {
                let found = read_puzzle(table, options, read_text, &mut self.latest);
                found.map(|found| Parsed { line: line - 1 + found.line, ..found }).map_err(placed)
            };
            Ok(puzzle_tables(document.root(), has_more)?.into_iter().map(read).collect())
        };
        read_all().map_err(placed).unwrap_or_else(|problem| {
            let starts = |start| text.lines().any(|line| line.trim_start().starts_with(start));
            if has_more && !starts("grid") && !starts("[[puzzle]]") {
                self.fault = Some(problem);
                return Vec::new();
            }
            vec![Err(problem)]
        })
    }
}

/// The top level, unless it holds nothing of a puzzle, then each `[[puzzle]]`.
fn puzzle_tables(root: Table<'_>, has_more: bool) -> Result<Vec<Table<'_>>, Problem> {
    check_version(root)?;
    let more = root.get(MORE_PUZZLES);
    if more.is_none() && !has_more {
        return Ok(vec![root]);
    }
    let root = root.without(MORE_PUZZLES);
    let first = match root.entries().find(|(key, _)| *key != "version") {
        None => None,
        Some(_) if root.get("grid").is_some() => Some(root),
        Some((key, node)) => {
            return Err(
                node.problem(format!("`{key}` does not reach a [[puzzle]]: give it in each"))
            );
        }
    };
    let more = more.map(Node::list).transpose()?.into_iter().flatten();
    first.map(Ok).into_iter().chain(more.map(Node::table)).collect()
}

fn read_puzzle(
    table: Table<'_>,
    options: &ReadOptions,
    read_text: ReadGrid<'_>,
    latest: &mut Option<Arc<Rules>>,
) -> Result<Parsed, Problem> {
    let file = RuleFile::from_table(table)?;
    if table.entries().next().is_none() {
        return Err(table.problem("the puzzle is empty"));
    }
    let mut own = ReadOptions::default();
    (own.size, own.boxes) = (file.size().or(options.size), file.boxes().or(options.boxes));
    own.symbols = match table.get("symbols") {
        Some(node) => Some(node.text()?.parse().map_err(|error| node.problem(error))?),
        None => options.symbols.clone(),
    };
    let mut warnings = Vec::new();
    let grid = table
        .get("grid")
        .map(|node| read_grid(node, &own, read_text, &mut warnings))
        .transpose()?;
    let shape = match &grid {
        Some((grid, _)) => grid.rules().shape(),
        None => {
            let size = own.size.or(own.boxes.map(Shape::size)).unwrap_or(Shape::CLASSIC.size());
            own.unusual_shape()
                .map_or_else(|| own.shape(size), Ok)
                .map_err(|cause| table.problem(cause))?
        }
    };
    options.admit(shape).map_err(|cause| table.problem(cause))?;

    let mut rules = Rules::new(shape);
    file.add_to(&mut rules)?;
    options.add_rules(&mut rules).map_err(|cause| table.problem(cause))?;
    let rules = latest.take().filter(|latest| **latest == rules).unwrap_or_else(|| Arc::new(rules));
    *latest = Some(rules.clone());

    let mut candidates = Vec::new();
    let (cells, symbols) = match grid {
        Some((grid, symbols)) => {
            let marks = grid.givens().domains().iter();
            candidates.extend(marks.map(|(var, values)| (shape.cell(*var), values.clone())));
            (grid.cells().to_vec(), symbols)
        }
        None => (vec![0; shape.cell_count()], own.symbols.unwrap_or_default()),
    };
    if let Some(node) = table.get("candidates") {
        for (name, values) in node.table()?.entries() {
            let cell = name.parse().map_err(|error| values.problem(error))?;
            candidates.push((
                cell,
                values.numbers()?.into_iter().map(|it| shape.held(it)).collect::<Domain>(),
            ));
        }
    }
    let problem =
        |error| table.get("candidates").map_or(table.problem(&error), |at| at.problem(&error));
    let mut puzzle = Puzzle::new(rules, cells).map_err(problem)?;
    for (cell, values) in candidates {
        puzzle.restrict(cell, values).map_err(problem)?;
    }
    let text = |key| table.get(key).map_or(Ok(""), Node::text);
    let puzzle = puzzle.with_about(About::new(text("title")?, text("author")?, text("prose")?));
    Ok(Parsed { line: table.line(), puzzle, symbols, warnings })
}

fn read_grid(
    node: Node<'_>,
    options: &ReadOptions,
    read_text: ReadGrid<'_>,
    warnings: &mut Vec<String>,
) -> Result<(Puzzle, Symbols), Problem> {
    let problem = |cause: &dyn std::fmt::Display| node.problem(format!("`grid`: {cause}"));
    let text = node.text()?;
    let has_rules = || problem(&"it may hold only cells");
    if text.lines().any(looks_like) {
        return Err(has_rules());
    }
    let mut grid = None;
    for entry in read_text(text, options) {
        match entry {
            Entry::Puzzles(block) if block.len() > 1 || grid.is_some() => {
                return Err(problem(&"it holds more than one grid"));
            }
            Entry::Puzzles(block) if !block.rules().is_classic() => return Err(has_rules()),
            Entry::Puzzles(block) => grid = Some((block.puzzle(0), block.symbols().clone())),
            Entry::Invalid(cause) => return Err(problem(&cause)),
            Entry::Warning(doubt) => warnings.push(format!("`grid`: {doubt}")),
        }
    }
    grid.ok_or_else(|| problem(&"it is empty"))
}
