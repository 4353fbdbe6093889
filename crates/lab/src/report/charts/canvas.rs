//! The look that all charts share.

use crate::report::row::Row;
use crate::report::series::Series;
use crate::text::duration;
use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

pub(super) const WIDTH: u32 = 860;
const FONT: &str = "Helvetica, Arial, sans-serif";
pub(super) const INK: RGBColor = RGBColor(0x1f, 0x29, 0x37);
pub(super) const MUTED: RGBColor = RGBColor(0x62, 0x6b, 0x7a);
const GRID: RGBColor = RGBColor(0xe5, 0xe7, 0xeb);
/// After Okabe and Ito, whose colours stay apart for colour-blind readers.
pub(super) const PALETTE: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x8c, 0x85, 0x20),
    RGBColor(0x44, 0x44, 0x44),
];
const LONGEST_NAME: usize = 20;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Why a chart cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ChartError(pub(super) String);

/// A solver that has something to draw.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub row: &'a Row,
    pub series: &'a Series,
    pub colour: RGBColor,
    /// What it was raced on: "puzzle" or "instance".
    pub noun: &'static str,
}

impl Subject<'_> {
    pub fn name(&self) -> String {
        let name: Vec<_> = self.row.solver.chars().collect();
        match name.len() {
            ..=LONGEST_NAME => self.row.solver.clone(),
            // The solvers of a sweep may differ only in their last option.
            length => name[..LONGEST_NAME / 2]
                .iter()
                .chain(&['…'])
                .chain(&name[length - LONGEST_NAME / 2..])
                .collect(),
        }
    }
}

pub(super) fn draw(
    size: (u32, u32),
    title: &str,
    subtitle: &str,
    body: impl FnOnce(&Area<'_>) -> Drawn,
) -> Result<String, ChartError> {
    paint(size, |area| {
        area.draw_text(title, &text(21, INK, HPos::Left), (18, 24))?;
        area.draw_text(subtitle, &text(15, MUTED, HPos::Left), (18, 46))?;
        body(&area.margin(68, 8, 10, 28))
    })
}

/// Draws on white, with no heading.
pub(super) fn paint(
    size: (u32, u32),
    body: impl FnOnce(&Area<'_>) -> Drawn,
) -> Result<String, ChartError> {
    let mut svg = String::new();
    let drawn = {
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        area.fill(&WHITE).and_then(|()| body(&area)).and_then(|()| area.present())
    };
    drawn.map_err(|error| ChartError(error.to_string()))?;
    Ok(svg)
}

pub(super) fn text(size: u32, colour: RGBColor, align: HPos) -> TextStyle<'static> {
    (FONT, size).into_font().color(&colour).pos(Pos::new(align, VPos::Center))
}

/// The look that all axes share.
pub(super) fn quiet<'m, 'a, 'b, X, Y, B>(
    mesh: &'m mut MeshStyle<'a, 'b, X, Y, B>,
) -> &'m mut MeshStyle<'a, 'b, X, Y, B>
where
    X: Ranged<ValueType = f64> + ValueFormatter<f64>,
    Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
    B: DrawingBackend,
{
    let style = || (FONT, 15).into_font().color(&MUTED);
    mesh.max_light_lines(0).bold_line_style(GRID).axis_style(GRID);
    mesh.label_style(style()).axis_desc_style(style())
}

/// Axes are logarithmic, so what is plotted is the exponent. This is the whole powers of ten
/// that span `values`, and how many of them there are.
pub(super) fn decades(values: impl Iterator<Item = f64> + Clone) -> (Range<f64>, usize) {
    let low = values.clone().fold(f64::MAX, f64::min).log10().floor().clamp(-12.0, 12.0);
    let high = values.fold(f64::MIN, f64::max).log10().ceil().clamp(low + 1.0, 13.0);
    (low..high, (high - low) as usize + 1)
}

pub(super) fn longest_name(subjects: &[Subject<'_>]) -> u32 {
    subjects.iter().map(|each| each.name().chars().count() as u32).max().unwrap_or(0)
}

pub(super) fn time_label(exponent: &f64) -> String {
    duration(10_f64.powf(*exponent)).replace(".00 ", " ").replace(".0 ", " ")
}
