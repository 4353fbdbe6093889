//! The most that a reader takes. Each is far above real use, and listed in docs/formats.md.

/// The longest line, in bytes after decompression.
pub(crate) const LONGEST_LINE: usize = 1 << 20;
/// The largest JSON record, XML tag or puzzle with its rules, in bytes after decompression.
pub(crate) const LARGEST_RECORD: usize = 1 << 20;
/// The largest puzzle in a TOML file, in bytes.
pub(crate) const LARGEST_TOML_PUZZLE: usize = 4 << 20;
/// How deep JSON arrays and objects, or XML elements, may nest.
pub(crate) const DEEPEST_NESTING: usize = 32;

/// Why a record that nests past [`DEEPEST_NESTING`] is invalid.
pub(crate) fn too_deep() -> String {
    format!("nesting is deeper than the limit of {DEEPEST_NESTING} levels")
}
