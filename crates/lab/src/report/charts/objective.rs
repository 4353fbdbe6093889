//! The objective over time: a panel for each instance, with a staircase for each solver.

use super::canvas::{
    Area, ChartError, Drawn, INK, MUTED, Subject, WIDTH, decades, draw, paint, quiet, text,
    time_label,
};
use crate::answer::Goal;
use crate::detail::Detail;
use crate::report::Report;
use crate::report::series::NANOSECOND;
use crate::text::grouped;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

const PANEL_WIDTH: u32 = WIDTH / 2;
const PLOT_HEIGHT: u32 = 270;
const LEGEND_LINE: u32 = 18;
const LONGEST_TITLE: usize = 52;
/// The share of the axis over which lines of one value are fanned out.
const SPREAD: f64 = 0.04;
const KEY: &str = "a dot is a proof";

/// One instance.
pub(super) struct Panel<'a> {
    name: String,
    goal: Goal,
    curves: Vec<Curve<'a>>,
}

struct Curve<'a> {
    subject: Subject<'a>,
    /// The seconds and the objective of each better solution, and last of the solver's end.
    points: Vec<(f64, f64)>,
    is_proved: bool,
}

/// A panel for each instance on which any of `subjects` has a value of the objective.
pub(super) fn panels<'a>(report: &Report, subjects: &[Subject<'a>]) -> Vec<Panel<'a>> {
    let panel = |puzzle: usize| {
        let detail = |subject: &Subject<'a>| subject.series.details.get(&puzzle);
        let goal = subjects.iter().find_map(|subject| detail(subject)?.goal)?;
        let curve = |subject: &Subject<'a>| {
            let Detail { improvements, setup_nanoseconds, .. } = detail(subject)?;
            let row = report.instance_row(subject.series, puzzle)?;
            let setup = setup_nanoseconds.unwrap_or(0);
            let seconds = |time: u64| time.saturating_add(setup).max(1) as f64 * NANOSECOND;
            let steps = improvements.iter().map(|&(time, value)| (seconds(time), value as f64));
            let points = steps.chain([(row.seconds?, row.objective? as f64)]).collect();
            Some(Curve { subject: *subject, points, is_proved: row.status.is_proved() })
        };
        let curves: Vec<_> = subjects.iter().filter_map(curve).collect();
        (!curves.is_empty()).then(|| Panel { name: report.name_of(puzzle), goal, curves })
    };
    let details = subjects.iter().flat_map(|subject| subject.series.details.keys().copied());
    std::collections::BTreeSet::from_iter(details).into_iter().filter_map(panel).collect()
}

/// All of `panels` in one picture, two abreast.
pub(super) fn objective_chart(panels: &[Panel<'_>], subtitle: &str) -> Result<String, ChartError> {
    let height = panels.iter().map(Panel::height).max().unwrap_or(0) + 12;
    let (rows, columns) = (panels.len().div_ceil(2), panels.len().min(2));
    let subtitle = format!("{subtitle}; {KEY}");
    draw((WIDTH, 76 + height * rows as u32), "Objective over time", &subtitle, |area| {
        let areas = area.split_evenly((rows, columns));
        panels
            .iter()
            .zip(areas)
            .try_for_each(|(panel, area)| panel.draw(&area.margin(0, 12, 0, 16)))
    })
}

impl Panel<'_> {
    pub fn to_svg(&self) -> Result<String, ChartError> {
        paint((PANEL_WIDTH, self.height() + 20), |area| self.draw(&area.margin(12, 8, 10, 24)))
    }

    fn height(&self) -> u32 {
        PLOT_HEIGHT + LEGEND_LINE * self.curves.len().div_ceil(2) as u32
    }

    fn draw(&self, area: &Area<'_>) -> Drawn {
        // The end of a name is what tells it from its neighbours.
        let hidden = self.name.chars().count().saturating_sub(LONGEST_TITLE);
        let title = (hidden > 0).then_some('…').into_iter().chain(self.name.chars().skip(hidden));
        area.draw_text(&String::from_iter(title), &text(17, INK, HPos::Left), (8, 10))?;
        let better = if self.goal == Goal::Minimize { "lower" } else { "higher" };
        let subtitle = format!("objective over time: {better} is better, and {KEY}");
        area.draw_text(&subtitle, &text(14, MUTED, HPos::Left), (8, 28))?;
        let (plot, legend) = area.split_vertically(PLOT_HEIGHT);
        self.plot(&plot)?;
        for (place, curve) in (0..).zip(&self.curves) {
            let (x, y) = (8 + place % 2 * 190, 8 + place / 2 * LEGEND_LINE as i32);
            let stroke = curve.subject.colour.stroke_width(4);
            legend.draw(&PathElement::new([(x, y), (x + 16, y)], stroke))?;
            legend.draw_text(&curve.subject.name(), &text(15, INK, HPos::Left), (x + 22, y))?;
        }
        Ok(())
    }

    fn plot(&self, area: &Area<'_>) -> Drawn {
        let points = self.curves.iter().flat_map(|curve| &curve.points);
        let (exponents, labels) = decades(points.clone().map(|point| point.0));
        let low = points.clone().map(|point| point.1).fold(f64::MAX, f64::min);
        let high = points.map(|point| point.1).fold(f64::MIN, f64::max);
        // The axis needs a width that floating point can divide, however large the values.
        let room = ((high - low) * 0.06).max(1.0).max(high.abs().max(low.abs()) * 1e-9);
        let label = |value: &f64| match (value.fract() == 0.0, *value < 0.0) {
            (false, _) => String::new(),
            (true, is_negative) => {
                format!("{}{}", if is_negative { "-" } else { "" }, grouped(value.abs()))
            }
        };
        let widest = [low - room, high + room].map(|end| label(&end.round()).len() as u32);
        let mut chart = ChartBuilder::on(area)
            .margin_top(50)
            .x_label_area_size(28)
            .y_label_area_size(20 + 7 * widest[0].max(widest[1]))
            .build_cartesian_2d(exponents, low - room..high + room)?;
        quiet(&mut chart.configure_mesh())
            .x_labels(labels.min(7))
            .y_labels(6)
            .x_label_formatter(&time_label)
            .y_label_formatter(&label)
            .draw()?;
        for (place, Curve { subject, points, is_proved }) in self.curves.iter().enumerate().rev() {
            // Solvers often reach the same value, and one line would hide the others.
            let shift = (place as f64 / self.curves.len() as f64 - 0.5)
                * (high - low + 2.0 * room)
                * SPREAD;
            let points: Vec<_> = points.iter().map(|it| (it.0.log10(), it.1 - shift)).collect();
            let corners = points.windows(2).flat_map(|pair| [pair[0], (pair[1].0, pair[0].1)]);
            let stroke = subject.colour.stroke_width(2);
            chart.draw_series([PathElement::new(Vec::from_iter(corners), stroke)])?;
            let end = points.last().filter(|_| *is_proved);
            chart.draw_series(end.map(|&end| Circle::new(end, 4, subject.colour.filled())))?;
        }
        Ok(())
    }
}
