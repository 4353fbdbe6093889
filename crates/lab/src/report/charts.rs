//! Charts as SVG.

use super::Report;
use super::row::Row;
use super::series::{Sample, Series};
use super::text::{duration, grouped, puzzles, rounded};
use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

const WIDTH: u32 = 860;
const SCATTER_SIDE: u32 = 420;
const FONT: &str = "Helvetica, Arial, sans-serif";
const INK: RGBColor = RGBColor(0x1f, 0x29, 0x37);
const MUTED: RGBColor = RGBColor(0x62, 0x6b, 0x7a);
const GRID: RGBColor = RGBColor(0xe5, 0xe7, 0xeb);
/// After Okabe and Ito, whose colours stay apart for colour-blind readers.
const PALETTE: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x8c, 0x85, 0x20),
    RGBColor(0x44, 0x44, 0x44),
];
/// A page stays small however many puzzles there were.
const MOST_STEPS: usize = 400;
const MOST_DOTS: usize = 800;
const LONGEST_NAME: usize = 20;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// A picture of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chart {
    /// A bar for each solver's puzzles a second.
    Throughput,
    /// For each strategy, how long it needs to answer any share of its puzzles.
    Cactus,
    /// The time for each puzzle under the second fastest strategy, against the fastest.
    Scatter,
}

/// Why a chart cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ChartError(String);

/// A solver that has something to draw.
#[derive(Clone, Copy)]
struct Subject<'a> {
    row: &'a Row,
    series: &'a Series,
    colour: RGBColor,
}

impl Subject<'_> {
    fn name(&self) -> String {
        match self.row.solver.char_indices().nth(LONGEST_NAME) {
            Some((end, _)) => format!("{}…", &self.row.solver[..end]),
            None => self.row.solver.clone(),
        }
    }
}

impl Report {
    /// One chart as an SVG document.
    ///
    /// # Errors
    /// If too few solvers have the figures that it shows.
    pub fn to_svg(&self, chart: Chart) -> Result<String, ChartError> {
        let lacking = |what: &str| Err(ChartError(format!("this chart needs {what}")));
        match (chart, &self.subjects()[..], &self.strategies()[..]) {
            (Chart::Throughput, [], _) => lacking("a solver with answers"),
            (Chart::Throughput, all, _) => {
                let height = 130 + 38 * all.len() as u32;
                draw((WIDTH, height), "Throughput", &self.title(), |area| throughput(area, all))
            }
            (Chart::Cactus, _, []) => lacking("a built-in strategy with answers"),
            (Chart::Cactus, _, all) => {
                draw((WIDTH, 440), "Time for one puzzle", &self.title(), |area| cactus(area, all))
            }
            (Chart::Scatter, _, [fastest, other, ..]) => scatter_chart(fastest, other),
            (Chart::Scatter, ..) => lacking("two built-in strategies with answers"),
        }
    }

    /// Each other strategy against the fastest.
    pub(super) fn scatters(&self) -> Vec<String> {
        let all = self.strategies();
        all.iter().skip(1).filter_map(|other| scatter_chart(&all[0], other).ok()).collect()
    }

    fn subjects(&self) -> Vec<Subject<'_>> {
        let drawn = self.ranked().filter(|ranked| ranked.0.answered > 0);
        let coloured = drawn.zip(PALETTE.into_iter().cycle());
        coloured.map(|((row, series), colour)| Subject { row, series, colour }).collect()
    }

    /// The subjects that have a time for each puzzle.
    fn strategies(&self) -> Vec<Subject<'_>> {
        self.subjects().into_iter().filter(|subject| !subject.series.is_external).collect()
    }
}

fn draw(
    size: (u32, u32),
    title: &str,
    subtitle: &str,
    body: impl FnOnce(&Area<'_>) -> Drawn,
) -> Result<String, ChartError> {
    let mut svg = String::new();
    let drawn = {
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        area.fill(&WHITE)
            .and_then(|()| area.draw_text(title, &text(21, INK, HPos::Left), (18, 24)))
            .and_then(|()| area.draw_text(subtitle, &text(15, MUTED, HPos::Left), (18, 46)))
            .and_then(|()| body(&area.margin(68, 8, 10, 28)))
            .and_then(|()| area.present())
    };
    drawn.map_err(|error| ChartError(error.to_string()))?;
    Ok(svg)
}

fn text(size: u32, colour: RGBColor, align: HPos) -> TextStyle<'static> {
    (FONT, size).into_font().color(&colour).pos(Pos::new(align, VPos::Center))
}

