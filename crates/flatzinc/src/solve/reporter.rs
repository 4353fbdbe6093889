//! Takes the solutions of a search, and writes each new one in FlatZinc's form.

use super::options::Options;
use crate::error::SolveError;
use crate::problem::Problem;
use arcwise_core::{Clause, Givens, Literal, Model, SearchHint, ValueOrder, Var, VariableOrder};
use rustc_hash::FxHashSet;
use std::io::Write;

/// Repeats in a row, beyond a few for each solution, after which it pays to forbid them.
const MOST_REPEATS: usize = 1024;

/// Why the reporter wants no more solutions from a search.
pub(super) enum Halt {
    Enough,
    /// The search is going through solutions that differ only in variables that are not shown.
    Repeating,
    Failed(SolveError),
}

pub(super) struct Reporter<'a> {
    problem: &'a Problem,
    out: &'a mut dyn Write,
    limit: Option<u64>,
    /// Only the last solution is written.
    is_deferred: bool,
    /// The variables that tell solutions apart.
    shown: Vec<Var>,
    /// Their values in each solution so far, if the search can bring them again.
    seen: Option<FxHashSet<Box<[i64]>>>,
    repeats: usize,
    text: Vec<u8>,
    pub(super) count: u64,
    latest: Option<Vec<i64>>,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(problem: &'a Problem, options: &Options, out: &'a mut dyn Write) -> Self {
        let (domains, objective) = (problem.model.domains(), problem.model.objective());
        let mut shown: Vec<_> =
            problem.outputs.iter().flat_map(|output| &output.variables).copied().collect();
        shown.retain(|var| domains[var.index()].size() > 1);
        shown.sort_unstable();
        shown.dedup();
        let has_hidden = domains.iter().filter(|domain| domain.size() > 1).count() > shown.len();
        let can_repeat = objective.is_none() && (has_hidden || problem.unbounded.is_some());
        let limit = match (options.solutions, objective) {
            (None, None) => Some(1),
            (None | Some(0), _) => None,
            (limit, _) => limit,
        };
        Self {
            problem,
            out,
            limit,
            is_deferred: objective.is_some() && options.solutions.is_none(),
            shown,
            seen: can_repeat.then(FxHashSet::default),
            repeats: 0,
            text: Vec::new(),
            count: 0,
            latest: None,
        }
    }

    pub(super) fn accept(&mut self, solution: &[i64]) -> Result<(), Halt> {
        if let Some(seen) = &mut self.seen
            && !seen.insert(self.shown.iter().map(|var| solution[var.index()]).collect())
        {
            self.repeats += 1;
            let is_stuck = self.repeats > MOST_REPEATS + 4 * seen.len();
            return if is_stuck { Err(Halt::Repeating) } else { Ok(()) };
        }
        self.repeats = 0;
        // An objective that is not shown can improve while nothing that is shown changes.
        let looks_new = self.latest.as_ref().is_none_or(|latest| {
            self.shown.iter().any(|var| latest[var.index()] != solution[var.index()])
        });
        solution.clone_into(self.latest.get_or_insert_default());
        self.count += u64::from(looks_new);
        if looks_new && !self.is_deferred {
            self.write_latest().map_err(Halt::Failed)?;
        }
        if self.limit == Some(self.count) { Err(Halt::Enough) } else { Ok(()) }
    }

    /// A copy of the model that forbids the solutions so far. After its own hints, it decides what is
    /// shown before what is not.
    pub(super) fn remainder(&mut self) -> Model {
        self.repeats = 0;
        let mut model = self.problem.model.clone();
        for values in self.seen.iter().flatten() {
            let pairs = self.shown.iter().zip(values);
            model.add(Clause::new(pairs.map(|(&var, &value)| !Literal::equals(var, value))));
        }
        let shown = self.shown.iter().copied();
        model.add_hint(SearchHint::new(shown, VariableOrder::FewestValues, ValueOrder::LowerHalf));
        model
    }

    pub(super) fn wants_one(&self) -> bool {
        self.limit == Some(1)
    }

    /// The objective's value in the latest solution.
    pub(super) fn best(&self) -> Option<i64> {
        Some(self.latest.as_ref()?[self.problem.model.objective()?.var().index()])
    }

    /// Writes the solution that was held back, if any, and then `ending`.
    pub(super) fn finish(mut self, ending: &str) -> Result<(), SolveError> {
        if self.is_deferred {
            self.write_latest()?;
        }
        self.out.write_all(ending.as_bytes())?;
        Ok(self.out.flush()?)
    }

    fn write_latest(&mut self) -> Result<(), SolveError> {
        let Some(solution) = &self.latest else { return Ok(()) };
        self.problem.model.check(Givens::NONE, solution).map_err(SolveError::WrongAnswer)?;
        self.text.clear();
        for output in self.problem.outputs.iter() {
            output.write(&mut self.text, solution)?;
        }
        self.text.extend(b"----------\n");
        self.out.write_all(&self.text)?;
        Ok(self.out.flush()?)
    }
}
