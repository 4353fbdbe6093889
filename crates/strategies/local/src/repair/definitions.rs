//! Finds the variables that follow from others, so that they need not be searched.
//!
//! A definition only says how to set its variable. Its rule is still measured like any other, so a
//! poor choice here can make solutions harder to reach, but never admits a wrong one.

use super::network::{Definition, Kind, Network};
use super::order::without_cycles;
use super::rule::{Rule, Sum};
use super::values::{bounds, satisfying};
use crate::walk::in_time;
use arcwise_core::{Constraint, Deadline, Domain, Literal, Relation, Status, Var};
use rustc_hash::{FxHashMap, FxHashSet};

/// The defined variables, each after those that it reads.
pub(super) fn choose_definitions(
    network: &Network<'_>,
    domains: &[Domain],
    decisions: &[Var],
    objective: Option<Var>,
    deadline: Deadline,
) -> Result<Vec<(Var, Definition)>, Status> {
    let mut chooser = Chooser {
        network,
        domains,
        objective,
        is_decision: vec![false; domains.len()],
        definitions: vec![None; domains.len()],
        is_taken: vec![false; network.rules.len()],
        binary_clauses: FxHashSet::default(),
        comparisons: FxHashMap::default(),
        harms: vec![[0; 2]; domains.len()],
    };
    decisions.iter().for_each(|var| chooser.is_decision[var.index()] = true);
    // The surest ways come first, and a variable keeps its first definition.
    let passes = [
        Chooser::survey,
        Chooser::exact,
        Chooser::equation,
        Chooser::half_reified_sum,
        Chooser::half_reified_clause,
    ];
    for pass in passes {
        for rule in 0..network.rules.len() {
            in_time(deadline)?;
            if !chooser.is_taken[rule]
                && let Some((var, kind)) = pass(&mut chooser, rule)
                && network.scopes[rule].iter().filter(|&&other| other == var).count() == 1
            {
                chooser.definitions[var.index()] = Some(Definition { rule, kind });
                chooser.is_taken[rule] = true;
            }
        }
    }
    without_cycles(&network.scopes, chooser.definitions, deadline)
}

/// A comparison up to negation: its terms, whether it is an equation, and its offset.
type Comparison<'a> = (&'a [(i64, Var)], bool, i128);

struct Chooser<'a, 'plan> {
    network: &'a Network<'plan>,
    domains: &'a [Domain],
    objective: Option<Var>,
    is_decision: Vec<bool>,
    definitions: Vec<Option<Definition>>,
    /// By rule: whether it defines a variable.
    is_taken: Vec<bool>,
    binary_clauses: FxHashSet<[Literal; 2]>,
    /// Each comparison with a literal that goes with its truth, and the condition that says so.
    comparisons: FxHashMap<(Comparison<'a>, Literal), Literal>,
    /// By variable with two values: how many rules its lower and its higher value can break.
    harms: Vec<[u32; 2]>,
}

type Choice = Option<(Var, Kind)>;

impl Chooser<'_, '_> {
    fn is_available(&self, var: Var) -> bool {
        self.definitions[var.index()].is_none() && self.domains[var.index()].size() > 1
    }

    fn may_guard(&self, var: Var) -> bool {
        self.is_available(var)
            && self.domains[var.index()].size() == 2
            && Some(var) != self.objective
    }

    /// One spelling for each literal of a variable with two values.
    fn normal(&self, literal: Literal) -> Literal {
        match &self.domains[literal.var().index()] {
            domain if domain.size() == 2 => {
                Literal::equals(literal.var(), satisfying(domain, literal))
            }
            _ => literal,
        }
    }

    /// The entry of [`harms`](Self::harms) for the value that makes `literal` true.
    fn harm(&mut self, literal: Literal) -> &mut u32 {
        let index = literal.var().index();
        &mut self.harms[index][usize::from(literal.holds(bounds(&self.domains[index]).1))]
    }

    /// Notes what the later passes need, and defines nothing.
    fn survey(&mut self, rule: usize) -> Choice {
        match &self.network.rules[rule] {
            Rule::Clause(literals) => {
                literals.iter().for_each(|&literal| *self.harm(!literal) += 1);
                if let [a, b] = literals[..] {
                    let (a, b) = (self.normal(a), self.normal(b));
                    self.binary_clauses.extend([[a, b], [b, a]]);
                }
            }
            Rule::Sum(sum) => {
                sum.condition.inspect(|&condition| *self.harm(condition) += 1);
                for &(coefficient, var) in &sum.terms {
                    let [lower, higher] = &mut self.harms[var.index()];
                    let (falling, rising) =
                        if coefficient > 0 { (lower, higher) } else { (higher, lower) };
                    *falling += u32::from(sum.relation != Relation::AtMost);
                    *rising += u32::from(sum.relation != Relation::AtLeast);
                }
            }
            _ => {
                for var in &self.network.scopes[rule] {
                    self.harms[var.index()].iter_mut().for_each(|count| *count += 1);
                }
            }
        }
        None
    }

