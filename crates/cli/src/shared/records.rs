//! Records in the formats of grids.

use crate::pipeline::{Category, Page, Severity};
use arcwise::sudoku::formats::{Format, Record, WriteError};
use std::fmt::Display;

/// What comes before the first record.
pub fn header(format: Format) -> Vec<u8> {
    let mut header = Vec::new();
    format.header(&mut header);
    header
}

/// Appends a record that `format` cannot refuse. Only the formats that state rules refuse any, and
/// none refuses [`Record::invalid`].
pub fn write(format: Format, record: &Record<'_>, out: &mut Vec<u8>) {
    let written = format.write(out, record);
    debug_assert_eq!(written, Ok(()));
}

/// Ends the record that is begun, and says whether `format` took it. If not, it is [refused](refuse).
#[inline]
pub fn try_write(format: Format, record: &Record<'_>, line: u64, page: &mut Page<'_>) -> bool {
    let Err(error) = format.write(page.bytes(), record) else { return true };
    refuse(format, &error, line, page);
    false
}

/// Ends the record that is begun as an invalid one, and says why.
#[cold]
pub fn refuse(format: Format, error: &WriteError, line: u64, page: &mut Page<'_>) {
    write(format, &Record::invalid(), page.bytes());
    page.tally(Category::INVALID, 1);
    page.message(Severity::Error, line, error);
}

/// Writes `record` as a line of JSON or CSV, with more fields. Their values need no quoting.
pub fn write_extended(
    out: &mut Vec<u8>,
    format: Format,
    record: &Record<'_>,
    fields: &[(&str, &dyn Display)],
) {
    write(format, record, out);
    let ending = out.split_off(out.len() - if format == Format::Json { "}\n" } else { "\n" }.len());
    for (key, value) in fields {
        let field = if format == Format::Json {
            format!(",\"{key}\":{value}")
        } else {
            format!(",{value}")
        };
        out.extend_from_slice(field.as_bytes());
    }
    out.extend(ending);
}
