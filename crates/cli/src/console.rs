//! Standard error: messages and the progress bar.

use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

/// Messages of one kind that are shown before the rest are only counted.
pub const MOST_MESSAGES: usize = 10;

/// Writes one line to standard error, [`escaped`]. Unlike `eprintln!`, it does not panic if that is
/// closed.
pub fn say(message: impl Display) {
    let _ = io::stderr().write_all((escaped(&message.to_string()) + "\n").as_bytes());
}

/// Shows the first few messages about some input, and counts the rest.
#[derive(Default)]
pub struct Messages(usize);

impl Messages {
    /// Says `text` of a line of `file`, unless enough has been said.
    pub fn add(&mut self, file: &str, line: impl Display, text: impl Display) {
        self.0 += 1;
        if self.0 <= MOST_MESSAGES {
            say(format_args!("arcwise: {file}:{line}: {text}"));
        }
    }

    /// Says how many were not shown.
    pub fn finish(self) {
        if let hidden @ 1.. = self.0.saturating_sub(MOST_MESSAGES) {
            say(format_args!("arcwise: {hidden} more messages like these are not shown"));
        }
    }
}

/// `text` with each character that would steer a terminal spelt out as in JSON: `\u001b`.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for symbol in text.chars() {
        // These end a line, or turn the text after them round.
        let steers = matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if symbol.is_control() || steers {
            escaped += &format!("\\u{:04x}", u32::from(symbol));
        } else {
            escaped.push(symbol);
        }
    }
    escaped
}

/// `text` with each of its lines [`escaped`].
pub fn escaped_lines(text: &str) -> String {
    text.split('\n').map(escaped).collect::<Vec<_>>().join("\n")
}

/// A progress bar that is drawn only on a terminal, and costs nothing elsewhere.
#[derive(Clone, Default)]
pub struct Meter(Option<ProgressBar>);

impl Meter {
    /// A bar that is full at `length`, or a spinner if that is not known.
    pub fn new(length: Option<u64>) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let (bar, template) = match length {
            // A single step gives nothing to estimate from.
            Some(length @ 2..) => {
                (ProgressBar::new(length), "{bar:30} {percent:>3}% {msg} ({eta} left)")
            }
            _ => (ProgressBar::new_spinner(), "{spinner} {msg} ({elapsed})"),
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        bar.enable_steady_tick(Duration::from_millis(200));
        Self(Some(bar))
    }

    /// Moves the bar to `position`.
    pub fn update(&self, position: u64, message: impl Display) {
        if let Some(bar) = &self.0 {
            bar.set_position(position);
            bar.set_message(escaped(&message.to_string()));
        }
    }

    /// Hides the bar while `print` writes to the terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Removes the bar for good.
    pub fn clear(&self) {
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
        }
    }
}
