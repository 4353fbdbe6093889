//! Which encoding each sum gets. No other place decides that.

use super::sum::{Sum, count_within, size, term_range};
use super::totalizer::Tree;
use crate::integers::FEW_VALUES;
use arcwise_core::{CompileError, Deadline, Domain, Literal, Relation, Var};

/// The clauses that all diagrams, totalisers and their ladders may take together.
const CLAUSES_FOR_ALL_SUMS: u64 = 1 << 20;

/// The clauses that one of them may take.
const CLAUSES_FOR_A_SUM: u64 = 1 << 18;

/// Every move of a bound walks along the ladder, so a longer one loses to bits.
const LONGEST_LADDER: u64 = 1 << 14;

/// Up to here, removing every unsupported value of an equation is worth a diagram's size.
const CLAUSES_FOR_A_SMALL_DIAGRAM: u64 = 1 << 13;

const CLAUSES_FOR_AN_EDGE: u64 = 3;
const CLAUSES_FOR_A_FULL_ADDER: u64 = 20;

/// How [`Sat`](crate::Sat) encodes sums. One that would be too large in the encoding asked for gets adders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SumEncoding {
    /// A diagram for a small equation, and a totaliser for the rest.
    #[default]
    Auto,
    /// A decision diagram of the partial sums, over a literal for each value.
    Diagram,
    /// A totaliser, over the order encoding.
    Totalizer,
    /// Adders, over the binary encoding.
    Adder,
}

/// What becomes of one sum.
pub(crate) enum Method {
    /// With at most one term, it is a literal of its variable.
    Bound,
    /// What a diagram comes to for two terms that are equal or differ.
    Pair,
    Diagram,
    Totalizer(Tree),
    Adder,
}

/// A method for each of `sums`. `is_listed` tells which variables have choices in any case.
pub(crate) fn choose<'a>(
    encoding: SumEncoding,
    sums: impl Iterator<Item = &'a Sum> + Clone,
    domains: &[Domain],
    is_listed: &[bool],
    deadline: Deadline,
) -> Result<Vec<Method>, CompileError> {
    let wish = |sum| {
        let (method, cost) = preferred(encoding, sum, domains, is_listed);
        // Where adders would save nothing, no limit applies.
        deadline.check().map(|()| (method, if cost > adder_cost(sum, domains) { cost } else { 0 }))
    };
    let wishes = sums.clone().map(wish).collect::<Result<Vec<_>, _>>()?;
    // Sums of one size fare alike, since a model that mixes encodings pays for both.
    let mut limit = CLAUSES_FOR_A_SUM;
    loop {
        deadline.check()?;
        let mut is_counted = is_listed.to_vec();
        let mut total = 0_u64;
        for (sum, (_, cost)) in
            sums.clone().zip(&wishes).filter(|each| (1..=limit).contains(&each.1.1))
        {
            let new = sum
                .variables()
                .filter(|var| !std::mem::replace(&mut is_counted[var.index()], true));
            total = new.map(|var| size(var, domains)).fold(total + cost, u64::saturating_add);
        }
        if total <= CLAUSES_FOR_ALL_SUMS {
            let granted = |(method, cost)| if cost <= limit { method } else { Method::Adder };
            return Ok(wishes.into_iter().map(granted).collect());
        }
        limit /= 2;
    }
}

/// The method that suits `sum` alone, and about how many clauses it takes.
fn preferred(
    encoding: SumEncoding,
    sum: &Sum,
    domains: &[Domain],
    is_listed: &[bool],
) -> (Method, u64) {
    if sum.terms.len() <= 1 {
        return (Method::Bound, 0);
    }
    let can_list = |var: Var| is_listed[var.index()] || size(var, domains) <= FEW_VALUES;
    let is_exact = matches!(sum.relation, Relation::Equal | Relation::NotEqual);
    let is_pair = is_exact && sum.terms.len() == 2 && sum.variables().all(can_list);
    let fits_diagram = sum.variables().chain(sum.condition.map(Literal::var)).all(can_list)
        && i64::try_from(sum.constant).is_ok();
    let widest = sum.variables().map(|var| size(var, domains)).max().unwrap_or(0);
    let suits_diagram = || {
        is_exact
            && fits_diagram
            && widest > 2
            && diagram_cost(sum, domains) <= CLAUSES_FOR_A_SMALL_DIAGRAM
    };
    let encoding = match encoding {
        SumEncoding::Auto if is_pair || suits_diagram() => SumEncoding::Diagram,
        SumEncoding::Auto => SumEncoding::Totalizer,
        other => other,
    };
    match encoding {
        SumEncoding::Diagram if is_pair => (Method::Pair, widest),
        SumEncoding::Diagram if fits_diagram => (Method::Diagram, diagram_cost(sum, domains)),
        SumEncoding::Totalizer if widest <= LONGEST_LADDER => {
            let tree = Tree::new(sum, domains);
            let cost = tree.cost(sum.relation).max(widest);
            (Method::Totalizer(tree), cost)
        }
        _ => (Method::Adder, 0),
    }
}

/// Each bit that is added takes a full adder.
fn adder_cost(sum: &Sum, domains: &[Domain]) -> u64 {
    let bits = |&(coefficient, var): &(i64, Var)| {
        u64::from(coefficient.unsigned_abs().count_ones() * size(var, domains).max(1).ilog2())
    };
    sum.terms.iter().map(bits).sum::<u64>() * CLAUSES_FOR_A_FULL_ADDER
}

/// A layer has a node for each partial sum that is both reachable and still undecided.
fn diagram_cost(sum: &Sum, domains: &[Domain]) -> u64 {
    let mut terms = sum.terms.clone();
    terms.sort_by_key(|term| size(term.1, domains));
    let (mut read, mut rest, mut nodes, mut edges) = ([0, 0], sum.range(domains), 1_u64, 0_u64);
    for term in terms {
        let (range, leaving) =
            (term_range(term, domains), nodes.saturating_mul(size(term.1, domains)));
        edges = edges.saturating_add(leaving);
        read = [read[0] + range[0], read[1] + range[1]];
        rest = [rest[0] - range[0], rest[1] - range[1]];
        let (low, high) =
            (read[0].max(sum.constant - rest[1]), read[1].min(sum.constant - rest[0]));
        nodes = leaving.min(count_within(low, high));
    }
    edges.saturating_mul(CLAUSES_FOR_AN_EDGE)
}
