//! The built-in rules, a file for each family. To add one, define it and list it in [`ALL`].

mod arrow;
mod between;
mod cage;
mod chess_moves;
mod clone;
mod cycling;
mod diagonal;
mod disjoint_groups;
mod extra_region;
mod indexing;
mod inequality;
mod jigsaw;
mod kropki;
mod little_killer;
mod negative;
mod non_consecutive;
mod outside;
mod palindrome;
mod parity;
mod quadruple;
mod region_sum;
mod renban;
mod sandwich;
#[cfg(feature = "scripting")]
mod scripted;
mod skyscraper;
#[cfg(test)]
mod tests;
mod thermometer;
mod whisper;
mod windoku;
mod x_sum;
mod xv;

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
    &kropki::NEGATIVE_WHITE_DOTS,
    &kropki::NEGATIVE_BLACK_DOTS,
    &xv::NEGATIVE_XV,
    &jigsaw::NO_BOXES,
    &jigsaw::JIGSAW,
    &extra_region::EXTRA_REGION,
    &cage::KILLER_CAGE,
    &cage::SUM,
    &cage::EQUAL_SUMS,
    &little_killer::LITTLE_KILLER,
    &sandwich::SANDWICH,
    &x_sum::X_SUM,
    &skyscraper::SKYSCRAPER,
    &thermometer::THERMOMETER,
    &thermometer::SLOW_THERMOMETER,
    &arrow::ARROW,
    &arrow::DOUBLE_ARROW,
    &whisper::WHISPER,
    &renban::RENBAN,
    &palindrome::PALINDROME,
    &palindrome::ZIPPER,
    &between::BETWEEN,
    &between::LOCKOUT,
    &region_sum::REGION_SUM,
    &cycling::ENTROPIC,
    &cycling::MODULAR,
    &kropki::WHITE_DOT,
    &kropki::BLACK_DOT,
    &xv::X,
    &xv::V,
    &inequality::GREATER_THAN,
    &inequality::MINIMUM,
    &inequality::MAXIMUM,
    &parity::ODD,
    &parity::EVEN,
    &quadruple::QUADRUPLE,
    &clone::CLONE,
    &clone::SAME_VALUES,
    &indexing::COLUMN_INDEX,
    &indexing::ROW_INDEX,
    &indexing::BOX_INDEX,
    #[cfg(feature = "scripting")]
    &scripted::HOLDS,
    #[cfg(feature = "scripting")]
    &scripted::EACH_PAIR,
    #[cfg(feature = "scripting")]
    &scripted::STATE_MACHINE,
];
