//! Cuts a run of rows into grids. It needs nothing but the run and the reader's settings.
//!
//! A [`Layout`] fits if it puts every row in a whole grid, a margin, a title or a caption. One
//! that fits alone, and could not be a damaged other, is the reading. Failing that, the gaps
//! between rows may fence in the damage, or the givens may single out a layout, with a warning.

mod layout;
mod parts;
mod survey;

use super::record::{Fault, Record};
use super::run::Run;
use crate::grid::Decoder;
use layout::{Fit, Layout};
use parts::Parting;
use survey::Survey;

/// How to read a run.
pub(super) struct Plan {
    layout: Layout,
    parting: Parting,
    /// Why no grid of the run can be trusted.
    refusal: Option<Fault>,
    pub(super) is_guess: bool,
    /// The run is whole grids of the likeliest size, so that no more rows are expected.
    pub(super) is_whole: bool,
}

impl Plan {
    pub(super) fn of(run: &Run, decoder: &Decoder) -> Self {
        let fixed_size = decoder.settings().options.fixed_size();
        let survey = std::sync::Arc::new(Survey::of(run, fixed_size));
        let choices = survey.column_choices(fixed_size);
        let sizes: Vec<_> = choices.chunk_by(|a, b| a.count_ones() == b.count_ones()).collect();
        let (columns, margins) = (choices[0], Some((0, 0)));
        let plain = Layout { survey, columns, has_titles: true, has_captions: false, margins };
        if run.has_blank_spaces() {
            let layout = Layout { columns: 0x1ff, has_titles: false, ..plain };
            return Self { refusal: Some(Fault::Spaces), ..Self::counting(layout) };
        }
        let mut fitting = sizes.iter().map(|choices| fits(&plain, choices, run)).enumerate();
        let (rank, fits) = fitting.find(|(_, fits)| !fits.is_empty()).unwrap_or_default();
        // A last hollow row that looks like a margin may as well begin the next grid.
        let is_closed =
            |fit: &Fit| !fit.is_selective || plain.survey.last_hollow < plain.survey.last_filled;
        let is_whole =
            rank == 0 && fits.first().is_some_and(|(_, fit)| fit.grids > 0 && is_closed(fit));
        let is_sure = |(_, fit): &&(Layout, Fit)| {
            let is_alone = fits.len() == 1 && fit.is_regular && (rank == 0 || fit.grids == 1);
            let may_be_doubled = plain.survey.has_twins && (fit.is_selective || rank > 0);
            let is_plain = is_alone && !may_be_doubled && !fit.is_mixed;
            is_plain || fit.is_parted && fit.grids >= 3 && (is_alone || !fit.is_mixed)
        };
        if let Some((layout, _)) = fits.iter().find(is_sure) {
            return Self { is_whole, ..Self::counting(layout.clone()) };
        }
        let is_shaky =
            |fit: &Fit| !fit.is_mixed && (fit.is_selective || !fit.is_regular || rank > 0);
        if sizes[0].len() == 1
            && fits.iter().all(|(_, fit)| is_shaky(fit))
            && let Some((parting, layout)) =
                layouts(&plain).find_map(|layout| Some((Parting::find(&layout, run)?, layout)))
        {
            return Self { parting, ..Self::counting(layout) };
        }
        let Some((first, _)) = fits.first() else {
            let mut plan = Self { refusal: Some(Fault::Miscounted), ..Self::counting(plain) };
            // A few long lines are damaged puzzles, not a scrap of a large grid.
            if plan.parting.unit > 16.max(2 * run.len()) {
                plan.parting.gap = 0;
            }
            return plan;
        };
        let mut sound = fits.iter().filter(|(layout, fit)| is_sound(layout, fit, run, decoder));
        match sound.next().filter(|_| sound.next().is_none()) {
            Some((only, _)) => Self { is_whole, is_guess: true, ..Self::counting(only.clone()) },
            None => Self { refusal: Some(Fault::Unclear), ..Self::counting(first.clone()) },
        }
    }

