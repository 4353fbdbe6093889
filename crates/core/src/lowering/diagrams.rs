//! Tables, sums and clauses as decision diagrams.

use crate::{Clause, Constraint, Deadline, Domain, Linear, Mdd, NoRewrite, Relation, Table, Var};

/// The state is the run of rows that agree with the values read so far.
pub(super) fn table_diagram(
    table: &Table,
    domains: &[Domain],
    deadline: Deadline,
) -> Result<Mdd, NoRewrite> {
    let window = |&(low, high): &(usize, usize), column: usize| match low < high {
        true => table.row(low)[column]..=table.row(high - 1)[column],
        false => 0..=0,
    };
    let narrow = |&run: &(usize, usize), column: usize, value: i64| {
        let low = table.partition_point(run, |row| row[column] < value);
        let high = table.partition_point((low, run.1), |row| row[column] == value);
        // Whole rows share one state, so that the last layer needs no map of them.
        (low < high).then(|| if column + 1 == table.scope().len() { (0, 0) } else { (low, high) })
    };
    let all_rows = (0, table.rows().len());
    Mdd::build_within(table.scope(), domains, all_rows, window, narrow, |_| true, deadline)
}

/// The state says whether a literal has held yet.
pub(super) fn clause_diagram(
    clause: &Clause,
    domains: &[Domain],
    deadline: Deadline,
) -> Result<Mdd, NoRewrite> {
    let step = |&held: &bool, at: usize, value| Some(held || clause.literals()[at].holds(value));
    Mdd::build(clause.scope(), domains, false, step, |&held| held, deadline)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PartialSum {
    /// The terms still to come must compare with this.
    Needs(i128),
    /// The constraint holds whatever comes.
    Entailed,
}

/// A diagram of partial sums, for a lowered linear. It reads the condition first and the widest
/// variable last, where an equation leaves it a single value.
pub(super) fn linear_diagram(
    linear: &Linear,
    domains: &[Domain],
    deadline: Deadline,
) -> Result<Mdd, NoRewrite> {
    let (relation, condition) = (linear.relation(), linear.condition());
    let mut terms: Vec<_> = linear.terms().map(|(by, var)| (i128::from(by), var)).collect();
    terms.sort_by_key(|&(by, var)| (domains[var.index()].size(), -by.abs()));
    terms.splice(..0, condition.map(|literal| (0, literal.var())));
    let bounds = suffix_bounds(&terms, domains);
    let window = |partial: &PartialSum, at: usize| match *partial {
        PartialSum::Needs(needed) if relation == Relation::Equal && terms[at].0 != 0 => {
            let (least, most) = bounds[at + 1];
            let ends = [least, most].map(|rest| (needed - rest) / terms[at].0);
            let [a, b] = ends.map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
            a.min(b)..=a.max(b)
        }
        _ => i64::MIN..=i64::MAX,
    };
    let step = |partial: &PartialSum, at: usize, value: i64| match *partial {
        PartialSum::Needs(needed)
            if at > 0 || condition.is_none_or(|literal| literal.holds(value)) =>
        {
            classify(relation, needed - terms[at].0 * i128::from(value), bounds[at + 1])
        }
        _ => Some(PartialSum::Entailed),
    };
    let accept = |partial: &PartialSum| match partial {
        PartialSum::Needs(needed) => relation.holds(0.cmp(needed)),
        PartialSum::Entailed => true,
    };
    let scope: Vec<Var> = terms.iter().map(|term| term.1).collect();
    let start = PartialSum::Needs(linear.constant().into());
    Mdd::build_within(&scope, domains, start, window, step, accept, deadline)
}

/// For each place, the least and the most that the terms from there on can add up to.
fn suffix_bounds(terms: &[(i128, Var)], domains: &[Domain]) -> Vec<(i128, i128)> {
    let mut bounds = vec![(0, 0); terms.len() + 1];
    for (at, &(by, var)) in terms.iter().enumerate().rev() {
        let domain = &domains[var.index()];
        let [a, b] = [domain.min(), domain.max()].map(|end| by * i128::from(end.unwrap_or(0)));
        bounds[at] = (bounds[at + 1].0 + a.min(b), bounds[at + 1].1 + a.max(b));
    }
    bounds
}

/// What is known of a sum within `least..=most` that must compare with `needed`.
fn classify(relation: Relation, needed: i128, (least, most): (i128, i128)) -> Option<PartialSum> {
    let holds =
        [least, needed.clamp(least, most), most].map(|sum| relation.holds(sum.cmp(&needed)));
    match holds {
        [true, true, true] => Some(PartialSum::Entailed),
        [false, false, false] => None,
        _ => Some(PartialSum::Needs(needed)),
    }
}
