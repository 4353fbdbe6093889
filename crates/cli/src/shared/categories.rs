//! The words of the summary that several commands use.

use crate::exit::Exit;
use crate::pipeline::Category;

pub const SOLVED: Category = Category { label: "solved", exit: Exit::Success };
pub const UNIQUE: Category = Category { label: "unique", exit: Exit::Success };
pub const SEVERAL: Category = Category { label: "with several solutions", exit: Exit::Success };
pub const UNSOLVABLE: Category = Category { label: "unsolvable", exit: Exit::NoSolution };
pub const WRONG: Category = Category { label: "answered wrongly", exit: Exit::WrongAnswer };
