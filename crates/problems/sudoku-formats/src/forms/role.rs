//! The names that columns, keys and elements give to puzzles and solutions.

const PUZZLE_NAMES: [&str; 18] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
    "input",
    "givens",
    "clues",
    "mission",
    "unsolved",
    "initial",
    "sudoku",
    "sudokus",
    "board",
    "grid",
    "grids",
];
const SOLUTION_NAMES: [&str; 7] =
    ["solution", "solutions", "answer", "answers", "solved", "output", "target"];

/// What the name of a column, key or element says that it holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Lower numbers are surer names.
    Puzzle(usize),
    Solution,
}

impl Role {
    pub(crate) fn of(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let words = || name.split(|symbol: char| !symbol.is_alphanumeric());
        let position =
            |names: &[&str]| names.iter().position(|known| words().any(|word| word == *known));
        if position(&["id", "count", "number", "num", "no", "time", "size", "name", "type"])
            .is_some()
        {
            return None;
        }
        let is_solution = position(&SOLUTION_NAMES).is_some()
            || name.starts_with("solution")
            || name.starts_with("solved");
        if is_solution { Some(Self::Solution) } else { position(&PUZZLE_NAMES).map(Self::Puzzle) }
    }
}
