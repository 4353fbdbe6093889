//! Notices when several pictures go into one file, which no viewer would open.

use crate::console;
use memchr::memmem;

const OPENING: &[u8] = b"<svg ";

#[derive(Default)]
pub(super) struct Pictures {
    /// Known from the first bytes written, so that other formats are never searched.
    is_svg: Option<bool>,
    in_this_file: usize,
    share_a_file: bool,
}

impl Pictures {
    /// Takes note of whole lines that are written.
    pub fn note(&mut self, lines: &[u8]) {
        if !lines.is_empty() && *self.is_svg.get_or_insert(lines.starts_with(OPENING)) {
            self.in_this_file += memmem::find_iter(lines, OPENING).count();
            self.share_a_file |= self.in_this_file > 1;
        }
    }

    pub fn next_file(&mut self) {
        self.in_this_file = 0;
    }

    pub fn warn(&self, has_file_for_each_puzzle: bool) {
        let remedy = if has_file_for_each_puzzle {
            "to draw each solution of a puzzle, pipe them to `convert --to svg -o 'p-{}.svg'`"
        } else {
            "-o 'p-{}.svg' writes a file for each puzzle"
        };
        if self.share_a_file {
            console::say(format_args!(
                "arcwise: warning: several pictures in one stream are no valid SVG file; {remedy}"
            ));
        }
    }
}
