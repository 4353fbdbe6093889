//! The built-in rules, a file for each family. To add one, define it and list it in [`ALL`].

mod arrow;
mod automata;
mod balanced_cages;
mod between;
mod cage;
mod chess_moves;
mod clone;
mod connected;
mod counting;
mod cycling;
mod diagonal;
mod disjoint_groups;
mod doppelganger;
mod extra_region;
mod flatmates;
mod found_regions;
mod full_rank;
mod indexing;
mod inequality;
mod jigsaw;
mod kropki;
mod little_killer;
pub(crate) mod logic;
mod lunchbox;
mod negative;
mod negative_pairs;
mod non_consecutive;
mod outside;
mod palindrome;
mod parity;
mod quadruple;
mod region_sum;
mod renban;
mod same_region;
mod sandwich;
#[cfg(feature = "scripting")]
mod scripted;
mod sequence;
mod skyscraper;
mod squares;
mod sum_line;
mod taxicab;
#[cfg(test)]
mod tests;
mod thermometer;
mod value_groups;
mod variables;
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
    &taxicab::ANTI_TAXICAB,
    &squares::GLOBAL_ENTROPY,
    &squares::GLOBAL_MODULAR,
    &flatmates::DUTCH_FLATMATES,
    &doppelganger::DOPPELGANGER,
    &clone::REGION_SAME_VALUES,
    &full_rank::RANK_TIES,
    &full_rank::NO_RANK_TIES,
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
    &value_groups::GROUP_LINE,
    &value_groups::GROUP_SQUARES,
    &sequence::SEQUENCE,
    &kropki::WHITE_DOT,
    &kropki::BLACK_DOT,
    &xv::X,
    &xv::V,
    &negative_pairs::NEGATIVE_PAIRS,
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
    &indexing::VALUE_INDEX,
    &indexing::NUMBERED_ROOM,
    &skyscraper::HIDDEN_SKYSCRAPER,
    &full_rank::FULL_RANK,
    &lunchbox::LUNCHBOX,
    &sum_line::SUM_LINE,
    &sum_line::SUM_LOOP,
    &balanced_cages::RELLIK_CAGE,
    &balanced_cages::EQUALITY_CAGE,
    &quadruple::CONTAINS_EXACTLY,
    &quadruple::LOOK_AND_SAY,
    &counting::COUNTING_CIRCLES,
    &counting::COUNT_DISTINCT,
    &connected::CONNECTED,
    &found_regions::FIND_REGIONS,
    &found_regions::REGION_ARROW,
    &found_regions::REGION_COUNT,
    &variables::VARIABLES,
    &variables::ALLOWED,
    &logic::ANY,
    &logic::ALL,
    &logic::NOT,
    &logic::REPEAT,
    &automata::REGEX,
    &automata::AUTOMATON,
    #[cfg(feature = "scripting")]
    &scripted::HOLDS,
    #[cfg(feature = "scripting")]
    &scripted::EACH_PAIR,
    #[cfg(feature = "scripting")]
    &scripted::STATE_MACHINE,
];
