//! A grid on one line.

use crate::record::Board;

/// Appends the cells, with no newline.
pub(super) fn write(out: &mut Vec<u8>, board: &Board<'_>) {
    match board.classic_cells() {
        Some(cells) => write_classic(out, cells),
        None if board.has_slots() => write_slots(out, board),
        None => write_cells(out, board),
    }
}

#[inline]
pub(super) fn write_classic(out: &mut Vec<u8>, cells: &[u8; 81]) {
    // A loop of fixed length over arrays compiles to straight vector code.
    out.extend_from_slice(&[0; 81]);
    let Some(text) = out.last_chunk_mut::<81>() else { return };
    for index in 0..81 {
        text[index] = if cells[index] == 0 { b'.' } else { cells[index].wrapping_add(b'0') };
    }
}

fn write_cells(out: &mut Vec<u8>, board: &Board<'_>) {
    let spaced = board.symbols.are_numbers(board.size()) || !board.givens.domains().is_empty();
    for index in 0..board.givens.bytes().len() {
        if spaced && index > 0 {
            out.push(b' ');
        }
        board.push_cell(out, index, b'.');
    }
}

/// The usual form of 9x9 pencilmarks: nine slots a cell.
fn write_slots(out: &mut Vec<u8>, board: &Board<'_>) {
    for (index, &given) in board.givens.bytes().iter().enumerate() {
        let candidates = board.candidates(index);
        for value in 1..=9 {
            let open = given == 0 || given == value;
            let allowed = candidates.as_ref().map_or(open, |values| values.contains(&value));
            out.push(if allowed { b'0' + value } else { b'.' });
        }
    }
}
