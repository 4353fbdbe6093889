//! A changed byte breaks a zip archive's checksum, so sheets are fuzzed bare and packed here.

use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// The xlsx file that has `sheet`, if that is the XML of one.
pub fn around(sheet: &[u8]) -> Option<Vec<u8>> {
    if !sheet.starts_with(b"<worksheet>") {
        return None;
    }
    let link = |kind: &str, target: &str| {
        let link = format!("<Relationship Id='a' Type='{KINDS}/{kind}' Target='{target}'/>");
        format!("<Relationships>{link}</Relationships>").into_bytes()
    };
    let book = b"<workbook><sheets><sheet name='A' sheetId='1' r:id='a'/></sheets></workbook>";
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")[..]),
        ("xl/workbook.xml", book),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/a.xml")),
        ("xl/worksheets/a.xml", sheet),
    ] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    Some(archive.finish().unwrap().into_inner())
}
