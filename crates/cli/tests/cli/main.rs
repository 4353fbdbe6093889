//! The command line as users meet it. One module for each topic, in one binary.

mod booklet;
mod candidates;
mod compare;
mod convert;
mod count;
mod data_sets;
mod exact_cover;
mod exchange;
mod explain;
mod flatzinc;
mod generate;
mod help;
mod keep;
mod list;
mod local;
mod manual;
mod minizinc;
mod output;
mod problems;
mod rating;
mod solve;
#[cfg(unix)]
mod suites;
mod support;
mod threads;
mod verify;
