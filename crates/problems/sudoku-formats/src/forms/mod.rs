//! The forms of input, and the choice between them.
//!
//! Plain text is the host: it reads lines and rows. At the start of each line, any form in
//! [`OPENERS`] may take over until its record or document ends.

mod iss;
mod json;
mod link;
mod text;
mod toml;
mod xml;

use crate::ReadError;
use crate::found::{Findings, Found};
use crate::grid::Decoder;
use crate::input::{Buffer, split_line};
use crate::limits::{LONGEST_LINE, check_length};
use std::borrow::Cow;
pub(crate) use text::RawList;

/// The forms other than plain text. To add one, write its `open` and list it here.
const OPENERS: &[Opener] = &[toml::open, json::open, xml::open, iss::open, link::open];

/// How far an opener may look ahead.
const HEAD: usize = 4096;

/// Says whether a form starts here. It sees the input from the first visible byte of a line: at
/// least to the end of that line, and at most [`HEAD`] bytes. More bytes must never change a
/// `Yes` or `No`, or the reading would depend on how the input was cut.
type Opener = fn(&[u8]) -> Claim;

enum Claim {
    No,
    /// Only later lines can tell. If none come, this counts as `No`.
    Undecided,
    Yes(Box<dyn Form>),
}

impl Claim {
    fn when(is_claimed: bool, form: impl Form + 'static) -> Self {
        if is_claimed { Self::Yes(Box::new(form)) } else { Self::No }
    }
}

/// A reader of one form, part of the way through it.
trait Form: Send {
    /// Uses some of the buffer. It never asks for input once the buffer has ended.
    fn step(&mut self, buffer: &mut Buffer, findings: &mut Findings) -> Result<Step, ReadError>;

    /// Whether it reads other forms out of its own strings.
    fn embeds_text(&self) -> bool {
        false
    }
}

/// What came of one step of reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Advanced,
    NeedsInput,
    Finished,
}

/// Reads a whole input, a step at a time. It does no I/O.
#[derive(Default)]
pub(crate) struct Parser {
    text: text::Text,
    guest: Option<Box<dyn Form>>,
    is_embedded: bool,
}

impl Parser {
    /// A parser that, if it `is_embedded` in another form, takes no form that embeds text in turn.
    /// That is what keeps a small input from nesting without limit.
    pub(crate) fn new(is_embedded: bool) -> Self {
        Self { is_embedded, ..Self::default() }
    }

    /// Takes one step, which finds about `room` records at most.
    pub(crate) fn step(
        &mut self,
        buffer: &mut Buffer,
        findings: &mut Findings,
        room: usize,
    ) -> Result<Step, ReadError> {
        if let Some(form) = &mut self.guest {
            let step = form.step(buffer, findings)?;
            if step != Step::Finished {
                return Ok(step);
            }
            self.guest = None;
        }
        if self.text.cut_list(buffer, findings, room) {
            return Ok(Step::Advanced);
        }
        match claim(buffer) {
            Claim::Yes(form) if self.is_embedded && form.embeds_text() => {
                self.text.step(buffer, findings)
            }
            Claim::No => self.text.step(buffer, findings),
            Claim::Undecided => Ok(Step::NeedsInput),
            Claim::Yes(form) => {
                self.text.interrupt(findings);
                self.guest = Some(form);
                Ok(Step::Advanced)
            }
        }
    }

    /// Whether a pause in the input might release records.
    pub(crate) fn awaits_pause(&self) -> bool {
        self.text.awaits_pause()
    }

    /// Releases the whole records among the lines that are held back.
    pub(crate) fn release_held(&mut self, findings: &mut Findings) {
        self.text.release_held(findings);
    }
}

fn first_line(head: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(split_line(head).map_or(head, |line| line.0))
}

/// The next line and its length with its end, if all of it has come and it is within the limit.
fn whole_line(buffer: &Buffer) -> Result<Option<(&[u8], usize)>, ReadError> {
    let line = buffer.peek_line();
    let length = line.map_or(buffer.rest().len(), |line| line.0.len());
    check_length("the line", buffer.line(), length, LONGEST_LINE).map(|()| line)
}

fn claim(buffer: &Buffer) -> Claim {
    let head = &buffer.rest()[..buffer.rest().len().min(HEAD)];
    let is_all = buffer.has_ended() || head.len() == HEAD;
    if !is_all && buffer.peek_line().is_none() {
        return Claim::Undecided;
    }
    let head = &head[head.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..];
    for open in OPENERS {
        match open(head) {
            Claim::No => {}
            Claim::Undecided if is_all => {}
            claim => return claim,
        }
    }
    Claim::No
}

/// Reads text that another form carries in a string on `line`.
fn read_embedded(text: &str, line: u64, decoder: &mut Decoder) -> Vec<Found> {
    let mut findings = Findings::with_decoder(decoder.clone());
    let mut parser = Parser::new(true);
    let mut buffer = Buffer::whole(text);
    loop {
        match parser.step(&mut buffer, &mut findings, 0) {
            Ok(Step::Finished) => break,
            Ok(_) => {}
            Err(error) => return vec![Found::record(line, Err(error.to_string()))],
        }
    }
    *decoder = findings.decoder.clone();
    std::iter::from_fn(|| findings.pop()).map(|found| found.on_line(line)).collect()
}
