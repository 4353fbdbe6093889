//! Compiles each set of rules once, for all threads.

use crate::options::SearchOptions;
use arcwise::sudoku::Rules;
use arcwise::{CompileError, Deadline, Limits, Model, Plan};
use arcwise_sudoku::ClashFinder;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Enough for a file that mixes sizes. Puzzles that each bring their own rules pass through.
const MOST_PLANS: usize = 8;

/// A model with the plan for it.
pub struct Compiled {
    pub model: Model,
    pub plan: Box<dyn Plan>,
    /// Built when the first puzzle turns out to have no solution.
    pub clash_finder: OnceLock<ClashFinder>,
}

type Slot = Arc<OnceLock<Result<Arc<Compiled>, CompileError>>>;

/// The plans of one strategy for the rules seen last.
pub struct Plans<'a> {
    search: &'a SearchOptions,
    recent: Mutex<VecDeque<(Arc<Rules>, Slot)>>,
}

impl<'a> Plans<'a> {
    pub fn new(search: &'a SearchOptions) -> Self {
        Self { search, recent: Mutex::default() }
    }

    /// The name of the strategy.
    pub fn strategy_name(&self) -> &str {
        self.search.strategy.name()
    }

    /// The plan for `puzzle_count` puzzles under `rules`, with the time that each may take. A
    /// puzzle that is alone pays for the set-up; those of a batch share it.
    pub fn get(
        &self,
        rules: &Arc<Rules>,
        puzzle_count: usize,
    ) -> Result<(Arc<Compiled>, Limits), CompileError> {
        let deadline = Deadline::after(self.search.timeout);
        let compile = || {
            let model = rules.model();
            let plan = self.search.strategy.compile(&model, deadline)?;
            Ok(Arc::new(Compiled { model, plan, clash_finder: OnceLock::new() }))
        };
        let compiled = self.slot(rules).get_or_init(compile).clone()?;
        let time = if puzzle_count == 1 { deadline.remaining() } else { self.search.timeout };
        Ok((compiled, Limits::NONE.with_time(time)))
    }

    fn slot(&self, rules: &Arc<Rules>) -> Slot {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let found =
            recent.iter().position(|(known, _)| Arc::ptr_eq(known, rules) || known == rules);
        let entry = found.and_then(|index| recent.remove(index));
        let (rules, slot) = entry.unwrap_or_else(|| (Arc::clone(rules), Slot::default()));
        recent.push_front((rules, Arc::clone(&slot)));
        recent.truncate(MOST_PLANS);
        slot
    }
}
