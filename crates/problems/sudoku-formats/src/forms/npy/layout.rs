//! What the header of a `.npy` file says: where its puzzles lie, and how its numbers are written.

use arcwise_sudoku::Shape;
use npyz::half::f16;
use npyz::{DType, Deserialize, NpyFile, NpyHeader, Order, TypeChar};
use std::io;

/// The magic, the version and the header's length are within this many bytes.
const PREAMBLE: usize = 12;

/// The header of an array of numbers is a tenth of this.
const LONGEST_HEADER: usize = 1 << 10;

const NOT_NUMBERS: &str = "only NumPy arrays of integers, or of floats of up to 64 bits, are read: \
    convert this one with astype(), or write it with numpy.savetxt()";

type ReadNumbers = fn(NpyFile<&[u8]>, usize) -> io::Result<Vec<f64>>;

pub(super) struct Layout {
    header: NpyHeader,
    read_numbers: ReadNumbers,
    /// The bytes of one number.
    pub width: usize,
    pub puzzles: u64,
    /// The numbers of one puzzle.
    pub cells: usize,
}

/// The length of the header at the start of `bytes`, once enough has come to tell.
pub(super) fn header_length(bytes: &[u8]) -> Option<usize> {
    let length = match *bytes.first_chunk::<PREAMBLE>()? {
        [.., 1, _, a, b, _, _] => 10 + usize::from(u16::from_le_bytes([a, b])),
        [.., a, b, c, d] => PREAMBLE.saturating_add(u32::from_le_bytes([a, b, c, d]) as usize),
    };
    Some(length.min(LONGEST_HEADER))
}

impl Layout {
    /// `size` is the size that the options fix, if they do.
    pub fn parse(header: &[u8], size: Option<usize>) -> Result<Self, String> {
        // The library would take any time over nested brackets, and overflow on a huge shape.
        let text = header.get(10..).unwrap_or_default();
        let count = |wanted: &[u8]| {
            text.iter()
                .skip_while(|&&byte| byte != b'{')
                .filter(|byte| wanted.contains(byte))
                .count()
        };
        let nests = text.iter().filter(|byte| b"[({".contains(byte)).count() > 2;
        if header.len() == LONGEST_HEADER || nests || count(b"xX*") > 0 || count(b"0123456789") > 19
        {
            return Err(NOT_NUMBERS.to_owned());
        }
        let header = NpyHeader::from_reader(header)
            .map_err(|_| "the header of the NumPy array is damaged")?;
        let (read_numbers, width) = number_reader(&header.dtype()).ok_or(NOT_NUMBERS)?;
        let (puzzles, cells) = divide(header.shape(), size).ok_or_else(|| {
            let sides: Vec<_> = header.shape().iter().map(u64::to_string).collect();
            format!(
                "a NumPy array of shape ({}) holds no puzzles: use (81), (9, 9), (N, 81) or (N, 9, 9), or the like at another size",
                sides.join(", ")
            )
        })?;
        Ok(Self { header, read_numbers, width, puzzles, cells })
    }

    /// Whether the cells of a puzzle are scattered over the file.
    pub fn is_column_major(&self) -> bool {
        self.header.order() == Order::Fortran
    }

    /// Where the file has the number that is at `index` when the last axis counts fastest.
    pub fn place(&self, mut index: u64) -> u64 {
        let axes = self.header.shape().iter().zip(self.header.strides()).rev();
        let offset = |(side, stride): (&u64, &u64)| {
            let along = index % side;
            index /= side;
            along * stride
        };
        axes.map(offset).sum()
    }

    pub fn numbers(&self, bytes: &[u8]) -> io::Result<Vec<f64>> {
        (self.read_numbers)(
            NpyFile::with_header(self.header.clone(), bytes),
            bytes.len() / self.width,
        )
    }
}

fn number_reader(dtype: &DType) -> Option<(ReadNumbers, usize)> {
    fn read<T: Deserialize>(
        file: NpyFile<&[u8]>,
        count: usize,
        widen: fn(T) -> f64,
    ) -> io::Result<Vec<f64>> {
        let numbers = file.data().map_err(io::Error::other)?;
        numbers.take(count).map(|number| number.map(widen)).collect()
    }
    let DType::Plain(kind) = dtype else { return None };
    let width = kind.num_bytes()?;
    let reader: ReadNumbers = match (kind.type_char(), width) {
        (TypeChar::Int, 1) => |file, count| read::<i8>(file, count, f64::from),
        (TypeChar::Int, 2) => |file, count| read::<i16>(file, count, f64::from),
        (TypeChar::Int, 4) => |file, count| read::<i32>(file, count, f64::from),
        (TypeChar::Int, 8) => |file, count| read::<i64>(file, count, |number| number as f64),
        (TypeChar::Uint, 1) => |file, count| read::<u8>(file, count, f64::from),
        (TypeChar::Uint, 2) => |file, count| read::<u16>(file, count, f64::from),
        (TypeChar::Uint, 4) => |file, count| read::<u32>(file, count, f64::from),
        (TypeChar::Uint, 8) => |file, count| read::<u64>(file, count, |number| number as f64),
        (TypeChar::Float, 2) => |file, count| read::<f16>(file, count, f64::from),
        (TypeChar::Float, 4) => |file, count| read::<f32>(file, count, f64::from),
        (TypeChar::Float, 8) => |file, count| read::<f64>(file, count, f64::from),
        _ => return None,
    };
    Some((reader, width))
}

/// How many puzzles an array holds, and how many cells each has.
fn divide(shape: &[u64], size: Option<usize>) -> Option<(u64, usize)> {
    let is_size = |side: u64| usize::try_from(side).is_ok_and(|side| Shape::new(side).is_ok());
    let is_flat = |cells: u64| cells.isqrt().pow(2) == cells && is_size(cells.isqrt());
    // Axes of length 1, such as the channel of an image, change nothing.
    let sides: Vec<u64> = shape.iter().copied().filter(|&side| side != 1).collect();
    let (puzzles, cells) = match sides[..] {
        [cells] if is_flat(cells) => (1, cells),
        [puzzles, cells]
            if is_flat(cells) && size.is_some_and(|size| cells.isqrt() == size as u64) =>
        {
            (puzzles, cells)
        }
        [rows, columns] if rows == columns && is_size(rows) => (1, rows * columns),
        [puzzles, cells] if is_flat(cells) => (puzzles, cells),
        [puzzles, rows, columns] if rows == columns && is_size(rows) => (puzzles, rows * columns),
        _ => return None,
    };
    Some((puzzles, cells as usize))
}
