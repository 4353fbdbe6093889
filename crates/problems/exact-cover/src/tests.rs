//! Files, and what their models mean.

use crate::{CoverError, ExactCover};
use arcwise_backtrack::Backtrack;
use arcwise_core::{Deadline, Givens, Limits, Strategy};
use std::ops::ControlFlow;

/// Each solution as its options with commas between, sorted.
fn solutions(problem: &ExactCover) -> Vec<String> {
    let plan = Backtrack::new().compile(&problem.model(), Deadline::NEVER).unwrap();
    let mut found = Vec::new();
    plan.searcher().search(Givens::NONE, &Limits::NONE, &mut |values| {
        let options = problem.chosen(values).into_iter().filter_map(|it| problem.option(it));
        found.push(options.collect::<Vec<_>>().join(","));
        ControlFlow::Continue(())
    });
    found.sort();
    found
}

#[test]
fn each_kind_of_item_means_what_knuth_says() {
    for (text, expected) in [
        ("a b\na\nb\na b", &["a b", "a,b"][..]),
        ("a b\na", &[]),
        ("a b | x\na x\nb x\nb", &["a x,b"]),
        ("a b |x\na x:1\nb x:1\nb x:2\nb x", &["a x:1,b x:1"]),
        ("a b | x\na x::\nb x::\nb x:|", &["a x::,b x::"]),
        ("a | x\na x:1\na x:1\na", &["a", "a x:1", "a x:1"]),
        ("2|a b |\na\na b\nb", &["a,a b"]),
        ("1:2|a | x y z\na x\na y z\na z", &["a x", "a x,a y z", "a x,a z", "a y z", "a z"]),
        ("0:1|a :9|b\na b\na", &["", "a", "a b"]),
    ] {
        assert_eq!(solutions(&ExactCover::parse(text).unwrap()), expected, "{text}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "| two ways\n\na b | x\na x:1\n  | indented\nb x:1\na b\n";
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n "),
        clean.replace("a b |", "a\u{a0}b\t|"),
        clean.replace("two", "tw\u{fffd}"),
        format!("\u{feff}{}", clean.trim_end()),
    ] {
        assert_eq!(solutions(&ExactCover::parse(&text).unwrap()), ["a b", "a x:1,b x:1"]);
    }
}

#[test]
fn a_fault_gets_its_line_and_cause() {
    use CoverError::*;
    let word = String::from;
    for (text, line, cause) in [
        ("", 1, NoItems),
        ("| a b\n\n", 2, NoItems),
        ("a a", 1, DuplicateItem(word("a"))),
        ("|\r\na | x | y", 2, SecondSeparator),
        ("a || x", 1, SecondSeparator),
        ("a:b", 1, BadName(word("a:b"))),
        ("2|a|b", 1, BadName(word("a|b"))),
        ("a b| x", 1, BadBounds(word("b|"))),
        ("1 2| x", 1, BadBounds(word("2|"))),
        ("-1:2|a", 1, BadBounds(word("-1:2|a"))),
        ("99999999999|a", 1, BadBounds(word("99999999999|a"))),
        ("0|a", 1, EmptyBounds(word("a"))),
        ("3:2|a", 1, EmptyBounds(word("a"))),
        ("a | 2|x", 1, BoundedSecondary(word("x"))),
        ("a\u{fffd} b", 1, BadCharacter(word("a\u{fffd}"))),
        ("a | x\ra\ra x:\u{1b}", 3, BadCharacter(word("x:\u{1b}"))),
        ("a\n\na b", 3, UnknownItem(word("b"))),
        ("a | x\na | x", 2, UnknownItem(word("|"))),
        ("a | x\na x:1 x:1", 2, RepeatedItem(word("x"))),
        ("a | x\na:1", 2, ColouredPrimary(word("a"))),
        ("a | x\na x:", 2, BadColour(word("x:"))),
    ] {
        let error = ExactCover::parse(text).unwrap_err();
        assert_eq!((error.line, error.cause), (line, cause), "{text}");
    }
}

#[test]
fn an_option_with_no_primary_item_is_left_out_with_a_warning() {
    let problem = ExactCover::parse("a | x\nx:1\na").unwrap();
    assert_eq!(problem.warnings()[0].to_string(), "line 2: the option has no primary item");
    assert_eq!(solutions(&problem), ["a"]);
}

#[test]
fn a_refused_option_leaves_no_trace() {
    let mut problem = ExactCover::new();
    problem.add_primary("a").unwrap();
    problem.add_secondary("x").unwrap();
    assert_eq!(problem.add_option(["a", "y"]), Err(CoverError::UnknownItem("y".into())));
    assert_eq!(problem.add_option(["x"]), Err(CoverError::NoPrimaryItem));
    assert_eq!(problem.add_option(["a", "x:red"]), Ok(0));
    assert_eq!((solutions(&problem), problem.option(1)), (vec!["a x:red".to_owned()], None));
}
