//! Runs every `console` block of the manual, so that its examples stay true.

use crate::support::*;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(REPOSITORY);
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain([root.join("README.md"), root.join("puzzles/README.md")]).collect()
}

/// Each command with the lines that it should print.
fn examples(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut examples: Vec<(String, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.split("```").next().unwrap().lines() {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => examples.push((command.to_owned(), Vec::new())),
                (None, Some((command, _))) if command.ends_with('\\') => {
                    *command += &format!("\n{line}")
                }
                (None, last) => last.expect("a block starts with a command").1.push(line),
            }
        }
    }
    examples
}

/// A line of `...` stands for any number of lines.
fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        Some((line, rest)) => {
            printed.first().is_some_and(|first| first.trim_end() == line.trim_end())
                && matches(rest, &printed[1..])
        }
    }
}

#[test]
fn the_examples_print_what_the_manual_says() {
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let search_path = format!("{binaries}:{}", env::var("PATH").unwrap());
    let mut count = 0;
    for page in pages() {
        // Examples may write files, so each page gets a folder of its own.
        let folder = tempfile::tempdir().unwrap();
        let puzzles = Path::new(REPOSITORY).join("puzzles");
        assert!(
            Command::new("cp")
                .arg("-R")
                .arg(puzzles)
                .arg(folder.path())
                .status()
                .unwrap()
                .success()
        );
        for (command, expected) in examples(&fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell.args(["-c", &command]).env("PATH", &search_path).current_dir(&folder);
            let ended = shell.output().unwrap();
            let (out, err) =
                (String::from_utf8_lossy(&ended.stdout), String::from_utf8_lossy(&ended.stderr));
            let printed: Vec<_> = out.lines().collect();
            // An example that shows no output proves something only by succeeding.
            let shows_output = expected.iter().any(|line| *line != "...");
            let passed = matches(&expected, &printed) && (shows_output || ended.status.success());
            assert!(passed, "{}: $ {command}\n{out}{err}", page.display());
            count += 1;
        }
    }
    assert!(count > 0);
}
