//! The boxes, zones and cages of an ipuz puzzle, as our rules.

use crate::variants::draft::{Draft, excerpt};
use crate::variants::json::number;
use arcwise_sudoku::{Cell, Shape};
use serde_json::{Map, Value};

/// Column and row, as the file counts them.
type Place = [usize; 2];

struct Group<Spot> {
    cells: Vec<Spot>,
    sum: Option<i64>,
}

pub(super) fn add(
    fields: &Map<String, Value>,
    kinds: &[&str],
    draft: &mut Draft,
) -> Result<(), String> {
    let is = |kind| kinds.contains(&kind);
    let [mut zones, mut cages] = read_all(fields, draft)?;
    let has_boxes = match fields.get("boxes") {
        Some(boxes) => boxes.as_bool().ok_or("\"boxes\" is true or false")?,
        None => !is("/latinsquare"),
    };
    if is("/killersudoku") && cages.is_empty() {
        return Err("a killer sudoku needs \"cages\"".to_owned());
    }
    if is("/jigsawsudoku") || !has_boxes {
        let shape = draft.shape();
        match take_regions(&mut zones, shape).or_else(|| take_regions(&mut cages, shape)) {
            Some(regions) => draft.add_layout(&regions)?,
            None if is("/jigsawsudoku") => {
                return Err("a jigsaw sudoku needs \"zones\" that divide its grid".to_owned());
            }
            None => draft.add_layout(&[])?,
        }
    }
    if is("/diagonalsudoku") {
        draft.add("diagonal", [])?;
    }
    // A file may spell out as zones what its kind says already.
    let mut known = draft.rules.groups();
    known.iter_mut().for_each(|cells| cells.sort_unstable());
    zones.retain(|zone| !known.contains(&zone.cells));
    if is("/hypersudoku") && zones.is_empty() {
        draft.add("windoku", [])?;
    }
    zones.iter().try_for_each(|zone| draft.add_on("extra-region", &zone.cells))?;
    cages
        .iter()
        .try_for_each(|cage| draft.add_numbered("killer-cage", &cage.cells, "sum", cage.sum))
}

/// Takes out groups that divide the grid into regions, if there are such.
fn take_regions(groups: &mut Vec<Group<Cell>>, shape: Shape) -> Option<Vec<Vec<Cell>>> {
    let mut regions: Vec<Vec<Cell>> = Vec::new();
    for group in
        groups.iter().filter(|group| group.sum.is_none() && group.cells.len() == shape.size())
    {
        let is_diagonal = group.cells.iter().all(|cell| cell.row == cell.column)
            || group.cells.iter().all(|cell| cell.row + cell.column + 1 == shape.size());
        if !is_diagonal && !regions.iter().flatten().any(|cell| group.cells.contains(cell)) {
            regions.push(group.cells.clone());
        }
    }
    (regions.len() == shape.size()).then(|| {
        groups.retain(|group| group.sum.is_some() || !regions.contains(&group.cells));
        regions
    })
}

/// The zones and the cages, each with its cells in order.
fn read_all(
    fields: &Map<String, Value>,
    draft: &mut Draft,
) -> Result<[Vec<Group<Cell>>; 2], String> {
    let size = draft.shape().size();
    let read_list = |name: &str| {
        let list =
            fields.get(name).map_or(Some(&[][..]), |list| list.as_array().map(Vec::as_slice));
        let list = list.ok_or(format!("{name:?} is not a list"))?;
        let groups = list.iter().map(|group| read_group(group, name == "cages", size));
        groups.collect::<Result<Vec<_>, _>>().map_err(|cause| format!("{cause}, in {name:?}"))
    };
    let lists = [read_list("zones")?, read_list("cages")?];
    // Writers differ on whether the first column is 0 or 1.
    let used = || lists.iter().flatten().flat_map(|group| group.cells.iter().flatten().copied());
    let first = match (used().min(), used().max()) {
        (Some(0), Some(most)) if most == size => {
            return Err(format!("the cells of \"zones\" and \"cages\" count from 0 up to {size}"));
        }
        (Some(0), _) => 0,
        (_, Some(most)) if most < size => {
            draft.warn("the cells of \"zones\" and \"cages\" are taken to count from 1".to_owned());
            1
        }
        _ => 1,
    };
    let placed = |group: Group<Place>| {
        let cells = group.cells.iter().map(|[column, row]| Cell::new(row - first, column - first));
        let mut cells: Vec<_> = cells.collect();
        cells.sort_unstable();
        cells.dedup();
        Group { cells, sum: group.sum }
    };
    Ok(lists.map(|list| list.into_iter().map(placed).collect()))
}

fn read_group(group: &Value, is_cage: bool, size: usize) -> Result<Group<Place>, String> {
    let wrong =
        |value: &Value| format!("{} names no cell of the grid", excerpt(&value.to_string()));
    let coordinates = |list: &Value| -> Option<Vec<usize>> {
        let within = |value| usize::try_from(number(value).ok()?).ok().filter(|&at| at <= size);
        list.as_array()?.iter().map(within).collect()
    };
    let (mut cells, mut sum) = (Vec::new(), None);
    for (field, value) in group.as_object().ok_or_else(|| wrong(group))? {
        match field.as_str() {
            _ if value.is_null() => {}
            "style" => {}
            "cells" => {
                for cell in value.as_array().ok_or_else(|| wrong(value))? {
                    let place = coordinates(cell).and_then(|place| Place::try_from(place).ok());
                    cells.push(place.ok_or_else(|| wrong(cell))?);
                }
            }
            "rect" => match coordinates(value).as_deref() {
                Some(&[left, top, right, bottom])
                    if left <= right
                        && top <= bottom
                        && (right - left + 1) * (bottom - top + 1) <= size =>
                {
                    cells.extend(
                        (top..=bottom)
                            .flat_map(|row| (left..=right).map(move |column| [column, row])),
                    );
                }
                _ => {
                    return Err(format!(
                        "the \"rect\" {} is no group of up to {size} cells",
                        excerpt(&value.to_string())
                    ));
                }
            },
            "value" if is_cage => {
                sum = Some(number(value).map_err(|_| "a \"value\" is not a whole number")?)
            }
            "operator" if is_cage && value == "+" => {}
            "operator" if is_cage => {
                return Err(format!(
                    "the \"operator\" {} is not supported",
                    excerpt(value.as_str().unwrap_or_default())
                ));
            }
            _ => return Err(format!("the field {} is not supported", excerpt(field))),
        }
    }
    Ok(Group { cells, sum })
}
