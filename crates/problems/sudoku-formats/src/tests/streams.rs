//! Encodings, limits, and input that pauses.

use super::*;
use crate::ReadError;
use flate2::{Compression, write::GzEncoder};
use std::io::Write;
use std::sync::Arc;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn encodings_and_compression_change_nothing() {
    let text = format!("Rätsel\r\n{}", laid_out(PUZZLE, "c c c c c c c c c\r", "·"));
    let marked = format!("\u{feff}{text}");
    let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let latin = text.replace('·', ".").chars().map(|symbol| symbol as u8).collect();
    let two_members = [gzip(&text.as_bytes()[..50]), gzip(&text.as_bytes()[50..])].concat();
    for bytes in [little(&marked), big, latin, gzip(&little(&marked)), two_members, marked.into()] {
        assert_eq!(read(bytes), [PUZZLE]);
    }
}

#[test]
fn bytes_that_are_no_text_are_named() {
    let unmarked: Vec<_> = PUZZLE.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let wide = format!("\u{feff}{PUZZLE}");
    let wide: Vec<_> = wide.chars().flat_map(|symbol| u32::from(symbol).to_le_bytes()).collect();
    assert!(read(unmarked)[0].contains("UTF-16 without its byte-order mark"));
    assert!(read(wide)[0].contains("UTF-32"));
    assert!(read(b"size = 4\nsymbols = \"abc\xe9\"\n")[0].contains("not UTF-8"));
}

#[test]
fn a_latin_1_blank_is_named() {
    for (cells, pattern) in [
        (PUZZLE, "ccccccccc"),
        (SPARSE, "c c c | c c c | c c c"),
        (SPARSE, "c;c;c;c;c;c;c;c;c"),
        (PUZZLE, &"c".repeat(81)),
        (PUZZLE, &"c ".repeat(81)),
        (SMALL, "cccc"),
        (SMALL, &"c".repeat(16)),
    ] {
        let text = laid_out(cells, pattern, "·");
        let found = read(text.chars().map(|symbol| symbol as u8).collect::<Vec<_>>());
        assert!(found.len() == 1 && found[0].contains("not UTF-8"), "{text}{found:?}");
    }
    let titled =
        [b"\xd1\xf3\xe4\xee\xea\xf3 12\n", laid_out(PUZZLE, "ccccccccc", ".").as_bytes()].concat();
    assert_eq!(read(titled.repeat(3)), [PUZZLE; 3]);
}

#[test]
fn unreadable_input_is_named_after_what_came_before_it() {
    let packed = gzip(format!("{PUZZLE}\n").as_bytes());
    let found = read(&packed[..packed.len() - 3]);
    assert!(found[0] == PUZZLE && found[1].contains("damaged gzip"), "{found:?}");
    assert!(read(b"PK\x03\x04....")[0].contains("save it as CSV"));
}

#[test]
fn an_endless_record_is_refused() {
    for start in ["", "{\"puzzle\":\"", "<?xml ", "size = 9\n", ".Cage~", "f-puzzles.com/?load="] {
        let mut reader =
            Reader::new(start.as_bytes().chain(io::repeat(b'1')), ReadOptions::default());
        let error = reader
            .find_map(|record| record.err().filter(|error| matches!(error, ReadError::Refused(_))));
        assert!(error.unwrap().to_string().contains("limit of"), "{start}");
        assert!(reader.next().is_none());
    }
}

#[test]
fn a_whole_record_is_given_while_the_input_stays_open() {
    let (pipe, mut writer) = io::pipe().unwrap();
    let mut reader = Reader::new(pipe, ReadOptions::default());
    let json = format!("{{\"puzzle\":\"{PUZZLE}\"}}\n");
    let line = format!("{PUZZLE}\n");
    for (text, wanted) in [
        (&line, PUZZLE),
        (&line, PUZZLE),
        (&json, PUZZLE),
        (&laid_out(PUZZLE, "ccccccccc", "."), PUZZLE),
        (&format!("{SMALL}\n"), SMALL),
    ] {
        writer.write_all(text.as_bytes()).unwrap();
        assert_eq!(line_of(&Record::of(&reader.next().unwrap().unwrap())), wanted);
    }
    drop(writer);
    assert!(reader.next().is_none());
}

#[test]
fn a_pause_within_a_grid_releases_none_of_it() {
    let (pipe, mut writer) = io::pipe().unwrap();
    let text = laid_out(&[PUZZLE, SPARSE].concat(), "c,c,c,c,c,c,c,c,c", "");
    let typist = std::thread::spawn(move || {
        let (start, rest) = text.split_at(text.find(",,,,,,,,\n").unwrap() + 9);
        writer.write_all(start.as_bytes()).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(300));
        writer.write_all(rest.as_bytes()).unwrap();
    });
    let reader = Reader::new(pipe, ReadOptions::default());
    let found: Vec<_> = reader.map(|puzzle| line_of(&Record::of(&puzzle.unwrap()))).collect();
    typist.join().unwrap();
    assert_eq!(found, [PUZZLE, SPARSE]);
}

#[test]
fn chunks_keep_to_their_size_and_share_their_rules() {
    let text = format!("{PUZZLE}\n").repeat(10);
    let mut reader = Reader::on(Source::new(Cursor::new(text), true), ReadOptions::default());
    let mut blocks = Vec::new();
    while let Some(chunk) = reader.next_chunk(4).unwrap() {
        let [Entry::Puzzles(block)] = &chunk.parse()[..] else { panic!("not one block") };
        blocks.push((block.clone(), reader.has_backlog()));
    }
    let sizes: Vec<_> =
        blocks.iter().map(|(block, has_backlog)| (block.len(), *has_backlog)).collect();
    assert_eq!(sizes, [(4, true), (4, true), (2, false)]);
    assert!(Arc::ptr_eq(blocks[0].0.rules(), blocks[2].0.rules()));
    assert_eq!(reader.bytes_read(), 820);
}
