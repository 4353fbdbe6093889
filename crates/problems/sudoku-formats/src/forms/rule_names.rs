//! Tells the fields of JSON and XML that may change a puzzle, so that none is dropped in silence.

/// How a word starts if it names a kind of sudoku, or a clue other than a given.
const VARIANTS: &[&str] = &[
    "anti",
    "argyle",
    "arrow",
    "asterisk",
    "cage",
    "calcudoku",
    "consecutive",
    "diagonal",
    "disjoint",
    "evenodd",
    "futoshiki",
    "greater",
    "hyper",
    "inequalit",
    "irregular",
    "jigsaw",
    "kenken",
    "killer",
    "knight",
    "kropki",
    "latin",
    "nonconsecutive",
    "odd",
    "palindrome",
    "parity",
    "quadruple",
    "renban",
    "samurai",
    "sandwich",
    "skyscraper",
    "squiggly",
    "sudokux",
    "thermo",
    "whisper",
    "windoku",
    "xsudoku",
    "xv",
];

/// Whole words that name a place for rules, in the singular.
const PLACES: &[&str] = &[
    "area",
    "candidate",
    "constraint",
    "dot",
    "group",
    "layout",
    "pencilmark",
    "region",
    "rule",
    "ruleset",
    "variant",
    "variation",
    "zone",
];

/// Words for the boxes, and the values of theirs that are no news.
const BOXES: &[&str] = &["block", "box", "subgrid"];
const USUAL_BOXES: &[&str] = &["", "2x2", "3", "3x3", "4x4", "5x5", "null", "true"];

/// Names whose value says what kind of puzzle it is.
const KINDS: &[&str] = &["category", "game", "kind", "mode", "style", "type"];

/// Values that ask for nothing.
const PLAIN: &[&str] = &[
    "0", "classic", "default", "false", "no", "none", "normal", "null", "regular", "standard",
    "sudoku",
];

/// A warning that the `field` called `name` is not read, if it may change the puzzle. `value` is
/// its text, or `None` if that is not at hand.
pub(super) fn warning(field: &str, name: &str, value: Option<&str>) -> Option<String> {
    may_change_puzzle(name, value).then(|| ignored(field, name))
}

pub(super) fn ignored(field: &str, name: &str) -> String {
    let name: String = name.chars().take(40).collect();
    format!("the {field} {name:?} is ignored: only the grid is read")
}

/// Whether the text under `name` may say what kind of puzzle it is.
pub(super) fn names_a_kind(name: &str) -> bool {
    words(name).iter().any(|word| KINDS.contains(&singular(word)))
}

fn may_change_puzzle(name: &str, value: Option<&str>) -> bool {
    let name = words(name);
    let has = |list: &[&str]| name.iter().any(|word| list.contains(&singular(word)));
    let value = || value.map(words);
    let is_variant =
        |word: &String| word == "even" || VARIANTS.iter().any(|start| word.starts_with(start));
    if has(PLACES) || name.iter().any(is_variant) {
        value().is_none_or(|words| words.iter().any(|word| !PLAIN.contains(&word.as_str())))
    } else if has(BOXES) {
        value().is_none_or(|words| !USUAL_BOXES.contains(&words.join("x").as_str()))
    } else {
        let names_variant =
            |words: Vec<_>| words.iter().any(|word| word == "x" || is_variant(word));
        has(KINDS) && value().is_some_and(names_variant)
    }
}

fn singular(word: &str) -> &str {
    if word == "boxes" { "box" } else { word.trim_end_matches('s') }
}

/// The words of `snake_case`, `camelCase` or prose, in small letters.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(text.len());
    let mut is_after_small = false;
    for symbol in text.chars() {
        if is_after_small && symbol.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if symbol.is_alphanumeric() { symbol.to_ascii_lowercase() } else { ' ' });
        is_after_small = symbol.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
