//! FlatZinc: no input may panic, or give a model that mentions a variable it does not have.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(problem) = arcwise_flatzinc::Problem::parse(&String::from_utf8_lossy(bytes)) {
        problem.model().validate().unwrap();
    }
});
