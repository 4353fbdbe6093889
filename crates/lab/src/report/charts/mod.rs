//! Charts as SVG.

mod cactus;
mod canvas;
mod scatter;
mod throughput;

pub use canvas::ChartError;

use super::Report;
use cactus::cactus;
use canvas::{PALETTE, Subject, WIDTH, draw};
use scatter::scatter_chart;
use throughput::throughput;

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

impl Report {
    /// One chart as an SVG document.
    ///
    /// # Errors
    /// If too few solvers have the figures that it shows.
    pub fn to_svg(&self, chart: Chart) -> Result<String, ChartError> {
        let lacking = |what: &str| Err(ChartError(format!("this chart needs {what}")));
        let have_no_answer = |all: &[Subject<'_>]| all.iter().all(|each| each.row.answered == 0);
        match (chart, &self.subjects()[..], &self.strategies()[..]) {
            (Chart::Throughput, all, _) if have_no_answer(all) => lacking("a solver with answers"),
            (Chart::Throughput, all, _) => {
                let height = 130 + 38 * all.len() as u32;
                draw((WIDTH, height), "Throughput", &self.title(), |area| {
                    throughput(area, all, self.puzzles())
                })
            }
            (Chart::Cactus, _, all) if have_no_answer(all) => {
                lacking("a built-in strategy with answers")
            }
            (Chart::Cactus, _, all) => {
                draw((WIDTH, 440), "Time for one puzzle", &self.title(), |area| cactus(area, all))
            }
            (Chart::Scatter, _, [fastest, other, ..]) => scatter_chart(fastest, other),
            (Chart::Scatter, ..) => lacking("two built-in strategies with times"),
        }
    }

    /// Each other strategy against the fastest.
    pub(super) fn scatters(&self) -> Vec<String> {
        let all = self.strategies();
        all.iter().skip(1).filter_map(|other| scatter_chart(&all[0], other).ok()).collect()
    }

    fn subjects(&self) -> Vec<Subject<'_>> {
        let coloured = self.ranked().zip(PALETTE.into_iter().cycle());
        coloured.map(|((row, series), colour)| Subject { row, series, colour }).collect()
    }

    /// The subjects that have a time for each puzzle.
    fn strategies(&self) -> Vec<Subject<'_>> {
        self.subjects().into_iter().filter(|subject| !subject.series.is_external).collect()
    }
}
