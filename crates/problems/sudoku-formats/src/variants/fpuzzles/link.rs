//! Links that hold a whole puzzle, as JSON compressed with lz-string.

use crate::variants::draft::base_64_digit;
use std::ops::Range;

/// The last is where f-puzzles keeps its compact links: they are refused, not skipped as titles.
const HOSTS: [&str; 5] = [
    "f-puzzles.com",
    "sudokupad.app",
    "crackingthecryptic.com",
    "sudokupad.svencodes.com",
    "tinyurl.com",
];

/// What comes before the data, the longer first.
const MARKERS: [&str; 3] = ["load=", "fpuzzles", "fpuz"];

/// What `{"s`, the start of a puzzle, is compressed to.
const BARE_DATA: &str = "N4Ig";

/// What may follow the data: more of the address, or the text or table that the link stands in.
const ENDS: [char; 11] = ['&', '?', '#', '"', '\'', '>', ')', ']', ',', ';', '\t'];

/// Far more than any puzzle takes. A short link can expand to gigabytes.
const LONGEST_TEXT: usize = 1 << 20;

const DAMAGED: &str = "the link is damaged or cut short";

pub(super) fn looks_like(text: &str) -> bool {
    let address = text.split_once("://").map_or(text, |(_, rest)| rest);
    let host = address.split(['/', '?']).next().unwrap_or_default().to_ascii_lowercase();
    let is_known = !host.contains(' ') && HOSTS.iter().any(|known| host.ends_with(known));
    is_known || text.starts_with("fpuzzlesN") || text.starts_with(BARE_DATA)
}

/// The JSON in a link.
pub(super) fn open(link: &str) -> Result<String, String> {
    // The data is long and may spell a marker by chance, so the earliest one counts.
    let places = MARKERS.iter().filter_map(|marker| Some((link.find(marker)?, marker.len())));
    let places = places.chain(link.starts_with(BARE_DATA).then_some((0, 0)));
    let (start, length) = places.min_by_key(|place| place.0).ok_or(
        "the link holds no f-puzzles data; open it and export a full f-puzzles link or its JSON",
    )?;
    let data = link[start + length..].split(ENDS).next().unwrap_or_default();
    let escapes = [("%2B", "+"), ("%2F", "/"), ("%3D", "="), ("%20", "+"), (" ", "+"), ("-", "/")];
    let data = escapes.iter().fold(data.to_owned(), |data, (escape, plain)| {
        data.replace(escape, plain).replace(&escape.to_lowercase(), plain)
    });
    let digits = data.trim_end_matches('=').bytes().map(|digit| base_64_digit(digit, *b"+/"));
    decompress(&digits.collect::<Option<Vec<u8>>>().ok_or(DAMAGED)?)
}

/// lz-string's variety of LZW. The libraries for it cannot stop at a limit.
fn decompress(digits: &[u8]) -> Result<String, String> {
    const FIRST_PHRASE: usize = 3;
    let mut bits = digits.iter().flat_map(|digit| (0..6).rev().map(move |bit| digit >> bit & 1));
    let mut read = |width: u32| {
        (0..width)
            .try_fold(0, |value, bit| Some(value | usize::from(bits.next()?) << bit))
            .ok_or(DAMAGED)
    };
    let mut text: Vec<u16> = Vec::new();
    // Each phrase is a part of the text so far.
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        // Any phrase but the first also defines a new one: the previous one, and one more unit.
        let pending = previous.map(|previous| previous.start..previous.end + 1);
        let codes = FIRST_PHRASE + phrases.len() + usize::from(pending.is_some());
        match read(codes.next_power_of_two().ilog2())? {
            code @ (0 | 1) => {
                text.push(read(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            2 => return Ok(String::from_utf16_lossy(&text)),
            code => {
                let phrase = phrases.iter().chain(&pending).nth(code - FIRST_PHRASE);
                // The pending phrase ends in its own first unit, so it is copied one at a time.
                phrase.ok_or(DAMAGED)?.clone().for_each(|index| text.push(text[index]));
            }
        }
        if text.len() > LONGEST_TEXT {
            return Err(format!("the link expands to more than {} MiB", LONGEST_TEXT >> 20));
        }
        phrases.extend(pending);
        previous = Some(start..text.len());
    }
}
