//! What befell solvers on single instances, which the notes name.

use super::Report;
use super::note::Note;
use super::series::Series;
use crate::detail::IncidentKind;
use crate::record::RemarkKind;
use crate::text::list;

/// Of one kind for one solver. The table of instances has them all.
const MOST_NOTES: usize = 10;
/// Of puzzles that a strategy declines, which are often a whole file.
const EXAMPLES: usize = 3;

/// The puzzles on which the same thing happened, by what is said of it.
type Groups<'a> = Vec<(&'a str, Vec<usize>)>;

fn groups(series: &Series, kind: IncidentKind) -> Groups<'_> {
    let mut groups = Groups::new();
    for (&puzzle, detail) in &series.details {
        let Some(incident) = detail.incident.as_ref().filter(|it| it.kind == kind) else {
            continue;
        };
        match groups.iter_mut().take(MOST_NOTES).find(|group| group.0 == incident.message) {
            Some(group) => group.1.push(puzzle),
            None => groups.push((&incident.message, vec![puzzle])),
        }
    }
    if groups.len() > MOST_NOTES {
        let rest = groups.drain(MOST_NOTES..).flat_map(|group| group.1).collect();
        groups.push(("each for a reason that the results file has", rest));
    }
    groups
}

impl Report {
    fn names_of(&self, puzzles: &[usize]) -> String {
        list(puzzles.iter().map(|&puzzle| self.name_of(puzzle)), puzzles.len())
    }

    /// Which models a solver cannot run, and why.
    pub(super) fn refusals(&self, series: &Series) -> Vec<Note> {
        let mut groups = groups(series, IncidentKind::Declined);
        if let Some(reason) =
            series.remarks(RemarkKind::Declined).next().filter(|_| groups.is_empty())
        {
            groups.push((reason, series.declined.clone()));
        }
        let note = |(reason, puzzles): (&str, Vec<usize>)| {
            let (name, count) = (&series.name, self.counted(puzzles.len()));
            let is_named = puzzles.first().is_some_and(|&first| self.names.get(first).is_some());
            Note::remark(if self.is_suite() {
                format!("{name} cannot run {}: {reason}", self.names_of(&puzzles))
            } else if series.samples.is_empty()
                && puzzles.len() == series.declined.len()
                && !puzzles.is_empty()
            {
                format!("{name} cannot run this input: {reason}")
            } else if is_named {
                let examples = puzzles.iter().take(EXAMPLES).map(|&puzzle| self.name_of(puzzle));
                format!("{name} cannot run {count}: {reason} ({})", list(examples, puzzles.len()))
            } else {
                format!("{name} cannot run {count}: {reason}")
            })
        };
        groups.into_iter().map(note).collect()
    }

    /// Where a solver crashed or overran, and where it was not given what it should have been.
    pub(super) fn mishaps(&self, series: &Series) -> Vec<Note> {
        let name = &series.name;
        let messages = |kind, verb: &'static str| {
            let groups = groups(series, kind).into_iter();
            groups.map(move |(how, puzzles)| {
                format!("{name} {verb} {}: {how}", self.names_of(&puzzles))
            })
        };
        let mut notes =
            Vec::from_iter(messages(IncidentKind::Crashed, "failed on").map(Note::incomplete));
        notes.extend(messages(IncidentKind::Overran, "overran the time-out on").map(Note::remark));
        let standard = series.details.values().filter(|detail| detail.standard_library);
        let standard: Vec<_> = standard.map(|detail| detail.puzzle).collect();
        notes.extend((!standard.is_empty()).then(|| {
            let names = self.names_of(&standard);
            Note::remark(format!(
                "the library of {name} does not compile {names}, so it had MiniZinc's standard one"
            ))
        }));
        notes
    }

    /// A file at fault is usually so for every solver, and is then named once.
    pub(super) fn unreadable(&self) -> Vec<Note> {
        let mut faults: Vec<(_, Vec<&str>)> = Vec::new();
        for series in &self.series {
            for group in groups(series, IncidentKind::Unreadable) {
                match faults.iter_mut().find(|fault| fault.0 == group) {
                    Some(fault) => fault.1.push(&series.name),
                    None => faults.push((group, vec![&series.name])),
                }
            }
        }
        let notes = faults.iter().map(|((why, puzzles), solvers)| {
            let (solvers, names) = (list(solvers.iter(), solvers.len()), self.names_of(puzzles));
            Note::incomplete(format!("{solvers} could not be given {names}: {why}"))
        });
        notes.collect()
    }
}
