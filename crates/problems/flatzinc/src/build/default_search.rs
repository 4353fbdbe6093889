//! The order of search for the variables that the model's own annotations leave open.

use arcwise_core::{Model, Objective, SearchHint, ValueOrder, Var, VariableOrder};

/// A domain with more values than this is halved, not tried value by value.
const WIDE: u64 = 1 << 14;

/// Improving on a solution one step at a time is hopeless over more values than this.
const HUGE: u64 = 1 << 20;

/// `decisions` are the variables that the modeller declared.
pub(super) fn add_hints(model: &mut Model, decisions: &[Var]) {
    let size = |var: &Var| model.domains()[var.index()].size();
    let objective = model.objective().map(Objective::var);
    let decisions = decisions.iter().copied().filter(|&var| Some(var) != objective);
    let all = (0..model.domains().len()).map(Var::new);

    let narrow = decisions.clone().filter(|var| (2..=WIDE).contains(&size(var)));
    let wide = all.filter(|var| size(var) > WIDE);
    let mut hints = vec![
        SearchHint::new(narrow, VariableOrder::ConflictWeighted, ValueOrder::Min),
        SearchHint::new(wide, VariableOrder::FewestValues, ValueOrder::LowerHalf),
    ];
    if let Some(objective) = model.objective() {
        let best_first = match objective {
            Objective::Minimize(_) => ValueOrder::LowerHalf,
            Objective::Maximize(_) => ValueOrder::UpperHalf,
        };
        let goes_first = decisions.clone().any(|var| size(&var) > HUGE);
        let hint = SearchHint::new([objective.var()], VariableOrder::Listed, best_first);
        hints.insert(if goes_first { 0 } else { 1 }, hint);
    }
    hints.retain(|hint| !hint.variables().is_empty());
    hints.into_iter().for_each(|hint| model.add_hint(hint));
}
