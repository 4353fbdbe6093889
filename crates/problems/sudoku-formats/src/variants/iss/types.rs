//! What each type of constraint is, as our rules.

use super::item::{Item, cell, cells, diagonal, number, numbers, row_or_column};
use crate::variants::draft::{Draft, base_64_digit, cells_argument, excerpt};
use arcwise_sudoku::{Argument, Cell, Shape};

/// The types that take no arguments, and their rules.
const WHOLE_GRID: &[(&str, &[&str])] = &[
    ("AntiKnight", &["anti-knight"]),
    ("AntiKing", &["anti-king"]),
    ("AntiConsecutive", &["non-consecutive"]),
    ("DisjointSets", &["disjoint-groups"]),
    ("Windoku", &["windoku"]),
    ("StrictKropki", &["negative-white-dots", "negative-black-dots"]),
    ("StrictXV", &["negative-xv"]),
    // Read with the shape.
    ("NoBoxes", &[]),
    // True of every grid that has as many values as rows.
    ("RegionSameValues", &[]),
    // Everything holds together already, and the other types that `End` closes are refused.
    ("And", &[]),
    ("End", &[]),
];

/// The types that take only cells.
const LINES: &[(&str, &str)] = &[
    ("AllDifferent", "extra-region"),
    ("Between", "between"),
    ("DoubleArrow", "double-arrow"),
    ("Entropic", "entropic"),
    ("Palindrome", "palindrome"),
    ("RegionSumLine", "region-sum"),
    ("Renban", "renban"),
    ("Thermo", "thermometer"),
    ("Zipper", "zipper"),
];

/// The types that hold between each two of their cells that share a side.
const BETWEEN_NEIGHBOURS: &[(&str, &str)] = &[
    ("BlackDot", "black-dot"),
    ("GreaterThan", "greater-than"),
    ("V", "v"),
    ("WhiteDot", "white-dot"),
    ("X", "x"),
];

pub(super) fn add(item: &Item<'_>, draft: &mut Draft) -> Result<(), String> {
    let shape = draft.shape();
    let cells_from = |first: usize| cells(item.rest(first), shape);
    let first_number = || number(item.argument(0));
    if let Some((_, rules)) = WHOLE_GRID.iter().find(|entry| entry.0 == item.name) {
        item.at_most(0)?;
        return rules.iter().try_for_each(|rule| draft.add(rule, []));
    }
    if let Some((_, rule)) = LINES.iter().find(|entry| entry.0 == item.name) {
        return draft.add_on(rule, &cells_from(0)?);
    }
    if let Some((_, rule)) = BETWEEN_NEIGHBOURS.iter().find(|entry| entry.0 == item.name) {
        let pairs = neighbours(&cells_from(0)?, shape)?;
        return pairs.iter().try_for_each(|pair| draft.add_on(rule, pair));
    }
    match item.name {
        // The first two were read already, and the last is no rule.
        "Shape" | "Jigsaw" | "SearchPriority" => Ok(()),
        "RegionSize" if first_number()? == shape.size() as i64 => item.at_most(1),
        "" | "Given" => item.arguments.iter().try_for_each(|text| given(text, draft)),
        "Diagonal" => match item.at_most(1).and(first_number())? {
            1 => draft.add("diagonal-up", []),
            -1 => draft.add("diagonal-down", []),
            other => Err(format!("the direction is 1 or -1, not {other}")),
        },
        "Cage" => {
            let sum = (!item.argument(0).is_empty()).then(first_number).transpose()?;
            draft.add_numbered("killer-cage", &cells_from(1)?, "sum", sum.filter(|&sum| sum != 0))
        }
        "Sum" => sum(item.argument(0), &cells_from(1)?, draft),
        "EqualSum" => {
            let sets = item.arguments.split(|&text| text == "-").map(|set| cells(set, shape));
            draft.add(
                "equal-sums",
                [("sets", Some(Argument::Sets(sets.collect::<Result<_, _>>()?)))],
            )
        }
        "LittleKiller" => {
            item.at_most(2)?;
            let line = diagonal(cell(item.argument(1), shape)?, shape)?;
            draft.add_numbered("little-killer", &line, "sum", Some(first_number()?))
        }
        "Sandwich" => {
            item.at_most(2)?;
            let line = row_or_column(item.argument(1), shape)?;
            draft.add_numbered("sandwich", &line, "sum", Some(first_number()?))
        }
        "XSum" => from_both_ends(item, "x-sum", "sum", draft),
        "Skyscraper" => from_both_ends(item, "skyscraper", "visible", draft),
        "Arrow" => arrow(&cells_from(0)?, 1, draft),
        "PillArrow" => match first_number()? {
            digits @ (2 | 3) => arrow(&cells_from(1)?, digits as usize, draft),
            other => Err(format!("a pill has 2 or 3 cells, not {other}")),
        },
        "Whisper" => match first_number() {
            Ok(least) => draft.add_numbered("whisper", &cells_from(1)?, "difference", Some(least)),
            Err(_) => draft.add_numbered("whisper", &cells_from(0)?, "difference", Some(5)),
        },
        "Modular" => {
            draft.add_numbered("modular", &cells_from(1)?, "modulus", Some(first_number()?))
        }
        // The ends differ even if the difference is 0.
        "Lockout" => draft.add_numbered(
            "lockout",
            &cells_from(1)?,
            "difference",
            Some(first_number()?.max(1)),
        ),
        "Quad" => {
            let Cell { row, column } = cell(item.argument(0), shape)?;
            let square = [0, 1, 2, 3].map(|at| Cell::new(row + at / 2, column + at % 2));
            contains(&square, numbers(item.rest(1).iter().copied())?, draft)
        }
        "ContainAtLeast" => contains(&cells_from(1)?, numbers(item.argument(0).split('_'))?, draft),
        "SameValues" => same_values(first_number()?, &cells_from(1)?, draft),
        "Indexing" => match item.argument(0) {
            "C" | "c" => draft.add_on("column-index", &cells_from(1)?),
            "R" | "r" => draft.add_on("row-index", &cells_from(1)?),
            other => Err(format!("indexing is by R or C, not {}", excerpt(other))),
        },
        "Pair" | "PairX" | "Binary" | "BinaryX" => custom_pairs(item, draft),
        name => Err(format!("the rule {} is not supported", excerpt(name))),
    }
}

