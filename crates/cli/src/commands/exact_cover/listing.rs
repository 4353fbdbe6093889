//! Prints solutions as they come.

use crate::options::RowFormat;
use crate::output::Output;
use arcwise::Deadline;
use std::time::Duration;

/// Solutions that come quickly are written this many bytes at a time, or after this long.
const MOST_BYTES_HELD: usize = 1 << 16;
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// Writes all of a solution that does not depend on its place in the listing.
pub fn render(format: RowFormat, options: &[&str], out: &mut Vec<u8>) {
    match format {
        RowFormat::Line => {
            options
                .iter()
                .flat_map(|it| [it, "\n"])
                .for_each(|it| out.extend_from_slice(it.as_bytes()));
        }
        RowFormat::Json => {
            out.extend(b"{\"status\":\"solved\",\"options\":");
            // Neither strings nor a vector can fail.
            let _ = serde_json::to_writer(&mut *out, options);
            out.extend(b"}\n");
        }
        // A solution of no options still gets a row.
        RowFormat::Csv => {
            for option in if options.is_empty() { &[""] } else { options } {
                out.extend(format!("\"{}\"\n", option.replace('"', "\"\"")).as_bytes());
            }
        }
    }
}

pub struct Listing<'a> {
    output: &'a Output,
    format: RowFormat,
    /// What comes before the first record, and before each other.
    framing: [Vec<u8>; 2],
    records: u64,
    held: Vec<u8>,
    due: Deadline,
}

impl<'a> Listing<'a> {
    pub fn new(output: &'a Output, format: RowFormat) -> Self {
        let framing = match format {
            RowFormat::Line => output.framing(b"", b"\n"),
            RowFormat::Json => output.framing(b"", b""),
            RowFormat::Csv => output.framing(b"status,solution,option\n", b""),
        };
        let due = Deadline::after(Duration::ZERO);
        Self { output, format, framing, records: 0, held: Vec::new(), due }
    }

    fn start_record(&mut self) {
        self.held.extend(&self.framing[usize::from(self.records > 0)]);
        self.records += 1;
    }

    /// Prints a solution that [`render`] wrote.
    pub fn solution(&mut self, text: &[u8]) -> anyhow::Result<()> {
        self.start_record();
        if self.format == RowFormat::Csv {
            let start = format!("solved,{},", self.records);
            for row in text.split_inclusive(|&byte| byte == b'\n') {
                self.held.extend([start.as_bytes(), row].concat());
            }
        } else {
            self.held.extend_from_slice(text);
        }
        let is_due = self.output.is_terminal() || self.due.has_passed();
        if is_due || self.held.len() >= MOST_BYTES_HELD { self.flush() } else { Ok(()) }
    }

    /// A record that says why there is no solution, or no more.
    pub fn status(&mut self, status: &str) {
        self.start_record();
        let record = match self.format {
            RowFormat::Line => format!("{status}\n"),
            RowFormat::Json => format!("{{\"status\":\"{status}\",\"options\":null}}\n"),
            RowFormat::Csv => format!("{status},,\n"),
        };
        self.held.extend(record.as_bytes());
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        self.output.write(&self.held)?;
        self.held.clear();
        self.due = Deadline::after(LONGEST_WAIT);
        Ok(())
    }
}
