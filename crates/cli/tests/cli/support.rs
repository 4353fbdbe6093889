//! Runs the binary.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub const PUZZLE: &str =
    "...26.7.168..7..9.19...45..82.1...4...46.29...5...3.28..93...74.4..5..367.3.18...";
pub const SOLUTION: &str =
    "435269781682571493197834562826195347374682915951743628519326874248957136763418259";
pub const BINARY: &str = env!("CARGO_BIN_EXE_arcwise");
pub const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }
}

/// Runs `arcwise` from the repository's root, with `input` on standard input.
pub fn arcwise(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let output = assert_cmd::Command::new(BINARY)
        .current_dir(REPOSITORY)
        .args(arguments)
        .write_stdin(input)
        .timeout(Duration::from_secs(120))
        .output()
        .unwrap();
    Run {
        code: output.status.code().expect("arcwise was killed"),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Starts `arcwise` with all three streams piped.
pub fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(BINARY);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// Sends the signal of this name, such as `INT`.
#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    let command = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
}

/// One puzzle a line.
pub fn text(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Distinct puzzles, most with several solutions: [`SOLUTION`] with scattered cells blanked.
pub fn many_puzzles(count: usize) -> String {
    let puzzle = |number: usize| {
        let is_blank = |cell: usize| (cell * 37 + number * 101 + cell * cell * number) % 97 < 55;
        let cells =
            SOLUTION.char_indices().map(|(cell, digit)| if is_blank(cell) { '.' } else { digit });
        cells.chain(['\n']).collect::<String>()
    };
    (0..count).map(puzzle).collect()
}
