//! What `count` and `exact-cover --count` share: getting a count, and writing it.

use crate::options::RowFormat;
use crate::shard::Shard;
use arcwise::{BatchSink, Givens, Limits, Outcome, Status};
use arcwise_solve::Lead;
use std::ops::ControlFlow;

/// How a search ended, and after how many solutions.
pub type Counted = (Status, u64);

/// What comes before the first count.
pub fn header(format: RowFormat) -> Vec<u8> {
    if format == RowFormat::Csv { b"status,count\n".to_vec() } else { Vec::new() }
}

/// Appends the record of a count.
#[inline]
pub fn write(format: RowFormat, (status, count): Counted, out: &mut Vec<u8>) {
    // A batch spends its time here, so only this much is inlined into the caller's loop.
    if format == RowFormat::Line && status == Status::Exhausted && count < 10 {
        return out.extend_from_slice(&[b'0' + count as u8, b'\n']);
    }
    write_any(format, (status, count), out);
}

#[inline(never)]
fn write_any(format: RowFormat, (status, count): Counted, out: &mut Vec<u8>) {
    match (format, status) {
        (RowFormat::Line, Status::Exhausted | Status::Stopped) => {
            out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
            out.extend_from_slice(if status == Status::Stopped { b"+\n" } else { b"\n" });
        }
        (_, Status::Exhausted) => write_status(format, "exact", Some(count), out),
        (_, Status::Stopped) => write_status(format, "limit", Some(count), out),
        (RowFormat::Json, _) => {
            let record = format!("{{\"status\":\"timeout\",\"count\":null,\"found\":{count}}}\n");
            out.extend_from_slice(record.as_bytes());
        }
        _ => write_status(format, "timeout", None, out),
    }
}

/// Appends a record with this `status`. A line shows nothing else.
pub fn write_status(format: RowFormat, status: &str, count: Option<u64>, out: &mut Vec<u8>) {
    let count = count.map(|count| count.to_string());
    let record = match format {
        RowFormat::Line => format!("{status}\n"),
        RowFormat::Json => {
            format!(
                "{{\"status\":\"{status}\",\"count\":{}}}\n",
                count.as_deref().unwrap_or("null")
            )
        }
        RowFormat::Csv => format!("{status},{}\n", count.unwrap_or_default()),
    };
    out.extend_from_slice(record.as_bytes());
}

/// What each puzzle of a batch came to.
pub struct Counts(pub Vec<Counted>);

impl Counts {
    /// Counts the solutions of `puzzles`, or only those in one `part` of each search.
    pub fn of(
        puzzles: &[Givens<'_>],
        part: Option<Shard>,
        limits: &Limits,
        searcher: &mut Lead<'_>,
    ) -> Self {
        let mut counts = Self(vec![(Status::OutOfTime, 0); puzzles.len()]);
        match part {
            Some(part) => searcher.count_part(puzzles, part.into(), limits, &mut counts),
            None => searcher.count(puzzles, limits, &mut counts),
        }
        counts
    }
}

impl BatchSink for Counts {
    fn wants_solutions(&self) -> bool {
        false
    }

    fn solution(&mut self, _: usize, _: &[i64]) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn finish(&mut self, puzzle: usize, outcome: Outcome) {
        self.0[puzzle] = (outcome.status, outcome.solutions);
    }
}
