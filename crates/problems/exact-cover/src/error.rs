//! What can be wrong with a problem, or with its file.

/// A message repeats at most this much of a word.
const MOST_QUOTED_CHARACTERS: usize = 40;

/// Why an item or an option was refused. Each `String` is the start of the word at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CoverError {
    /// A name is empty, or holds white space, `:` or `|`.
    #[error("`{0}` is not an item's name, which is one word with no `:` or `|`")]
    BadName(String),
    /// A colour is empty, or holds white space.
    #[error("`{0}` needs a colour after its `:`")]
    BadColour(String),
    /// A word holds a control character, or bytes that were not UTF-8.
    #[error("`{0}` holds a control character, or is not UTF-8")]
    BadCharacter(String),
    /// Two items have this name.
    #[error("the item `{0}` is listed twice")]
    DuplicateItem(String),
    /// The upper bound is 0, or is below the lower one.
    #[error("the upper bound of `{0}` must be at least 1, and at least its lower bound")]
    EmptyBounds(String),
    /// In a file, what comes before a primary item's name is not `N|` or `M:N|`.
    #[error("`{0}` is not NAME, N|NAME or M:N|NAME; a `|` between items needs a space before it")]
    BadBounds(String),
    /// In a file, a secondary item has bounds.
    #[error("`{0}` is a secondary item, so it cannot have bounds")]
    BoundedSecondary(String),
    /// A file's line of items has two separators.
    #[error("the line of items has a second `|`")]
    SecondSeparator,
    /// A file has nothing but comments.
    #[error("there is no line of items")]
    NoItems,
    /// An option names an item that was not declared.
    #[error("`{0}` is not one of the items")]
    UnknownItem(String),
    /// An option names an item twice.
    #[error("the option names `{0}` twice")]
    RepeatedItem(String),
    /// An option gives a colour to a primary item.
    #[error("`{0}` is a primary item, so it cannot have a colour")]
    ColouredPrimary(String),
    /// An option names no primary item.
    #[error("the option has no primary item")]
    NoPrimaryItem,
}

/// A [`CoverError`] in a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: CoverError,
}

pub(crate) fn quoted(word: &str) -> String {
    match word.char_indices().nth(MOST_QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}...", &word[..end]),
        None => word.to_owned(),
    }
}
