//! Links of Interactive Sudoku Solver, whose parameter `q` is the text of a puzzle.

use percent_encoding::percent_decode_str;

const SITE: &str = "/interactive-sudoku-solver";

/// What may follow the text: more of the address, or the prose or table that the link stands in.
const ENDS: [char; 10] = ['&', '#', '"', '>', ')', ']', ',', ';', '\t', ' '];

/// Whether `line` starts with a link to the site, or to a copy of it that holds a puzzle.
pub(crate) fn is_link(line: &str) -> bool {
    if !line.contains('/') || line.starts_with(['#', '%', '/']) {
        return false;
    }
    let address = line.split_once("](").map_or(line, |markdown| markdown.1);
    let address = address.split([' ', '\t', ',', ';']).next().unwrap_or_default();
    let is_address = address.contains("://") || address.contains(".github.io/");
    is_address && (address.to_ascii_lowercase().contains(SITE) || address.contains("?q=."))
}

/// The text in a link.
pub(super) fn open(link: &str) -> Result<String, String> {
    let (_, query) = link.split_once("?q=").or(link.split_once("&q=")).unwrap_or_default();
    match query.split(ENDS).next().unwrap_or_default().replace('+', " ").as_str() {
        "" => Err("the link holds no ISS puzzle: it has no `q=`".to_owned()),
        text => Ok(percent_decode_str(text).decode_utf8_lossy().into_owned()),
    }
}
