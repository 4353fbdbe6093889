//! A bar for each solver.

use super::canvas::{Area, Drawn, INK, Subject, WIDTH, decades, longest_name, quiet, text};
use crate::report::row::Timing;
use crate::text::{grouped, puzzles, rounded};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

pub(super) fn throughput(area: &Area<'_>, subjects: &[Subject<'_>], total: usize) -> Drawn {
    let rate = |subject: &Subject<'_>| subject.row.puzzles_per_second.unwrap_or_default();
    // The slowest still gets a bar that can be seen.
    let (exponents, labels) = decades(
        subjects.iter().map(rate).filter(|&rate| rate > 0.0).flat_map(|rate| [rate / 2.0, rate]),
    );

    // The label of a long bar reaches past the end of the axis.
    let overhang = |subject: &Subject<'_>| {
        let shortfall = (exponents.end - rate(subject).log10()) / (exponents.end - exponents.start);
        8.0 * subject.bar_label(total).len() as f64 - shortfall * f64::from(WIDTH) / 2.0
    };
    let label_room = subjects.iter().map(overhang).fold(10.0, f64::max) as u32;
    let mut chart = ChartBuilder::on(area)
        .margin_right(label_room)
        .x_label_area_size(48)
        .y_label_area_size(24 + 8 * longest_name(subjects))
        .build_cartesian_2d(exponents.clone(), 0.0..subjects.len() as f64)?;
    quiet(&mut chart.configure_mesh())
        .y_labels(0)
        .x_labels(labels)
        .x_label_formatter(&rate_label)
        .x_desc("puzzles a second, in batches on one thread (logarithmic)")
        .draw()?;
    let plot = chart.plotting_area();
    for (level, subject) in subjects.iter().rev().enumerate() {
        let (middle, end) = (level as f64 + 0.5, rate(subject).log10().max(exponents.start));
        let corners = [(exponents.start, middle - 0.32), (end, middle + 0.32)];
        plot.draw(&Rectangle::new(corners, subject.colour.filled()))?;
        let (left, top) = area.get_base_pixel();
        let label = |words: &str, exponent: f64, gap: i32, align| {
            let (x, y) = plot.map_coordinate(&(exponent, middle));
            area.draw_text(words, &text(17, INK, align), (x - left + gap, y - top))
        };
        label(&subject.name(), exponents.start, -10, HPos::Right)?;
        label(&subject.bar_label(total), end, 8, HPos::Left)?;
    }
    Ok(())
}

fn rate_label(exponent: &f64) -> String {
    let rate = 10_f64.powf(*exponent);
    if rate < 1.0 { format!("{rate:.*}", -exponent as usize) } else { grouped(rate.round() as u64) }
}

impl Subject<'_> {
    /// The throughput, with what sets it apart from a batch of all `total` puzzles. A chart may
    /// be shown without its table.
    fn bar_label(&self, total: usize) -> String {
        let row = self.row;
        let caveats = [
            (row.attempted < total).then(|| format!("on {}", puzzles(row.attempted))),
            (row.timed_out > 0).then(|| format!("{} timed out", grouped(row.timed_out))),
            self.series.is_external.then(|| "whole process".to_owned()),
            (row.timing == Timing::Single && row.answered > 0).then(|| "one by one".to_owned()),
        ];
        let caveats = caveats.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let rate = rounded(row.puzzles_per_second.unwrap_or_default());
        if caveats.is_empty() { rate } else { format!("{rate} ({caveats})") }
    }
}
