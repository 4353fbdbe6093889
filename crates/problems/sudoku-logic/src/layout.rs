//! The rules of a grid, indexed for the techniques.

use crate::RateError;
use crate::bits::{self, Matrix};
use crate::candidate::{Candidate, Unit};
use crate::filter::Filter;
use arcwise_core::lowering::{Origin, Primitive, lower_with_propagators};
use arcwise_core::{AllDifferent, Constraint, Deadline, Domain, Model, Var};
use arcwise_sudoku::{Cell, Rules, Shape};
use itertools::Itertools;
use smallvec::SmallVec;
use std::any::Any;
use std::ops::Range;

/// The kinds of group, in the order that chains pass through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A box, or a region of a jigsaw.
    Box,
    Row,
    Column,
    Other,
}

/// Cells that must differ.
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    /// Ascending.
    pub(crate) cells: Vec<usize>,
    /// Whether it must hold every value.
    pub(crate) is_house: bool,
}

impl Group {
    /// The cells at these positions.
    pub(crate) fn cells_at(&self, positions: u64) -> impl Iterator<Item = usize> + Clone {
        bits::ones(positions).map(|position| self.cells[position])
    }

    /// The positions of those of `cells` that are in the group.
    pub(crate) fn positions_of(&self, cells: &[usize]) -> u64 {
        bits::set_of(cells.iter().filter_map(|cell| self.cells.binary_search(cell).ok()))
    }
}

/// A cell's position in a group.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub(crate) group: usize,
    pub(crate) bit: u64,
    pub(crate) is_house: bool,
}

/// A house and another group that share several cells.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub(crate) house: usize,
    pub(crate) cover: usize,
    /// The positions of the shared cells in each of the two.
    pub(crate) in_house: u64,
    pub(crate) in_cover: u64,
}

pub(crate) struct Layout {
    pub(crate) shape: Shape,
    /// The number of values.
    pub(crate) size: usize,
    /// The candidates of each cell of an empty grid.
    pub(crate) candidates: Vec<u64>,
    /// By kind, and then by first cell.
    pub(crate) groups: Vec<Group>,
    /// The groups that are houses, in the order that patterns are looked for.
    pub(crate) houses: Vec<usize>,
    /// For each cell, by group.
    pub(crate) seats: Vec<SmallVec<[Seat; 4]>>,
    /// For each cell, those that it must differ from.
    pub(crate) peers: Matrix,
    /// Those whose house is a box come first.
    pub(crate) crossings: Vec<Crossing>,
    /// The rules that are not groups.
    pub(crate) filters: Vec<Filter>,
    /// For each cell, whether such a rule reads it.
    pub(crate) is_ruled: Vec<bool>,
    /// Whether there are only rows, columns and boxes.
    pub(crate) is_classic: bool,
}

impl Layout {
    /// `model` is that of `rules`.
    pub(crate) fn new(rules: &Rules, model: &Model, deadline: Deadline) -> Result<Self, RateError> {
        let (shape, size) = (rules.shape(), rules.shape().size());
        let cell_count = shape.cell_count();
        if model.domains().len() > cell_count {
            return Err(RateError::ExtraVariables);
        }
        let lowered = lower_with_propagators(model, deadline)?;
        let mut groups: Vec<Group> = Vec::new();
        for (index, primitive) in lowered.primitives.iter().enumerate() {
            if let Primitive::AllDifferent(constraint) = primitive
                && let Some(cells) = plain_cells(constraint, cell_count)
                && let Origin::Constraint(origin) = lowered.origins.of_primitive(index)
            {
                groups.push(group(shape, model.constraint_name(origin), cells));
            }
        }
        // Part of a house adds nothing to it, and every sum brings several such parts.
        let (mut groups, mut others): (Vec<_>, Vec<_>) =
            groups.into_iter().partition(|it| it.is_house);
        let is_within =
            |part: &Group, house: &Group| part.cells.iter().all(|it| house.cells.contains(it));
        others.retain(|other| !groups.iter().any(|house| is_within(other, house)));
        groups.append(&mut others);
        groups.sort_by_key(|group| (group.kind, group.cells[0]));
        let groups: Vec<Group> = groups.into_iter().unique_by(|it| it.cells.clone()).collect();

        let (mut seats, mut peers) = (vec![SmallVec::new(); cell_count], Matrix::new(cell_count));
        for (group, Group { cells, is_house, .. }) in groups.iter().enumerate() {
            for (position, &cell) in cells.iter().enumerate() {
                seats[cell].push(Seat { group, bit: 1 << position, is_house: *is_house });
                cells.iter().filter(|&&it| it != cell).for_each(|&peer| peers.insert(cell, peer));
            }
        }
        let mut houses: Vec<_> = groups.iter().positions(|group| group.is_house).collect();
        let order = [Kind::Box, Kind::Column, Kind::Row, Kind::Other];
        houses.sort_by_key(|&house| order.iter().position(|&kind| kind == groups[house].kind));

        let mut is_ruled = vec![false; cell_count];
        for constraint in model.constraints() {
            let group = (constraint.as_ref() as &dyn Any).downcast_ref::<AllDifferent>();
            if constraint.scope().len() > 1
                && group.and_then(|group| plain_cells(group, cell_count)).is_none()
            {
                constraint.scope().iter().for_each(|var| is_ruled[var.index()] = true);
            }
        }
        Ok(Self {
            shape,
            size,
            candidates: lowered.domains[..cell_count].iter().map(mask).collect(),
            crossings: crossings(&groups, &houses, &seats),
            filters: Filter::all(model, lowered, |cell, other| peers.contains(cell, other)),
            is_classic: rules.is_classic(),
            groups,
            houses,
            seats,
            peers,
            is_ruled,
        })
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.seats.len()
    }

