//! How long each strategy needs to answer any share of its puzzles.

use super::canvas::{
    Area, Drawn, INK, MUTED, Subject, WIDTH, decades, longest_name, quiet, text, time_label,
};
use crate::text::counted;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

/// A page stays small however many puzzles there were.
const MOST_STEPS: usize = 400;

pub(super) fn cactus(area: &Area<'_>, subjects: &[Subject<'_>]) -> Drawn {
    let times = subjects.iter().flat_map(|each| each.series.answered()).map(|each| each.seconds);
    let (exponents, labels) = decades(times);
    let (plot, legend) = area.split_horizontally(WIDTH - 90 - 7 * longest_name(subjects).max(10));
    let mut chart = ChartBuilder::on(&plot)
        .margin_right(24)
        .x_label_area_size(48)
        .y_label_area_size(62)
        .build_cartesian_2d(0.0..100.0, exponents)?;
    quiet(&mut chart.configure_mesh())
        .x_labels(6)
        .y_labels(labels)
        .x_label_formatter(&|share| format!("{share}%"))
        .y_label_formatter(&time_label)
        .x_desc(format!(
            "share of the attempted {}s that are each answered within this time",
            subjects[0].noun
        ))
        .draw()?;
    // From the slowest down, as the lines lie.
    for (level, subject) in subjects.iter().rev().enumerate() {
        let stroke = subject.colour.stroke_width(2);
        chart.draw_series([PathElement::new(staircase(&subject.series.latencies()), stroke)])?;
        let y = 12 + level as i32 * (330 / subjects.len() as i32).min(44);
        legend.draw(&PathElement::new([(0, y), (20, y)], subject.colour.stroke_width(4)))?;
        legend.draw_text(&subject.name(), &text(17, INK, HPos::Left), (28, y))?;
        let sample = counted(subject.row.attempted, subject.noun);
        legend.draw_text(&sample, &text(14, MUTED, HPos::Left), (28, y + 17))?;
    }
    Ok(())
}

/// The corners of the curve of ascending `latencies`. It ends where the time-outs begin.
fn staircase(latencies: &[f64]) -> Vec<(f64, f64)> {
    let answered = latencies.partition_point(|seconds| seconds.is_finite());
    let share = |count: usize| 100.0 * count as f64 / latencies.len() as f64;
    let stride = answered.div_ceil(MOST_STEPS).max(1);
    let step = |from: usize| {
        let to = (from + stride).min(answered);
        [(share(from), latencies[from].log10()), (share(to), latencies[to - 1].log10())]
    };
    (0..answered).step_by(stride).flat_map(step).collect()
}
