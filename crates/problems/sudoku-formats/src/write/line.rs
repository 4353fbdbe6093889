//! A grid on one line.

use super::record::Board;

/// Appends the cells, with no newline.
#[inline]
pub(super) fn write(out: &mut Vec<u8>, board: &Board<'_>) {
    let plain = board.givens.domains().is_empty() && board.symbols.count().is_none();
    match <&[u8; 81]>::try_from(board.givens.bytes()) {
        Ok(cells) if plain => {
            let digit = |&value: &u8| if value == 0 { b'.' } else { value.wrapping_add(b'0') };
            out.extend(cells.iter().map(digit));
        }
        Ok(_) if board.symbols.count().is_none() => write_slots(out, board),
        _ => write_cells(out, board),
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