/// The look that all axes share.
fn quiet<'m, 'a, 'b, X, Y, B>(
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
fn decades(values: impl Iterator<Item = f64> + Clone) -> (Range<f64>, usize) {
    let low = values.clone().fold(f64::MAX, f64::min).log10().floor().clamp(-12.0, 12.0);
    let high = values.fold(f64::MIN, f64::max).log10().ceil().clamp(low + 1.0, 13.0);
    (low..high, (high - low) as usize + 1)
}

fn time_label(exponent: &f64) -> String {
    duration(10_f64.powf(*exponent)).replace(".00 ", " ").replace(".0 ", " ")
}

fn rate_label(exponent: &f64) -> String {
    let rate = 10_f64.powf(*exponent);
    if rate < 1.0 { format!("{rate:.*}", -exponent as usize) } else { grouped(rate.round() as u64) }
}

fn throughput(area: &Area<'_>, subjects: &[Subject<'_>]) -> Drawn {
    let rate = |subject: &Subject<'_>| subject.row.puzzles_per_second.unwrap_or_default();
    // The slowest still gets a bar that can be seen.
    let (exponents, labels) =
        decades(subjects.iter().flat_map(|each| [rate(each) / 2.0, rate(each)]));
    let longest_name = subjects.iter().map(|each| each.name().chars().count()).max().unwrap_or(0);
    let mut chart = ChartBuilder::on(area)
        .margin_right(60)
        .x_label_area_size(48)
        .y_label_area_size(24 + 8 * longest_name as u32)
        .build_cartesian_2d(exponents.clone(), 0.0..subjects.len() as f64)?;
    quiet(&mut chart.configure_mesh())
        .y_labels(0)
        .x_labels(labels)
        .x_label_formatter(&rate_label)
        .x_desc("puzzles a second, in batches on one thread (logarithmic)")
        .draw()?;
    let plot = chart.plotting_area();
    for (level, subject) in subjects.iter().rev().enumerate() {
        let (middle, end) = (level as f64 + 0.5, rate(subject).log10());
        let corners = [(exponents.start, middle - 0.32), (end, middle + 0.32)];
        plot.draw(&Rectangle::new(corners, subject.colour.filled()))?;
        let (left, top) = area.get_base_pixel();
        let label = |words: &str, exponent: f64, gap: i32, align| {
            let (x, y) = plot.map_coordinate(&(exponent, middle));
            area.draw_text(words, &text(17, INK, align), (x - left + gap, y - top))
        };
        label(&subject.name(), exponents.start, -10, HPos::Right)?;
        label(&rounded(rate(subject)), end, 8, HPos::Left)?;
    }
    Ok(())
}

fn cactus(area: &Area<'_>, subjects: &[Subject<'_>]) -> Drawn {
    let times = subjects.iter().flat_map(|each| each.series.answered()).map(|each| each.seconds);
    let (exponents, labels) = decades(times);
    let (plot, legend) = area.split_horizontally(WIDTH - 230);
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
        .x_desc("share of the attempted puzzles that are each answered within this time")
        .draw()?;
    // From the slowest down, as the lines lie.
    for (level, subject) in subjects.iter().rev().enumerate() {
        let stroke = subject.colour.stroke_width(2);
        chart.draw_series([PathElement::new(staircase(&subject.series.latencies()), stroke)])?;
        let y = 12 + level as i32 * (330 / subjects.len() as i32).min(44);
        legend.draw(&PathElement::new([(0, y), (20, y)], subject.colour.stroke_width(4)))?;
        legend.draw_text(&subject.name(), &text(17, INK, HPos::Left), (28, y))?;
        let sample = puzzles(subject.row.attempted);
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

fn scatter_chart(across: &Subject<'_>, up: &Subject<'_>) -> Result<String, ChartError> {
    let common = across.series.in_common(up.series);
    let count = common.clone().count();
    if count == 0 {
        return Err(ChartError("the two fastest strategies have no puzzle in common".to_owned()));
    }
    let dots: Vec<_> = common.step_by(count.div_ceil(MOST_DOTS)).collect();
    let title = format!("{} against {}", up.name(), across.name());
    let shown =
        if dots.len() < count { format!("{} of ", grouped(dots.len())) } else { String::new() };
    let subtitle = format!("{shown}{}; a cross is a time-out", puzzles(count));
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