    /// Functions, and literals that are equivalent to a comparison or a clause.
    fn exact(&mut self, rule: usize) -> Choice {
        let network = self.network;
        match &network.rules[rule] {
            Rule::Sum(sum @ Sum { condition: Some(condition), .. }) => {
                let (is_equation, offset, truth) = match sum.relation {
                    Relation::Equal => (true, sum.offset, *condition),
                    Relation::NotEqual => (true, sum.offset, !*condition),
                    Relation::AtMost => (false, sum.offset, *condition),
                    Relation::AtLeast => (false, sum.offset + 1, !*condition),
                };
                let key = ((&sum.terms[..], is_equation, offset), self.normal(truth));
                let condition = self.normal(*condition);
                let is_reified = *self.comparisons.entry(key).or_insert(condition) != condition;
                (is_reified && self.may_guard(condition.var())).then(|| guard(!condition))
            }
            Rule::Clause(literals) => {
                let excludes = |a: Literal, b: Literal| {
                    a == b || self.binary_clauses.contains(&[self.normal(!a), self.normal(!b)])
                };
                let gates = literals.iter().filter(|&&gate| {
                    self.may_guard(gate.var())
                        && literals.iter().all(|&other| excludes(gate, other))
                });
                // Both clauses of an equivalence would do, and it must be defined only once.
                let gate = gates.max_by_key(|gate| gate.var())?;
                let is_converse = |other: &Literal| {
                    let converse =
                        self.definitions[other.var().index()].map(|it| &network.scopes[it.rule]);
                    converse.is_some_and(|scope| scope.len() == 2 && scope.contains(&gate.var()))
                };
                (!literals.iter().any(is_converse)).then(|| guard(*gate))
            }
            Rule::Table(table) => {
                let (&last, inputs) = table.scope().split_last()?;
                let mut neighbours = table.rows().zip(table.rows().skip(1));
                let is_function = neighbours.all(|(a, b)| a[..inputs.len()] != b[..inputs.len()]);
                let is_free = self.is_available(last) && !self.is_decision[last.index()];
                (is_function && is_free).then_some((last, Kind::Result))
            }
            function => {
                Some((function.result().filter(|&var| self.is_available(var))?, Kind::Result))
            }
        }
    }

    /// An equation is solved for the term that can best make up for the others. One of many
    /// Booleans cannot, and the members of a permutation are better swapped.
    fn equation(&mut self, rule: usize) -> Choice {
        let Rule::Sum(Sum { terms, relation: Relation::Equal, condition: None, .. }) =
            &self.network.rules[rule]
        else {
            return None;
        };
        let unit = terms.iter().map(|term| term.0.unsigned_abs()).min()?;
        if !terms.iter().all(|term| term.0.unsigned_abs().is_multiple_of(unit)) {
            return None;
        }
        let size = |var: Var| self.domains[var.index()].size();
        let suitable = terms.iter().filter(|&&(coefficient, var)| {
            coefficient.unsigned_abs() == unit
                && self.is_available(var)
                && self.network.permutations[var.index()].is_empty()
                && (size(var) > 2 || terms.len() == 2 || Some(var) == self.objective)
        });
        let &(coefficient, var) = suitable.max_by_key(|&&(_, var)| {
            (Some(var) == self.objective, !self.is_decision[var.index()], size(var), var)
        })?;
        Some((var, Kind::Term(coefficient)))
    }

    /// A literal that can break only this rule may as well be true whenever the rule lets it.
    fn is_sole_harm(&mut self, literal: Literal) -> bool {
        self.may_guard(literal.var()) && *self.harm(literal) == 1
    }

    fn half_reified_sum(&mut self, rule: usize) -> Choice {
        let Rule::Sum(sum) = &self.network.rules[rule] else { return None };
        sum.condition.filter(|&condition| self.is_sole_harm(condition)).map(|it| guard(!it))
    }

    fn half_reified_clause(&mut self, rule: usize) -> Choice {
        let network = self.network;
        let Rule::Clause(literals) = &network.rules[rule] else { return None };
        let guards = literals.iter().filter(|&&literal| {
            !self.is_decision[literal.var().index()] && self.is_sole_harm(!literal)
        });
        guards.max_by_key(|literal| literal.var()).copied().map(guard)
    }
}

fn guard(literal: Literal) -> (Var, Kind) {
    (literal.var(), Kind::Guard(literal))
}
