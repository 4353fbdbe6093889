//! The forms of input, and the choice between them.
//!
//! Plain text is the host: it reads lines and rows. At the start of each line, any form in
//! [`OPENERS`] may take over until its record or document ends.

mod json;
mod text;
mod xml;

use crate::ReadError;
use crate::found::{Findings, Found};
use crate::grid::Decoder;
use crate::input::Buffer;
pub(crate) use text::RawList;

/// The forms other than plain text. To add one, write its `open` and list it here.
const OPENERS: &[Opener] = &[json::open, xml::open];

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

/// Reads text that another form carries in a string on `line`. Text that is embedded in turn
/// would let a small input nest without limit, so the carriers are not looked for.
fn read_embedded(text: &str, line: u64, decoder: &mut Decoder) -> Vec<Found> {
    let mut findings = Findings::with_decoder(decoder.clone());
    let mut parser = Parser { is_embedded: true, ..Parser::default() };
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
