//! The forms of input, and the choice between them.
//!
//! Plain text is the host: it reads lines and rows. At the start of each line, any form in
//! [`DOCUMENTS`] or [`OPENERS`] may take over until its record or document ends.

mod cover;
mod foreign;
mod form;
mod iss;
mod json;
mod link;
mod npy;
mod overlong;
mod role;
mod rule_names;
mod shaped;
mod text;
mod toml;
mod workbook;
mod xml;

use crate::ReadError;
use crate::found::{Findings, Found};
use crate::grid::Decoder;
use crate::input::Buffer;
use crate::series::{Learner, Series};
pub(crate) use form::Step;
use form::{Claim, DocumentOpener, Form, HEAD, Opener};
use std::sync::Arc;

/// The forms that carry others in their strings. None is read inside another, which is what keeps
/// a small input from nesting without limit. Files for other solvers go before those that they
/// look like.
const DOCUMENTS: &[DocumentOpener] =
    &[workbook::open, foreign::open, toml::open, json::open, xml::open];

/// The other forms beside plain text. To add one, write its `open` and list it here.
const OPENERS: &[Opener] = &[npy::open, iss::open, link::open];

/// Reads a whole input, a step at a time. It never reads from the input itself.
#[derive(Default)]
pub(crate) struct Parser {
    text: text::Text,
    guest: Option<Box<dyn Form>>,
    is_embedded: bool,
    cover: cover::Cover,
    /// Whether it looks for no series but lists, which are part of how lines are read.
    pub(crate) has_no_stencils: bool,
    guests_series: Learner<dyn Series>,
    offer: Option<Arc<dyn Series>>,
}

impl Parser {
    /// Takes one step. If it `may_offer` a series, that has to be taken before the next.
    pub(crate) fn step(
        &mut self,
        buffer: &mut Buffer,
        findings: &mut Findings,
        may_offer: bool,
    ) -> Result<Step, ReadError> {
        if self.text.read_queued(findings)? {
            return Ok(Step::Advanced);
        }
        let learns = may_offer && !self.has_no_stencils;
        if let Some(form) = &mut self.guest {
            let step = form.step(buffer, findings)?;
            if step == Step::Advanced && learns {
                self.offer = form.find_series(buffer, &findings.decoder, &mut self.guests_series);
            }
            if step != Step::Finished {
                return Ok(step);
            }
            self.guest = None;
        }
        if may_offer && let Some(list) = self.text.find_list(buffer, findings, learns) {
            self.offer = Some(list);
            return Ok(Step::Advanced);
        }
        if self.text.is_within_record() {
            return self.text.step(buffer, &findings.decoder, None);
        }
        match claim(buffer, self.is_embedded) {
            Claim::No => match findings.decoder.settings().options.unusual_shape() {
                Some(shape) if !buffer.rest().is_empty() => {
                    self.guest = Some(Box::new(shaped::Shaped::new(shape, buffer.line())));
                    Ok(Step::Advanced)
                }
                _ => {
                    self.watch_for_cover(buffer, &findings.decoder)?;
                    self.text.step(buffer, &findings.decoder, learns.then_some(&mut self.offer))
                }
            },
            Claim::Undecided => Ok(Step::NeedsInput),
            Claim::Yes(form) => {
                self.text.interrupt(&findings.decoder);
                self.guest = Some(form);
                Ok(Step::Advanced)
            }
        }
    }

    fn watch_for_cover(&mut self, buffer: &Buffer, decoder: &Decoder) -> Result<(), ReadError> {
        let is_possible = !self.is_embedded && decoder.last_size().is_none();
        let Some((line, _)) = is_possible.then(|| buffer.peek_line()).flatten() else {
            return Ok(());
        };
        // The options that are held as rows are no records.
        self.cover.note(buffer.line(), line).inspect_err(|_| self.text = Default::default())
    }

    /// The series that the input goes on with, once the records before it have been found.
    pub(crate) fn take_series(&mut self) -> Option<Arc<dyn Series>> {
        self.offer.take_if(|_| !self.text.has_queued())
    }

    /// Reads a record that needs no more input, and says whether there was one.
    pub(crate) fn read_queued(&mut self, findings: &mut Findings) -> bool {
        self.text.read_queued(findings).unwrap_or(false)
    }

    /// Why an input that has ended held no record.
    pub(crate) fn lack_of_records(&self) -> ReadError {
        let named = |line| ReadError::refused(line, "no puzzle found, and this line has \u{fffd}");
        self.cover.refusal().or(self.text.undecoded().map(named)).unwrap_or(ReadError::NoPuzzle)
    }

    /// Whether records wait that need no more input.
    pub(crate) fn has_queued(&self) -> bool {
        self.text.has_queued()
    }

    /// Whether a pause in the input might release records.
    pub(crate) fn awaits_pause(&self) -> bool {
        self.text.awaits_pause() || self.guest.as_ref().is_some_and(|form| form.awaits_pause())
    }

    /// Releases the whole records among the lines that are held back.
    pub(crate) fn release_held(&mut self, findings: &mut Findings) {
        self.guest.iter_mut().for_each(|form| form.release_held(findings));
        self.text.release_held(&findings.decoder);
    }
}

fn claim(buffer: &Buffer, is_embedded: bool) -> Claim {
    let head = &buffer.rest()[..buffer.rest().len().min(HEAD)];
    let is_all = buffer.has_ended() || head.len() == HEAD;
    if !is_all && buffer.peek_line().is_none() {
        return Claim::Undecided;
    }
    claim_head(head, is_all, is_embedded)
}

/// `is_all` says that no more of the input will be shown.
fn claim_head(head: &[u8], is_all: bool, is_embedded: bool) -> Claim {
    let head = &head[head.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..];
    let documents = if is_embedded { &[] } else { DOCUMENTS };
    let documents = documents.iter().map(|open| open(head, read_embedded));
    for claim in documents.chain(OPENERS.iter().map(|open| open(head))) {
        match claim {
            Claim::No => {}
            Claim::Undecided if is_all => {}
            claim => return claim,
        }
    }
    Claim::No
}

/// Whether no other form claims `line`, which has its end, whatever comes after it.
fn is_plain_text(line: &[u8]) -> bool {
    matches!(claim_head(line, false, false), Claim::No)
}

/// Reads text that another form carries. Its lines count from 1.
fn read_embedded(text: &str, decoder: &mut Decoder) -> Vec<Found> {
    let mut findings = Findings::with_decoder(decoder.clone());
    let mut parser = Parser { is_embedded: true, ..Parser::default() };
    let mut buffer = Buffer::whole(text.as_bytes());
    loop {
        match parser.step(&mut buffer, &mut findings, false) {
            Ok(Step::Finished) => break,
            Ok(_) => {}
            Err(error) => return vec![Found::record(buffer.line(), Err(error.to_string()))],
        }
    }
    *decoder = findings.decoder.clone();
    std::iter::from_fn(|| findings.pop()).collect()
}