/// `R1C1_5`, or with more values for pencilmarks.
fn given(text: &str, draft: &mut Draft) -> Result<(), String> {
    let mut parts = text.split('_');
    let cell = cell(parts.next().unwrap_or_default(), draft.shape())?;
    draft.clues.push((cell, numbers(parts)?));
    Ok(())
}

/// Each two of `cells` that share a side, the one that is listed earlier first.
fn neighbours(cells: &[Cell], shape: Shape) -> Result<Vec<[Cell; 2]>, String> {
    let mut later: std::collections::BTreeSet<Cell> = cells.iter().copied().collect();
    let mut pairs = Vec::new();
    for &cell in cells {
        if later.remove(&cell) {
            let neighbours = shape.neighbours(cell).filter(|next| later.contains(next));
            pairs.extend(neighbours.map(|next| [cell, next]));
        }
    }
    if pairs.is_empty() { Err("no two of the cells share a side".to_owned()) } else { Ok(pairs) }
}

/// The total is `10`, or `10_=_1_2` with a weight for each cell.
fn sum(total: &str, cells: &[Cell], draft: &mut Draft) -> Result<(), String> {
    let (total, weights) = match total.split_once("_=_") {
        Some((total, weights)) => (total, Some(Argument::Numbers(numbers(weights.split('_'))?))),
        None => (total, None),
    };
    let total = Some(Argument::Number(number(total)?));
    draft.add("sum", [cells_argument("cells", cells), ("sum", total), ("weights", weights)])
}

/// A row or column, then a clue from each of its ends. Either may be empty.
fn from_both_ends(
    item: &Item<'_>,
    rule: &str,
    field: &str,
    draft: &mut Draft,
) -> Result<(), String> {
    item.at_most(3)?;
    let mut line = row_or_column(item.argument(0), draft.shape())?;
    for clue in [item.argument(1), item.argument(2)] {
        if !clue.is_empty() {
            draft.add_numbered(rule, &line, field, Some(number(clue)?))?;
        }
        line.reverse();
    }
    Ok(())
}

fn arrow(cells: &[Cell], digits: usize, draft: &mut Draft) -> Result<(), String> {
    let (circle, line) = cells.split_at(digits.min(cells.len()));
    draft.add_arrow(circle, line)
}

fn contains(cells: &[Cell], values: Vec<i64>, draft: &mut Draft) -> Result<(), String> {
    let values = ("values", Some(Argument::Numbers(values)));
    draft.add("quadruple", [cells_argument("cells", cells), values])
}

fn same_values(count: i64, cells: &[Cell], draft: &mut Draft) -> Result<(), String> {
    let length = cells.len().checked_div(count.max(0) as usize).unwrap_or_default();
    if length == 0 || length * count as usize != cells.len() {
        return Err(format!("{} cells do not make {count} equal sets", cells.len()));
    }
    let sets = Argument::Sets(cells.chunks(length).map(<[Cell]>::to_vec).collect());
    draft.add(if length == 1 { "clone" } else { "same-values" }, [("sets", Some(sets))])
}

/// A table of allowed pairs, then lines, parted by an empty argument or by `_name`. The table
/// holds along each line or, in the types that end in X, between all of its cells.
fn custom_pairs(item: &Item<'_>, draft: &mut Draft) -> Result<(), String> {
    let extra_digits = if item.name.starts_with("Pair") { *b"-_" } else { *b"_-" };
    let digits = item.argument(0).bytes().map(|digit| base_64_digit(digit, extra_digits));
    let digits: Vec<u8> = digits.collect::<Option<_>>().ok_or("the table is not in base 64")?;
    let size = draft.shape().size();
    let is_set = |bit: usize| digits.get(bit / 6).is_some_and(|digit| digit >> (bit % 6) & 1 == 1);
    let followers = |a: usize| (1..=size).filter(|b| is_set(a * size + b - 1)).collect::<Vec<_>>();
    let expression = format!("b in {:?}[a - 1]", (0..size).map(followers).collect::<Vec<_>>());
    for names in item.rest(1).split(|text| text.is_empty() || text.starts_with('_')) {
        let line = cells(names, draft.shape())?;
        let mut add = |cells: &[Cell]| {
            let expression = ("each_pair", Some(Argument::Text(expression.clone())));
            draft.add("each-pair", [cells_argument("cells", cells), expression])
        };
        if !item.name.ends_with('X') {
            (line.len() > 1).then(|| add(&line)).transpose()?;
        } else if line.len() > size * size / 2 {
            return Err(format!("{} cells have too many pairs", line.len()));
        } else {
            let mut pairs =
                (0..line.len()).flat_map(|last| (0..last).map(move |first| [first, last]));
            pairs.try_for_each(|pair| add(&pair.map(|at| line[at])))?;
        }
    }
    Ok(())
}
