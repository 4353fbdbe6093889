//! The format of Knuth's programs DLX1, DLX2 and DLX3.

use crate::error::{CoverError, ReadError, quoted};
use crate::problem::ExactCover;

impl ExactCover {
    /// Reads a problem in Knuth's format: a line of primary items, `|` and secondary items, then a
    /// line for each option. A primary item may start with `N|` or `M:N|`, its bounds. Lines that
    /// are blank or start with `|` are comments.
    ///
    /// An option with no primary item is left out, as Knuth's programs leave it out, and is listed
    /// in [`warnings`](Self::warnings).
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let numbered = (1..).zip(lines(text).map(str::trim));
        let mut content = numbered.filter(|(_, text)| !text.is_empty() && !text.starts_with('|'));
        let Some((line, items)) = content.next() else {
            return Err(ReadError { line: lines(text).count().max(1), cause: CoverError::NoItems });
        };
        let mut problem = Self::new();
        problem.read_items(items).map_err(|cause| ReadError { line, cause })?;
        for (line, option) in content {
            // Splitting bytes is much quicker, and right unless the line has a rarer kind of space.
            let added = match option.is_ascii() && !option.contains('\u{b}') {
                true => problem.add_written(option.split_ascii_whitespace(), option),
                false => problem.add_written(option.split_whitespace(), option),
            };
            match added.map_err(|cause| ReadError { line, cause }) {
                Ok(_) => {}
                Err(error) if error.cause == CoverError::NoPrimaryItem => {
                    problem.ignored.push(error)
                }
                Err(error) => return Err(error),
            }
        }
        Ok(problem)
    }

    /// The options that [`parse`](Self::parse) left out, each with its line and the reason.
    pub fn warnings(&self) -> &[ReadError] {
        &self.ignored
    }

    fn read_items(&mut self, line: &str) -> Result<(), CoverError> {
        let mut are_secondary = false;
        for mut word in line.split_whitespace() {
            while let Some(rest) = word.strip_prefix('|') {
                if std::mem::replace(&mut are_secondary, true) {
                    return Err(CoverError::SecondSeparator);
                }
                word = rest;
            }
            match word.split_once('|') {
                None if word.is_empty() => {}
                None if are_secondary => self.add_secondary(word)?,
                None => self.add_primary(word)?,
                Some((bounds, name)) => {
                    let bounds = read_bounds(bounds).filter(|_| !name.is_empty());
                    let (least, most) =
                        bounds.ok_or_else(|| CoverError::BadBounds(quoted(word)))?;
                    if are_secondary {
                        return Err(CoverError::BoundedSecondary(quoted(name)));
                    }
                    self.add_bounded(name, least..=most)?;
                }
            }
        }
        Ok(())
    }
}

/// `N` or `M:N`. No digits stand for 0, as they do to Knuth.
fn read_bounds(text: &str) -> Option<(u32, u32)> {
    let number = |digits: &str| {
        digits
            .chars()
            .try_fold(0_u32, |sum, digit| sum.checked_mul(10)?.checked_add(digit.to_digit(10)?))
    };
    let (least, most) = text.split_once(':').unwrap_or((text, text));
    number(least).zip(number(most))
}

/// Lines that end in LF, CRLF or CR.
fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}
