//! One strategy against another, puzzle by puzzle.

use super::canvas::{
    Area, ChartError, Drawn, INK, MUTED, Subject, decades, draw, quiet, time_label,
};
use crate::report::series::Sample;
use crate::text::{counted, grouped};
use plotters::prelude::*;

const SCATTER_SIDE: u32 = 420;
const MOST_DOTS: usize = 800;

pub(super) fn scatter_chart(across: &Subject<'_>, up: &Subject<'_>) -> Result<String, ChartError> {
    let common = across.series.in_common(up.series);
    let count = common.clone().count();
    if count == 0 {
        return Err(ChartError("the two fastest strategies have no puzzle in common".to_owned()));
    }
    let dots: Vec<_> = common.step_by(count.div_ceil(MOST_DOTS)).collect();
    let title = format!("{} against {}", up.name(), across.name());
    let shown =
        if dots.len() < count { format!("{} of ", grouped(dots.len())) } else { String::new() };
    let subtitle = format!("{shown}{}; a cross is a time-out", counted(count, up.noun));
    draw((SCATTER_SIDE, SCATTER_SIDE + 30), &title, &subtitle, |area| {
        scatter(area, across, up, &dots)
    })
}

fn scatter(
    area: &Area<'_>,
    across: &Subject<'_>,
    up: &Subject<'_>,
    dots: &[(&Sample, &Sample)],
) -> Drawn {
    let (exponents, labels) = decades(dots.iter().flat_map(|dot| [dot.0.seconds, dot.1.seconds]));
    let mut chart = ChartBuilder::on(area)
        .x_label_area_size(48)
        .y_label_area_size(78)
        .build_cartesian_2d(exponents.clone(), exponents.clone())?;
    quiet(&mut chart.configure_mesh())
        .x_labels(labels.min(6))
        .y_labels(labels.min(6))
        .x_label_formatter(&time_label)
        .y_label_formatter(&time_label)
        .x_desc(across.name())
        .y_desc(up.name())
        .draw()?;
    let tie = [exponents.start, exponents.end].map(|exponent| (exponent, exponent));
    chart.draw_series([PathElement::new(tie, MUTED)])?;
    let opacity = if dots.len() < 50 { 0.9 } else { 0.35 };
    for (x, y) in dots {
        let place = (x.seconds.log10(), y.seconds.log10());
        if x.answer.is_given() && y.answer.is_given() {
            chart.plotting_area().draw(&Circle::new(place, 3, up.colour.mix(opacity).filled()))?;
        } else {
            chart.plotting_area().draw(&Cross::new(place, 4, INK))?;
        }
    }
    Ok(())
}
