//! Restates rules in cheaper forms, now that every merge and every domain is known.

use crate::draft::Draft;
use crate::rule::{Guard, Kind, Rule, Sum, truth};
use arcwise_constraints::interval::{Interval, narrow_sum};
use arcwise_constraints::operation::Operation;
use arcwise_core::{Domain, NormalSum, Relation, Var};
use std::sync::Arc;

/// Leaves a sum one term for each open variable, as far as the numbers fit.
pub(super) fn collect_terms(draft: &mut Draft, sum: &mut Sum, scope: &mut Vec<Var>) {
    let mut normal = NormalSum::new(sum.terms(scope), sum.constant, |var| draft.value(var));
    match i64::try_from(normal.constant) {
        Ok(constant) => sum.constant = constant,
        Err(_) => normal = NormalSum::new(sum.terms(scope), sum.constant, |_| None),
    }
    if matches!(sum.relation, Relation::Equal | Relation::NotEqual) && !normal.is_solvable() {
        // The constant is not 0, so an empty sum differs from it too.
        normal.terms.clear();
    }
    (sum.coefficients, *scope) = normal.terms.into_iter().unzip();
}

/// Returns whether `rule` is still needed. Its variables must be bounded.
pub(super) fn simplify(draft: &mut Draft, rule: &mut Rule) -> bool {
    match (&rule.kind, &rule.scope[..]) {
        (Kind::Sum(sum), &[var]) => {
            let allowed = solutions(sum, &draft.get(var).domain);
            if rule.guard == Guard::Always {
                draft.restrict(var, &allowed);
                return false;
            }
            rule.kind = Kind::Member(Arc::new(allowed));
        }
        (Kind::Arithmetic(Operation::Product), &[a, b, result]) => {
            simplify_product(draft, rule, [a, b, result]);
        }
        (Kind::Element, [_, _, array @ ..]) => {
            if let Some(entries) = array.iter().map(|&var| draft.value(var)).collect() {
                rule.kind = Kind::Lookup(entries);
                rule.scope.truncate(2);
            }
        }
        _ => {}
    }
    true
}

/// The values of `domain` that satisfy a sum of one term.
fn solutions(sum: &Sum, domain: &Domain) -> Domain {
    let is_negated = sum.relation == Relation::NotEqual;
    let relation = if is_negated { Relation::Equal } else { sum.relation };
    let mut bounds = [Interval::of_domain(domain)];
    narrow_sum(&sum.coefficients, relation, sum.constant.into(), &mut bounds);
    let (low, high) = bounds[0].clamped();
    let range = Domain::from_ranges((!bounds[0].is_empty()).then_some(low..=high));
    if is_negated { domain.difference(&range) } else { range }
}

fn simplify_product(draft: &mut Draft, rule: &mut Rule, [a, b, result]: [Var; 3]) {
    let scaled = [(a, b), (b, a)].into_iter().find_map(|(a, b)| Some((draft.value(a)?, b)));
    if let Some((factor, other)) = scaled {
        let (coefficients, relation) = (vec![factor, -1], Relation::Equal);
        rule.kind = Kind::Sum(Sum { coefficients, relation, constant: 0, by_domain: false });
        rule.scope = vec![other, result];
    } else if [a, b, result].into_iter().all(|var| draft.is_boolean(var)) {
        let kind = Kind::Clause(vec![!truth(a), !truth(b)]);
        *rule =
            Rule { kind, scope: Vec::new(), guard: Guard::Iff(!truth(result)), item: rule.item };
    } else if a == b {
        rule.kind = Kind::Arithmetic(Operation::Power);
        let two = draft.constant(2);
        rule.scope[1] = draft.root(two);
    }
}