    /// The groups of one kind.
    pub(crate) fn of_kind(&self, kind: Kind) -> Range<usize> {
        self.groups.partition_point(|it| it.kind < kind)
            ..self.groups.partition_point(|it| it.kind <= kind)
    }

    /// Whether two cells must differ. No cell sees itself.
    #[inline]
    pub(crate) fn sees(&self, cell: usize, other: usize) -> bool {
        self.peers.contains(cell, other)
    }

    /// The groups that hold all of `cells`, of which there is at least one.
    pub(crate) fn shared_groups<'a>(&'a self, cells: &'a [usize]) -> impl Iterator<Item = usize> {
        let groups = self.seats[cells[0]].iter().map(|seat| seat.group);
        groups.filter(|&group| {
            cells.iter().all(|&cell| self.seats[cell].iter().any(|seat| seat.group == group))
        })
    }

    /// The candidate that a bit of `unit` stands for.
    #[inline]
    pub(crate) fn member(&self, unit: Unit, bit: usize) -> Candidate {
        match unit {
            Unit::Cell(cell) => Candidate::new(cell as usize, bit),
            Unit::Places { group, value } => {
                Candidate::new(self.groups[group as usize].cells[bit], value.into())
            }
        }
    }
}

/// The values of a cell's domain, as bits.
pub(crate) fn mask(domain: &Domain) -> u64 {
    bits::set_of(domain.iter().map(|value| value as usize))
}

/// The cells of `constraint`, ascending, if it only says that several cells of the grid differ.
pub(crate) fn plain_cells(constraint: &AllDifferent, cell_count: usize) -> Option<Vec<usize>> {
    let cells: Vec<_> = constraint.scope().iter().map(|var| var.index()).sorted().collect();
    let is_plain = constraint.offsets().iter().all(|&offset| offset == 0)
        && (2..64).contains(&cells.len())
        && cells.iter().all(|&cell| cell < cell_count);
    is_plain.then_some(cells)
}

/// A group that has no name follows from the other rules.
fn group(shape: Shape, name: Option<&str>, cells: Vec<usize>) -> Group {
    let all_in = |line: fn(Cell) -> usize, length| {
        let lines = cells.iter().map(|&cell| line(shape.cell(Var::new(cell))));
        cells.len() == length && lines.dedup().count() == 1
    };
    let kind = match name.and_then(|name| name.rsplit_once(' ')) {
        _ if all_in(|cell| cell.row, shape.columns()) => Kind::Row,
        _ if all_in(|cell| cell.column, shape.rows()) => Kind::Column,
        Some(("box" | "region", _)) => Kind::Box,
        _ => Kind::Other,
    };
    let name = match name {
        Some(name) if name.ends_with(|last: char| last.is_ascii_digit()) => name.to_owned(),
        _ => {
            let end = |at: usize| shape.cell(Var::new(cells[at]));
            let rule = name.unwrap_or("hidden");
            format!("the {rule} group from {} to {}", end(0), end(cells.len() - 1))
        }
    };
    Group { name, kind, is_house: cells.len() == shape.size(), cells }
}

fn crossings(groups: &[Group], houses: &[usize], seats: &[SmallVec<[Seat; 4]>]) -> Vec<Crossing> {
    let of_house = |&house: &usize| {
        let cells = &groups[house].cells;
        let met = cells.iter().flat_map(|&cell| &seats[cell]).map(|seat| seat.group);
        let covers = met.filter(move |&group| group != house).sorted().duplicates();
        covers.map(move |cover| Crossing {
            house,
            cover,
            in_house: groups[house].positions_of(&groups[cover].cells),
            in_cover: groups[cover].positions_of(cells),
        })
    };
    houses.iter().flat_map(of_house).filter(|it| it.is_proper(groups)).collect()
}

impl Crossing {
    /// Whether the cover has cells outside the house, from which a value could go.
    fn is_proper(&self, groups: &[Group]) -> bool {
        bits::count(self.in_cover) < groups[self.cover].cells.len()
    }
}
