//! Saved results of `compare`: no input may panic in reading or reporting.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(results) = arcwise_lab::Results::read("input", bytes) {
        let report = results.report();
        std::hint::black_box([report.to_markdown(), report.to_csv(), report.to_json()]);
    }
});
