//! The command line as users meet it. One module for each command, in one binary.

mod count;
mod list;
mod output;
mod solve;
mod support;
