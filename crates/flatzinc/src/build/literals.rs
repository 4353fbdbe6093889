//! Replaces each Boolean that only names a literal, such as `x == 3`, with that literal.

use crate::draft::Draft;
use crate::rule::{Guard, Kind, Rule};
use arcwise_core::{Domain, Literal, Var};

/// Drops the rules that define such Booleans. Those that are `pinned` must stay variables, and so
/// must those that some rule reads as integers.
pub(super) fn inline(draft: &mut Draft, rules: &mut Vec<Rule>, pinned: impl Iterator<Item = Var>) {
    let mut is_pinned = vec![false; draft.variables.len()];
    let read_as_integers = rules.iter().flat_map(|rule| &rule.scope).copied();
    read_as_integers.chain(pinned).for_each(|var| is_pinned[var.index()] = true);

    let mut meanings = vec![None; is_pinned.len()];
    rules.retain(|rule| {
        let (Kind::Member(set), Guard::Iff(name)) = (&rule.kind, rule.guard) else { return true };
        let (boolean, member) = (name.var(), rule.scope[0]);
        if is_pinned[boolean.index()] || draft.get(boolean).domain.size() != 2 {
            return true;
        }
        let domain = &draft.get(member).domain;
        let meaning = as_literal(member, &domain.intersection(set), &domain.difference(set));
        let Some(meaning) = meaning else { return true };
        meanings[boolean.index()] = Some(if name.holds(1) { meaning } else { !meaning });
        is_pinned[boolean.index()] = true;
        false
    });
    for literal in rules.iter_mut().flat_map(Rule::literals_mut) {
        if let Some(meaning) = meanings[literal.var().index()] {
            *literal = if literal.holds(1) { meaning } else { !meaning };
        }
    }
}

/// The literal that `var` is `inside`, given that the rest of its domain is `outside`.
pub(super) fn as_literal(var: Var, inside: &Domain, outside: &Domain) -> Option<Literal> {
    let only = |set: &Domain| set.min().filter(|_| set.size() == 1);
    let equals = |value| Literal::equals(var, value);
    only(inside).map(equals).or_else(|| only(outside).map(|value| !equals(value)))
}
