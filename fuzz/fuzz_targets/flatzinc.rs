//! FlatZinc, as text or JSON. No input may panic, give a model that mentions a variable it does not
//! have, or be answered with a solution that breaks it.

#![no_main]

use arcwise_core::Deadline;
use arcwise_flatzinc::{Options, Problem, SolveError};
use arcwise_propagate::Propagate;
use std::time::Duration;

const TIME_TO_SOLVE: Duration = Duration::from_millis(20);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(problem) = Problem::parse(&String::from_utf8_lossy(bytes)) else { return };
    problem.model().validate().unwrap();
    let options = Options::default().with_deadline(Deadline::after(Some(TIME_TO_SOLVE)));
    let mut out = Vec::new();
    let ending = problem.solve(&Propagate::new(), &options.with_solutions(2), &mut out);
    assert!(!matches!(ending, Err(SolveError::WrongAnswer(_))), "{ending:?}");
    let out = String::from_utf8(out).unwrap();
    assert!(
        !out.contains(|symbol: char| symbol.is_control() && !symbol.is_ascii_whitespace()),
        "{out:?}"
    );
});
