//! Turns arrays and lines into rows of bytes, as a grid holds its cells.

use super::batch::{Job, for_rows};
use super::rules::Layout;
use crate::errors::invalid_row;
use crate::run::Search;
use arcwise::sudoku::Cell;
use numpy::ndarray::s;
use numpy::{Element, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use std::fmt::Display;
use std::ops::BitOrAssign;

/// An array of any type of integer, with any strides.
#[derive(FromPyObject)]
pub enum Integers<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    I64(PyReadonlyArray2<'py, i64>),
    I32(PyReadonlyArray2<'py, i32>),
    I16(PyReadonlyArray2<'py, i16>),
    I8(PyReadonlyArray2<'py, i8>),
    U64(PyReadonlyArray2<'py, u64>),
    U32(PyReadonlyArray2<'py, u32>),
    U16(PyReadonlyArray2<'py, u16>),
}

/// Fills `output` from `values`, in which a blank is one less than the first value.
#[pyfunction]
pub fn pack(
    py: Python<'_>,
    search: Search,
    values: Integers<'_>,
    layout: Layout,
    mut output: PyReadwriteArray2<'_, u8>,
) -> PyResult<()> {
    let output = output.as_slice_mut()?;
    match &values {
        Integers::U8(values) => pack_as(py, &search, values, layout, output),
        Integers::I64(values) => pack_as(py, &search, values, layout, output),
        Integers::I32(values) => pack_as(py, &search, values, layout, output),
        Integers::I16(values) => pack_as(py, &search, values, layout, output),
        Integers::I8(values) => pack_as(py, &search, values, layout, output),
        Integers::U64(values) => pack_as(py, &search, values, layout, output),
        Integers::U32(values) => pack_as(py, &search, values, layout, output),
        Integers::U16(values) => pack_as(py, &search, values, layout, output),
    }
}

fn pack_as<T>(
    py: Python<'_>,
    search: &Search,
    values: &PyReadonlyArray2<'_, T>,
    (rows, columns, first, size): Layout,
    output: &mut [u8],
) -> PyResult<()>
where
    T: Element + Copy + Default + Display + Into<i128> + BitOrAssign,
{
    let (values, blank, last) = (values.as_array(), first - 1, first - 1 + size as i64);
    let is_wrong = |&value: &T| !(i128::from(blank)..=last.into()).contains(&value.into());
    let pack_part = |job: Job<'_, u8>| {
        let part = values.slice(s![job.rows.clone(), ..]);
        let part = part.as_standard_layout();
        let part = part.as_slice().unwrap_or_default();
        // Comparing wide integers does not vectorise, so their bits clear nearly every part.
        let mut bits = T::default();
        for (cell, &value) in job.output.iter_mut().zip(part) {
            bits |= value;
            *cell = (value.into() as u8).wrapping_sub(blank as u8);
        }
        let highest = job.output.iter().copied().fold(0, u8::max);
        let is_clear = (0..128).contains(&bits.into()) && usize::from(highest) <= size;
        let wrong = if is_clear { None } else { part.iter().position(is_wrong) };
        wrong.map_or(Ok(()), |at| {
            let cell = Cell::new(at % job.width / columns, at % columns);
            let allowed = format!("{first} to {last}, or {blank} for a blank");
            let cause = format!("{cell} holds {}, and a cell takes {allowed}", part[at]);
            Err(invalid_row(job.rows.start + at / job.width, cause))
        })
    };
    search.run.perform(py, || for_rows(search, output, rows * columns, pack_part)).map(drop)
}

/// Fills `output` if each of `lines` is a digit up to `size`, or a dot, for each cell. If not, it
/// gives `false`, and the readers must be asked.
#[pyfunction]
pub fn pack_lines(
    lines: &Bound<'_, PyList>,
    size: u8,
    mut output: PyReadwriteArray2<'_, u8>,
) -> PyResult<bool> {
    let width = output.as_array().ncols();
    for (line, cells) in lines.iter().zip(output.as_slice_mut()?.chunks_exact_mut(width)) {
        let Ok(line) = line.cast::<PyString>() else { return Ok(false) };
        let line = line.to_str()?.as_bytes().trim_ascii_end();
        let mut highest = 0;
        for (cell, &symbol) in cells.iter_mut().zip(line) {
            *cell = if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') };
            highest = highest.max(*cell);
        }
        if line.len() != width || highest > size.min(9) {
            return Ok(false);
        }
    }
    Ok(true)
}
