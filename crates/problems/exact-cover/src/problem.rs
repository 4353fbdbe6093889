//! Items and options.

use crate::error::{CoverError, ReadError, quoted};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// Items, and options that each cover some of them. A solution is a set of options that covers each
/// primary item once, or within its bounds, and each secondary item at most once. Options that give
/// a secondary item the same colour may share it.
#[derive(Clone, Debug, Default)]
pub struct ExactCover {
    pub(crate) items: Vec<Item>,
    item_numbers: FxHashMap<Box<str>, usize>,
    colour_numbers: FxHashMap<Box<str>, usize>,
    /// The options as they were written, end to end, and where each ends.
    text: String,
    ends: Vec<usize>,
    pub(crate) ignored: Vec<ReadError>,
    /// Scratch space: the items of one option, each with its colour.
    entries: Vec<(usize, Option<usize>)>,
    /// How many options have been offered, refused ones included.
    offers: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) name: Box<str>,
    /// `None` for a secondary item.
    pub(crate) bounds: Option<RangeInclusive<u32>>,
    /// The options that name it with no colour.
    pub(crate) plain: Vec<usize>,
    /// The others, each after its colour.
    pub(crate) coloured: Vec<(usize, usize)>,
    last_offer: u64,
}

impl ExactCover {
    /// A problem with no items and no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item that a solution covers exactly once.
    pub fn add_primary(&mut self, name: &str) -> Result<(), CoverError> {
        self.add_item(name, Some(1..=1))
    }

    /// Adds a primary item with multiplicities: a solution covers it so many `times`.
    pub fn add_bounded(
        &mut self,
        name: &str,
        times: RangeInclusive<u32>,
    ) -> Result<(), CoverError> {
        if times.is_empty() || *times.end() == 0 {
            return Err(CoverError::EmptyBounds(quoted(name)));
        }
        self.add_item(name, Some(times))
    }

    /// Adds an item that a solution covers at most once, or in only one colour.
    pub fn add_secondary(&mut self, name: &str) -> Result<(), CoverError> {
        self.add_item(name, None)
    }

    fn add_item(
        &mut self,
        name: &str,
        bounds: Option<RangeInclusive<u32>>,
    ) -> Result<(), CoverError> {
        if !is_word(name) || name.contains([':', '|']) {
            return Err(CoverError::BadName(quoted(name)));
        }
        check_characters(name)?;
        if self.item_numbers.contains_key(name) {
            return Err(CoverError::DuplicateItem(quoted(name)));
        }
        self.item_numbers.insert(name.into(), self.items.len());
        let (plain, coloured) = Default::default();
        self.items.push(Item { name: name.into(), bounds, plain, coloured, last_offer: 0 });
        Ok(())
    }

    /// Adds an option, and gives its number, from 0. Each word is an item's name, or `name:colour`
    /// for a secondary item. One must be a primary item. After an error the problem is as before.
    pub fn add_option(
        &mut self,
        words: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<usize, CoverError> {
        let words: Vec<_> = words.into_iter().collect();
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        self.add_written(words.iter().copied(), &words.join(" "))
    }

    /// Adds the option of `words`, which is to be shown as `text`.
    pub(crate) fn add_written<'a>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        text: &str,
    ) -> Result<usize, CoverError> {
        self.entries.clear();
        self.offers += 1;
        for word in words {
            let entry = self.entry(word)?;
            self.entries.push(entry);
        }
        if self.entries.iter().all(|&(item, _)| self.items[item].bounds.is_none()) {
            return Err(CoverError::NoPrimaryItem);
        }
        let option = self.ends.len();
        for &(item, colour) in &self.entries {
            match colour {
                Some(colour) => self.items[item].coloured.push((colour, option)),
                None => self.items[item].plain.push(option),
            }
        }
        self.text.push_str(text);
        self.ends.push(self.text.len());
        Ok(option)
    }

    /// The item and the colour that `word` names.
    fn entry(&mut self, word: &str) -> Result<(usize, Option<usize>), CoverError> {
        let colon = word.bytes().position(|byte| byte == b':');
        let name = &word[..colon.unwrap_or(word.len())];
        let Some(&number) = self.item_numbers.get(name) else {
            check_characters(word)?;
            return Err(CoverError::UnknownItem(quoted(if name.is_empty() { word } else { name })));
        };
        let item = &mut self.items[number];
        if std::mem::replace(&mut item.last_offer, self.offers) == self.offers {
            return Err(CoverError::RepeatedItem(quoted(name)));
        }
        let Some(colour) = colon.map(|colon| &word[colon + 1..]) else { return Ok((number, None)) };
        if item.bounds.is_some() {
            return Err(CoverError::ColouredPrimary(quoted(name)));
        }
        if let Some(&known) = self.colour_numbers.get(colour) {
            return Ok((number, Some(known)));
        }
        if !is_word(colour) {
            return Err(CoverError::BadColour(quoted(word)));
        }
        check_characters(word)?;
        let new = self.colour_numbers.len();
        self.colour_numbers.insert(colour.into(), new);
        Ok((number, Some(new)))
    }

    /// How many options there are.
    pub fn option_count(&self) -> usize {
        self.ends.len()
    }

    /// The option with this number, as it was written.
    pub fn option(&self, number: usize) -> Option<&str> {
        let end = *self.ends.get(number)?;
        Some(&self.text[number.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(char::is_whitespace)
}

/// Bytes that are not UTF-8 all decode to one character, which would make different names the same.
fn check_characters(word: &str) -> Result<(), CoverError> {
    match word.contains(|symbol: char| symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER)
    {
        true => Err(CoverError::BadCharacter(quoted(word))),
        false => Ok(()),
    }
}
