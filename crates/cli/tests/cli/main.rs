//! The command line as users meet it. One module for each command, in one binary.

mod convert;
mod count;
mod explain;
mod list;
mod output;
mod solve;
mod support;
mod verify;
