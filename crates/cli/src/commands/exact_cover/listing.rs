//! Prints solutions as they come.

use crate::commands::count::CountFormat as Format;
use crate::output::Output;
use arcwise::Deadline;
use std::time::Duration;

/// Solutions that come quickly are written this many bytes at a time, or after this long.
const MOST_BYTES_HELD: usize = 1 << 16;
const LONGEST_WAIT: Duration = Duration::from_millis(50);

pub struct Listing<'a> {
    output: &'a Output,
    format: Format,
    /// What comes before the first record, and before each other.
    framing: [Vec<u8>; 2],
    records: u64,
    held: Vec<u8>,
    due: Deadline,
}

impl<'a> Listing<'a> {
    pub fn new(output: &'a Output, format: Format) -> Self {
        let framing = match format {
            Format::Line => output.framing(b"", b"\n"),
            Format::Json => output.framing(b"", b""),
            Format::Csv => output.framing(b"status,solution,option\n", b""),
        };
        let due = Deadline::after(Duration::ZERO);
        Self { output, format, framing, records: 0, held: Vec::new(), due }
    }

    fn start_record(&mut self) {
        self.held.extend(&self.framing[usize::from(self.records > 0)]);
        self.records += 1;
    }

    pub fn solution(&mut self, options: &[&str]) -> anyhow::Result<()> {
        self.start_record();
        let held = &mut self.held;
        match self.format {
            Format::Line => {
                options.iter().flat_map(|it| [it, "\n"]).for_each(|it| held.extend(it.as_bytes()));
            }
            Format::Json => {
                held.extend(b"{\"status\":\"solved\",\"options\":");
                serde_json::to_writer(&mut *held, options)?;
                held.extend(b"}\n");
            }
            // A solution of no options still gets a row.
            Format::Csv => {
                for option in if options.is_empty() { &[""] } else { options } {
                    let (number, option) = (self.records, option.replace('"', "\"\""));
                    held.extend(format!("solved,{number},\"{option}\"\n").as_bytes());
                }
            }
        }
        let is_due = self.output.is_terminal() || self.due.has_passed();
        if is_due || self.held.len() >= MOST_BYTES_HELD { self.flush() } else { Ok(()) }
    }

    /// A record that says why there is no solution, or no more.
    pub fn status(&mut self, status: &str) {
        self.start_record();
        let record = match self.format {
            Format::Line => format!("{status}\n"),
            Format::Json => format!("{{\"status\":\"{status}\",\"options\":null}}\n"),
            Format::Csv => format!("{status},,\n"),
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
