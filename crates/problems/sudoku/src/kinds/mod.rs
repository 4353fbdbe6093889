//! The built-in rules, a file for each family. To add one, define it and list it in [`ALL`].

mod chess_moves;
mod diagonal;
mod disjoint_groups;
mod extra_region;
mod jigsaw;
mod non_consecutive;
mod windoku;

pub(crate) use jigsaw::{JIGSAW, NO_BOXES, jigsaw_regions};

use crate::RuleKind;

/// In the order that they are listed to users.
pub(crate) static ALL: &[&RuleKind] = &[
    &diagonal::DIAGONAL,
    &diagonal::DIAGONAL_DOWN,
    &diagonal::DIAGONAL_UP,
    &windoku::WINDOKU,
    &disjoint_groups::DISJOINT_GROUPS,
    &chess_moves::ANTI_KNIGHT,
    &chess_moves::ANTI_KING,
    &non_consecutive::NON_CONSECUTIVE,
    &jigsaw::NO_BOXES,
    &jigsaw::JIGSAW,
    &extra_region::EXTRA_REGION,
];
