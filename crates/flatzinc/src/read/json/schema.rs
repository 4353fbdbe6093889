//! The shape of FlatZinc JSON. Items stay raw until they are read, so that each has a line.

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;

#[derive(Deserialize)]
#[serde(expecting = "a model")]
pub(super) struct Document<'a> {
    #[serde(borrow)]
    pub(super) variables: Declarations<'a>,
    #[serde(borrow, default)]
    pub(super) arrays: Declarations<'a>,
    pub(super) constraints: Vec<&'a RawValue>,
    #[serde(default)]
    pub(super) output: Vec<&'a RawValue>,
    pub(super) solve: &'a RawValue,
    pub(super) version: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(expecting = "a variable")]
pub(super) struct Variable {
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) domain: Option<Json>,
    pub(super) rhs: Option<Json>,
    #[serde(default)]
    pub(super) introduced: bool,
}

#[derive(Deserialize)]
#[serde(expecting = "an array")]
pub(super) struct Array {
    #[serde(rename = "a")]
    pub(super) entries: Vec<Json>,
    #[serde(default)]
    pub(super) ann: Vec<Json>,
}

#[derive(Deserialize)]
#[serde(expecting = "a constraint")]
pub(super) struct Constraint {
    pub(super) id: String,
    pub(super) args: Vec<Json>,
    #[serde(default)]
    pub(super) ann: Vec<Json>,
}

#[derive(Deserialize)]
#[serde(expecting = "a solve item")]
pub(super) struct Solve {
    pub(super) method: String,
    pub(super) objective: Option<Json>,
    #[serde(default)]
    pub(super) ann: Vec<Json>,
}

/// The members of an object in their order, with any name that comes twice.
#[derive(Default)]
pub(super) struct Declarations<'a>(pub(super) Vec<(String, &'a RawValue)>);

impl<'de: 'a, 'a> Deserialize<'de> for Declarations<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Declarations<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object of declarations")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// MiniZinc writes `infinity` bare, which is not JSON. In quotes it reads as a name.
pub(super) fn quote_infinities(source: &str) -> Cow<'_, str> {
    const WORD: &str = "infinity";
    let mut quoted = String::new();
    let (mut copied, mut scanned) = (0, 0);
    let (mut in_string, mut is_escaped) = (false, false);
    for (at, _) in source.match_indices(WORD) {
        for byte in source[scanned..at].bytes() {
            in_string ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
        }
        scanned = at;
        if !in_string {
            let start = at - usize::from(source[..at].ends_with('-'));
            quoted.extend([&source[copied..start], "\"", &source[start..at], WORD, "\""]);
            copied = at + WORD.len();
        }
    }
    if copied == 0 { source.into() } else { (quoted + &source[copied..]).into() }
}
