//! Cuts a run of rows into grids. It needs nothing but the run and the reader's settings.
//!
//! A [`Layout`] fits if it puts every row in a whole grid, a margin, a title or a caption. One
//! that fits alone, and could not be a damaged other, is the reading. Failing that, the gaps
//! between rows may fence in the damage, or the givens may single out a layout, with a warning.

mod layout;
mod parts;
mod survey;

use super::queue::Queue;
use super::record::{Fault, Merit, Record};
use super::run::Run;
use crate::grid::Decoder;
use itertools::{Itertools, iproduct};
use layout::{Fit, Layout};
use parts::Parting;
use std::sync::Arc;
use survey::Survey;

/// How far the layout that a run is read by can be trusted.
#[derive(Clone, Copy, PartialEq)]
enum Confidence {
    Sure,
    Guessed,
    Damaged(Parting),
    Refused(Fault),
}

/// Takes the run, and queues its records. At a mere pause, it has to end with a whole grid.
pub(super) fn take(run: &mut Run, is_pause: bool, decoder: &Decoder, out: &mut Queue) {
    let Some(end) = run.recent().last().map(|row| row.line) else { return };
    let (layout, confidence) = choose(run, decoder);
    let is_read = matches!(confidence, Confidence::Sure | Confidence::Guessed);
    if !is_pause || is_read && layout.kept().last().is_some_and(|(_, row)| row.line == end) {
        out.push_cut(
            records(layout, confidence),
            confidence == Confidence::Guessed,
            std::mem::take(run),
        );
    }
}

fn choose(run: &Run, decoder: &Decoder) -> (Layout, Confidence) {
    let fixed_size = decoder.settings().options.fixed_size();
    let survey = Arc::new(Survey::of(run, fixed_size));
    let choices = survey.column_choices(fixed_size);
    let sizes = choices.chunk_by(|a, b| a.count_ones() == b.count_ones()).collect_vec();
    let (columns, margins) = (choices[0], Some((0, 0)));
    let plain = Layout { survey, columns, has_titles: true, captions: 0, margins };
    if run.has_blank_spaces() {
        let layout = Layout { columns: 0x1ff, has_titles: false, ..plain };
        return (layout, Confidence::Refused(Fault::Spaces));
    }
    let fits = iproduct!(&sizes, [true, false])
        .map(|(choices, has_titles)| fits(&Layout { has_titles, ..plain.clone() }, choices))
        .find(|fits| !fits.is_empty())
        .unwrap_or_default();
    let is_rare = fits.iter().any(|(layout, _)| layout.size() != plain.size());
    let is_sure = |(_, fit): &&(Layout, Fit)| {
        let is_alone = fits.len() == 1 && fit.is_regular && (!is_rare || fit.grids == 1);
        let may_be_doubled = plain.survey.has_twins && (fit.is_selective || is_rare);
        let is_plain = is_alone && !may_be_doubled && !fit.is_mixed;
        is_plain || fit.is_parted && fit.grids >= 3 && (is_alone || !fit.is_mixed)
    };
    if let Ok((layout, _)) = fits.iter().filter(is_sure).exactly_one() {
        return (layout.clone(), Confidence::Sure);
    }
    let is_shaky = |fit: &Fit| !fit.is_mixed && (fit.is_selective || !fit.is_regular || is_rare);
    let may_be_damaged = sizes[0].len() == 1 && fits.iter().all(|(_, fit)| is_shaky(fit));
    let damaged = |layout| Parting::find(&layout).map(|at| (layout, Confidence::Damaged(at)));
    if may_be_damaged && let Some(reading) = layouts(plain.clone()).find_map(damaged) {
        return reading;
    }
    let sound = fits.iter().filter_map(|only| Some((only, merit(&only.0, &only.1, decoder)?)));
    let is_likely = |((_, fit), merit): &(&(_, Fit), _)| fit.is_parted || *merit == Merit::Proper;
    match (sound.exactly_one().ok().filter(is_likely), fits.first()) {
        (Some(((only, _), _)), _) => (only.clone(), Confidence::Guessed),
        (_, Some((first, _))) => (first.clone(), Confidence::Refused(Fault::Unclear)),
        // A few long lines are damaged puzzles, not a scrap of a large grid.
        _ if plain.size() > 16.max(2 * run.len()) => {
            (plain, Confidence::Damaged(Parting::EACH_ROW))
        }
        _ => (plain, Confidence::Refused(Fault::Miscounted)),
    }
}

/// Each way to lay out rows in the columns of `plain`.
fn layouts(plain: Layout) -> impl Iterator<Item = Layout> {
    let Survey { run, width, hollows, caption, .. } = &*plain.survey;
    let top = run.rows().take_while(|row| row.width() != *width || !row.is_solid());
    let above = top.filter(|row| plain.survey.may_be_blanks(row)).count().min(*hollows);
    let margins = iproduct!((0..=above).rev().take(plain.size()), 0..=3).map(Some).chain([None]);
    let margins = margins.take(if *hollows > 0 { usize::MAX } else { 1 });
    let ways = iproduct!(margins, 0..=caption.map_or(0, |_| 2));
    ways.map(move |(margins, captions)| Layout { margins, captions, ..plain.clone() })
}

/// The layouts that fit, one for each reading, less those that make needless grids or gaps.
fn fits(plain: &Layout, choices: &[u64]) -> Vec<(Layout, Fit)> {
    let layouts = choices.iter().flat_map(|&columns| layouts(Layout { columns, ..plain.clone() }));
    let fits = layouts.filter_map(|layout| layout.fit().map(|fit| (layout, fit)));
    let mut fits = fits.unique_by(|(_, fit)| fit.places).collect_vec();
    let waste = |fit: &Fit| (!fit.is_regular, fit.grids, !fit.is_parted);
    let best = fits.iter().map(|(_, fit)| waste(fit)).min();
    fits.retain(|(_, fit)| Some(waste(fit)) == best || fit.is_regular && !fit.is_selective);
    fits
}

/// That of the worst grid, unless givens clash. Where the spacing vouches for a layout, a few may.
fn merit(layout: &Layout, fit: &Fit, decoder: &Decoder) -> Option<Merit> {
    let (mut decoder, typos) = (decoder.clone(), if fit.is_parted { fit.grids / 10 } else { 0 });
    let merits = records(layout.clone(), Confidence::Sure).map(|grid| grid.1.merit(&mut decoder));
    merits.k_smallest(typos + 1).last()?
}

/// Each record of the run with its line, made only when it is asked for.
fn records(layout: Layout, confidence: Confidence) -> impl Iterator<Item = (u64, Record)> {
    let parting =
        if let Confidence::Damaged(parting) = confidence { parting } else { Parting::NONE };
    parting.places(&layout).batching(move |places| {
        let (rows, parts): (Vec<_>, Vec<_>) = places.take(layout.size()).unzip();
        let line = rows.first()?.line;
        let damaged = |fault: Fault, part| (line, Record::Damaged(fault.cause(part, rows.len())));
        Some(match (confidence, parts.iter().find(|(rows, meant)| rows != meant)) {
            (Confidence::Refused(fault), _) => damaged(fault, parts[0]),
            (_, Some(&part)) => damaged(Fault::Miscounted, part),
            _ => layout.grid(&rows),
        })
    })
}
