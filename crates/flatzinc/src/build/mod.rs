//! Turns a draft into a model that has only the variables that matter.

mod emit;
mod literals;
mod simplify;

use crate::draft::Draft;
use crate::output::Output;
use crate::rule::{Kind, Rule};
use crate::sources::Sources;
use crate::unbounded::{self, Unbounded};
use arcwise_core::{Model, Objective, SearchHint, Var};
use std::mem::take;
use std::sync::Arc;

pub(crate) fn build(mut draft: Draft) -> (Model, Arc<[Output]>, Option<Unbounded>) {
    let mut rules = take(&mut draft.rules);
    for rule in &mut rules {
        rule.rename(|var| draft.root(var));
        if let Kind::Sum(sum) = &mut rule.kind {
            simplify::collect_terms(&mut draft, sum, &mut rule.scope);
        }
    }
    let mut open = unbounded::infer_bounds(&mut draft, &mut rules);
    let mut open_rules: Vec<_> = rules.extract_if(.., |rule| draft.is_open(rule)).collect();
    rules.retain_mut(|rule| simplify::simplify(&mut draft, rule));

    let mut pinned: Vec<Var> = open_rules.iter().flat_map(Rule::variables).collect();
    pinned.extend(draft.outputs.iter().flat_map(|output| &output.variables));
    pinned.extend(draft.hints.iter().flat_map(SearchHint::variables));
    pinned.extend(draft.warm_start.iter().map(|&(var, _)| var));
    pinned.extend(draft.objective.map(Objective::var));
    pinned.iter_mut().for_each(|var| *var = draft.root(*var));
    literals::inline(&mut draft, &mut rules, pinned.iter().copied());

    let mut model = Model::new();
    let names = add_variables(&mut model, &mut draft, &mut rules, &pinned);
    let mut outputs = take(&mut draft.outputs);
    let mut name = |var: Var| names[draft.root(var).index()].unwrap_or(var);
    rules.iter_mut().chain(&mut open_rules).for_each(|rule| rule.rename(&mut name));
    open.retain_mut(|(var, _)| names[var.index()].map(|name| *var = name).is_some());

    let mut items = Vec::new();
    let mut emit = |model: &mut Model, rule: Rule| {
        let item = rule.item;
        emit::emit(model, rule);
        items.resize(model.constraints().len(), item);
    };
    rules.into_iter().for_each(|rule| emit(&mut model, rule));
    let unbounded = Unbounded::new(&open, &open_rules, model.constraints().len());
    open_rules.into_iter().for_each(|rule| emit(&mut model, rule));

    outputs.iter_mut().flat_map(|output| &mut output.variables).for_each(|var| *var = name(*var));
    add_search(&mut model, &mut draft, &names);
    let outputs: Arc<[Output]> = outputs.into();
    let sources = Sources { predicates: draft.predicates, items, outputs: outputs.clone() };
    model.set_glossary(move |model, origin| sources.cite(model, origin));
    (model, outputs, unbounded)
}

/// Passes on the objective, and what the file says about the search.
fn add_search(model: &mut Model, draft: &mut Draft, names: &[Option<Var>]) {
    let (hints, warm_start) = (take(&mut draft.hints), take(&mut draft.warm_start));
    let (objective, declared) = (draft.objective, take(&mut draft.primary));
    if let Some(policy) = draft.restart_policy {
        model.set_restart_policy(policy);
    }
    let mut name = |var: Var| names[draft.root(var).index()].unwrap_or(var);
    for hint in hints {
        let variables = hint.variables().iter().map(|&var| name(var));
        model.add_hint(SearchHint::new(variables, hint.variable_order(), hint.value_order()));
    }
    model.set_warm_start(warm_start.into_iter().map(|(var, value)| (name(var), value)));
    match objective {
        Some(Objective::Minimize(var)) => model.set_objective(Objective::Minimize(name(var))),
        Some(Objective::Maximize(var)) => model.set_objective(Objective::Maximize(name(var))),
        None => {}
    }

    let declared = declared.into_iter().filter_map(|var| names[draft.root(var).index()]);
    let objective = model.objective().map(Objective::var);
    let primary: Vec<_> = declared.filter(|&var| Some(var) != objective).collect();
    if primary.len() < model.domains().len() {
        model.set_primary_variables(primary);
    }
}

/// Adds the variables that something mentions or that have no value. Gives the model's name for
/// each variable of the draft.
fn add_variables(
    model: &mut Model,
    draft: &mut Draft,
    rules: &mut [Rule],
    pinned: &[Var],
) -> Vec<Option<Var>> {
    let mut is_used: Vec<_> = draft.variables.iter().map(|each| each.domain.is_empty()).collect();
    let mut mention = |var: Var| is_used[var.index()] = true;
    pinned.iter().copied().for_each(&mut mention);
    for rule in rules {
        rule.scope.iter().copied().for_each(&mut mention);
        rule.literals_mut().for_each(|literal| mention(literal.var()));
    }
    let variables = draft.variables.iter_mut().zip(is_used);
    variables
        .map(|(each, is_used)| is_used.then(|| model.variable(take(&mut each.domain))))
        .collect()
}
