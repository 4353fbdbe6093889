//! What a reader must know before quoting the figures.

use super::Report;
use super::note::Note;
use super::row::Row;
use super::series::{SHORTEST_STEADY_RUN, Series};
use crate::record::RemarkKind;
use crate::results::Part;
use crate::text::{distinct, list, percent};

const NOTABLE_SHARE: f64 = 0.1;

/// Who erred, failed or declined, and why.
pub(super) fn on_solvers(report: &Report) -> Vec<Note> {
    let mut notes = Vec::new();
    for (row, series) in report.rows.iter().zip(&report.series) {
        let name = &row.solver;
        let wrong = series.remarks(RemarkKind::Wrong).take(5);
        notes.extend(wrong.map(|fault| Note::wrong(format!("{name} is wrong on {fault}"))));
        let failures = distinct(series.remarks(RemarkKind::Failed));
        notes.extend(failures.iter().map(|how| Note::incomplete(format!("{name} failed: {how}"))));
        notes.extend(report.mishaps(series));
        notes.extend(report.refusals(series));
    }
    notes.extend(report.unreadable());
    notes
}

/// Times from before and after are set side by side, so they should be of one machine and build.
pub(super) fn on_resuming(parts: &[&Part]) -> Vec<Note> {
    let note = |part: &&Part| {
        let (machine, build) = part.resumptions.iter().find(|(machine, build)| {
            machine.processor != part.header.machine.processor || *build != part.header.build
        })?;
        let (source, processor) = (&part.source, &machine.processor);
        Some(Note::remark(format!("{source} was resumed on other terms: {processor}, {build}")))
    };
    parts.iter().filter_map(note).collect()
}

/// Steady competition for the processor spoils every time, and does not show in the spread.
pub(super) fn on_load(parts: &[&Part]) -> Option<Note> {
    let all = parts.iter().flat_map(|part| &part.logs).map(|log| &log.attempts);
    let waiting: f64 = all.clone().map(|each| each.waiting_nanoseconds as f64).sum();
    let share = waiting / all.map(|each| each.turn_nanoseconds as f64).sum::<f64>();
    (share > NOTABLE_SHARE).then(|| {
        let share = percent(share);
        Note::remark(format!("the machine was busy: strategies waited for it {share} of the time"))
    })
}

/// The ways in which these figures could mislead.
pub(super) fn on_method(report: &Report) -> Vec<Note> {
    let (total, runs) = (report.puzzles(), report.header().options.runs);
    let seconds =
        |series: &Series| super::statistics::median(&series.run_times(series.samples.iter()));
    let mut remarks = Vec::new();
    let mut about = |applies: &dyn Fn(&Row, &Series) -> bool,
                     sentence: &dyn Fn(String) -> String| {
        let names: Vec<_> = report
            .ranked()
            .filter(|each| applies(each.0, each.1))
            .map(|each| &each.0.solver)
            .collect();
        if !names.is_empty() {
            remarks.push(sentence(list(names.iter(), names.len())));
        }
    };
    about(&|row, _| row.attempted + row.declined < total, &|names| {
        let advice = match report.ranking {
            Some(_) => "the ranking is of what all solvers came to",
            None => "compare ratios, not throughputs",
        };
        format!("{names} had time for only a sample of the input: {advice}")
    });
    about(&|row, _| row.answered > 0 && row.runs < runs, &|names| {
        format!("{names} had time for fewer runs than the {runs} asked for")
    });
    let is_timed_in_runs = !report.is_suite();
    about(&|_, series| is_timed_in_runs && seconds(series) < SHORTEST_STEADY_RUN, &|names| {
        format!("the runs of {names} are too short to time well: give more puzzles")
    });
    about(&|row, _| row.spread > Some(NOTABLE_SHARE), &|names| {
        format!("the runs of {names} vary widely")
    });
    about(
        &|row, series| {
            is_timed_in_runs && !series.is_external && row.setup_seconds > seconds(series)
        },
        &|names| {
            format!(
                "{names} took longer to set up than to search, and only the search is in the ratio"
            )
        },
    );
    for (row, series) in report.ranked().filter(|each| each.1.is_external) {
        let share = (row.setup_seconds * series.batch_count() as f64 / seconds(series)).min(1.0);
        if share > NOTABLE_SHARE {
            let (name, share) = (&row.solver, percent(share));
            remarks.push(format!(
                "about {share} of the time of {name} is start-up: give more puzzles"
            ));
        }
    }
    let processors = distinct(report.headers.iter().map(|header| &header.machine.processor));
    if processors.len() > 1 {
        remarks.push("these results come from different processors".to_owned());
    }
    if report.headers.iter().any(|header| header.build.debug) {
        remarks.push("this is a debug build, whose times say little".to_owned());
    }
    remarks.into_iter().map(Note::remark).collect()
}