    /// Reads so many rows a grid, whatever the gaps.
    fn counting(layout: Layout) -> Self {
        let parting = Parting { gap: u32::MAX, unit: layout.size(), rounds_up: true };
        Self { layout, parting, refusal: None, is_guess: false, is_whole: false }
    }

    /// Each record of the run with its line, made only when it is asked for.
    pub(super) fn records(&self, run: &Run) -> impl Iterator<Item = (u64, Record)> + Send + use<> {
        let (layout, refusal, size) = (self.layout.clone(), self.refusal, self.layout.size());
        let (mut kept, mut parts) = (layout.kept(run), self.parting.parts(&layout, run));
        let (mut part, mut used, mut line) = ((0_usize, 0), 0, 0);
        std::iter::from_fn(move || {
            let (mut rows, mut miscount) = (Vec::with_capacity(size), None);
            for _ in 0..size {
                if used == part.1 {
                    kept.by_ref().take(part.0.saturating_sub(used)).for_each(drop);
                    (part, used) = (parts.next()?, 0);
                }
                rows.extend(kept.by_ref().take(usize::from(used < part.0)).map(|kept| kept.row));
                (miscount, used) =
                    (miscount.or(Some(part).filter(|part| part.0 != part.1)), used + 1);
            }
            line = rows.first().map_or(line, |row| row.line);
            let cells = match refusal.or(miscount.map(|_| Fault::Miscounted)) {
                Some(fault) => Err((line, fault.cause(miscount.unwrap_or(part), size))),
                None => layout.cells(&rows),
            };
            Some(cells.map_or_else(
                |(line, cause)| (line, Record::Damaged(cause)),
                |cells| (line, Record::Square(cells)),
            ))
        })
    }
}

/// Whether no givens clash. Where the spacing vouches for a layout, a few typos may.
fn is_sound(layout: &Layout, fit: &Fit, run: &Run, decoder: &Decoder) -> bool {
    let mut decoder = decoder.clone();
    let records = Plan::counting(layout.clone()).records(run);
    let mut faulty = records.filter(|(_, record)| !record.is_sound_grid(&mut decoder));
    faulty.nth(if fit.is_parted { fit.grids / 10 } else { 0 }).is_none()
}

/// Each way to lay out rows in the columns of `plain`.
fn layouts(plain: &Layout) -> impl Iterator<Item = Layout> {
    let survey = &plain.survey;
    let tops = (0..=survey.leading_hollows).rev().take(plain.size());
    let margins = tops.flat_map(|above| (0..=3).map(move |between| Some((above, between))));
    let margins = margins.chain([None]).take(if survey.last_hollow > 0 { usize::MAX } else { 1 });
    let captions = [false, true].into_iter().take(1 + usize::from(survey.caption.is_some()));
    let ways = margins.flat_map(move |margins| captions.clone().map(move |each| (margins, each)));
    ways.map(|(margins, has_captions)| Layout { margins, has_captions, ..plain.clone() })
}

/// The layouts that fit, one for each reading, less those that make needless grids or gaps.
fn fits(plain: &Layout, choices: &[u64], run: &Run) -> Vec<(Layout, Fit)> {
    let mut fits: Vec<(Layout, Fit)> = Vec::new();
    for has_titles in [true, false] {
        for &columns in choices.iter().take(if fits.is_empty() { usize::MAX } else { 0 }) {
            for layout in layouts(&Layout { columns, has_titles, ..plain.clone() }) {
                let is_new = |fit: &Fit| fits.iter().all(|other| other.1.places != fit.places);
                fits.extend(layout.fit(run).filter(is_new).map(|fit| (layout, fit)));
            }
        }
    }
    let waste = |fit: &Fit| (!fit.is_regular, fit.grids, !fit.is_parted);
    let best = fits.iter().map(|(_, fit)| waste(fit)).min();
    fits.retain(|(_, fit)| Some(waste(fit)) == best || fit.is_regular && !fit.is_selective);
    fits
}
