//! `--canonical`, `--dedup` and `--exclude`.

use super::cache::ByRules;
use crate::console::Messages;
use crate::exit::Exit;
use crate::input::{self, Input, Piece};
use crate::pipeline::{Category, InTurns, Page};
use arcwise::Givens;
use arcwise::sudoku::formats::{Block, Entry};
use arcwise::sudoku::{CanonicalError, Canonicalizer};
use arcwise_solve::Outlet;
use arcwise_sudoku::{Classes, Fingerprint, Fingerprinter};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

const REPEATED: Category = Category { label: "dropped as duplicates", exit: Exit::Success };
const EXCLUDED: Category = Category { label: "excluded", exit: Exit::Success };

pub(super) struct Sieve {
    is_canonical: bool,
    canonicalizers: ByRules<Result<Canonicalizer, CanonicalError>>,
    fingerprinter: Fingerprinter,
    excluded: Option<Classes>,
    /// If duplicates are dropped.
    seen: Option<InTurns<Classes>>,
}

impl Sieve {
    pub fn new(is_canonical: bool, drops_duplicates: bool) -> Self {
        Self {
            is_canonical,
            canonicalizers: ByRules::new(Canonicalizer::new),
            fingerprinter: Fingerprinter::default(),
            excluded: None,
            seen: drops_duplicates.then(InTurns::default),
        }
    }

    /// Reads the puzzles to leave out. A record that cannot be read is an error, but stops nothing.
    pub fn exclude(&mut self, input: Input, threads: Option<NonZeroUsize>) -> anyhow::Result<Exit> {
        let (mut excluded, mut exit, mut failure) = (None::<Classes>, Exit::Success, None);
        let mut messages = Messages::default();
        let work = |piece: Piece, outlet: &Outlet<'_, _>| {
            let (file, mut classes) = (piece.file.clone(), Vec::new());
            let entries = piece.entries().map(|entries| self.classify(entries, Some(&mut classes)));
            let records = entries.iter().flatten().map(input::records).sum();
            outlet.send((file, entries, classes), records * 100).map(|()| records)
        };
        arcwise_solve::stream(threads, input, work, |(file, entries, classes)| {
            let Ok(entries) = entries.map_err(|error| failure = Some(error)) else {
                return ControlFlow::Break(());
            };
            for entry in entries {
                let (problem, prefix) = match entry {
                    Entry::Puzzles(_) => continue,
                    Entry::Invalid(problem) => {
                        exit = Exit::Error;
                        (problem, "not excluded")
                    }
                    Entry::Warning(problem) => (problem, "warning"),
                };
                messages.add(&file, problem.line(), format_args!("{prefix}: {problem}"));
            }
            let excluded = excluded.get_or_insert_default();
            classes.into_iter().for_each(|class| _ = excluded.insert(class));
            ControlFlow::Continue(())
        });
        self.excluded = excluded;
        messages.finish();
        failure.map_or(Ok(exit), Err)
    }

    /// What is left of the `entries` of the piece with this number.
    pub fn sift(&self, piece: u64, entries: Vec<Entry>, page: &mut Page<'_>) -> Vec<Entry> {
        if self.excluded.is_none() && self.seen.is_none() {
            return self.classify(entries, None);
        }
        let mut classes = Vec::new();
        let mut entries = self.classify(entries, Some(&mut classes));
        let is_excluded = |class| self.excluded.as_ref().is_some_and(|set| set.contains(class));
        let mut drops: Vec<_> =
            classes.iter().map(|&class| is_excluded(class).then_some(EXCLUDED)).collect();
        if let Some(seen) = &self.seen {
            seen.visit(piece, |seen| {
                for (drop, &class) in drops.iter_mut().zip(&classes) {
                    *drop = drop.or_else(|| (!seen.insert(class)).then_some(REPEATED));
                }
            });
        }
        drops.iter().flatten().for_each(|&category| page.tally(category, 1));
        let mut drops = drops.into_iter();
        entries.retain_mut(|entry| {
            let Entry::Puzzles(block) = entry else { return true };
            let mut rest = block.emptied();
            for (index, _) in (0..block.len()).zip(&mut drops).filter(|(_, drop)| drop.is_none()) {
                copy(block, index, &mut rest);
            }
            *block = rest;
            !block.is_empty()
        });
        entries
    }

    /// Makes each puzzle canonical if that is asked for, or invalid if it has no form, and lists the
    /// `classes` of those that are left.
    fn classify(
        &self,
        entries: Vec<Entry>,
        mut classes: Option<&mut Vec<Fingerprint>>,
    ) -> Vec<Entry> {
        let mut all = Vec::new();
        for entry in entries {
            let Entry::Puzzles(block) = entry else {
                all.push(entry);
                continue;
            };
            let (canonicalizer, mut run) =
                (self.canonicalizers.get(block.rules()), block.emptied());
            for index in 0..block.len() {
                let canonicalizer = (*canonicalizer).as_ref().map_err(Clone::clone);
                match canonicalizer.and_then(|it| Ok((it, it.form(block.givens(index))?))) {
                    Ok((canonicalizer, form)) => {
                        if let Some(classes) = &mut classes {
                            classes.push(self.fingerprinter.of(canonicalizer, &form));
                        }
                        if self.is_canonical {
                            let solution = block.solution(index).map(|cells| form.carry(cells));
                            let givens = Givens::from_bytes(form.cells());
                            run.push_changed((&block, index), givens, solution);
                        } else {
                            copy(&block, index, &mut run);
                        }
                    }
                    Err(cause) => {
                        let before = std::mem::replace(&mut run, block.emptied());
                        all.extend((!before.is_empty()).then_some(Entry::Puzzles(before)));
                        all.push(Entry::Invalid(block.problem(index, cause)));
                    }
                }
            }
            all.extend((!run.is_empty()).then_some(Entry::Puzzles(run)));
        }
        all
    }
}

fn copy(source: &Block, index: usize, target: &mut Block) {
    let solution = source.solution(index).map(<[u8]>::to_vec);
    target.push_changed((source, index), source.givens(index), solution);
}
