//! The rules of one search, who reads each variable, and which variables follow from others.

use super::rule::Rule;
use crate::walk::in_time;
use arcwise_core::lowering::Primitive;
use arcwise_core::{Constraint, Deadline, Domain, Literal, Status, Var};

pub(super) struct Network<'a> {
    /// By rule.
    pub rules: Vec<Rule<'a>>,
    pub scopes: Vec<Vec<Var>>,
    pub costs: Vec<u64>,
    /// The variable that it defines, with a rank above that of each variable that it reads.
    pub defined: Vec<Option<(u32, Var)>>,
    /// By variable, and empty for a fixed one.
    pub uses: Vec<Vec<Use>>,
    /// Its places in the groups that need every one of their values.
    pub permutations: Vec<Vec<Use>>,
    pub definitions: Vec<Option<Definition>>,
}

/// A place in the scope of a rule.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub rule: u32,
    pub position: u32,
}

/// The rule that sets a variable.
#[derive(Clone, Copy)]
pub(super) struct Definition {
    pub rule: usize,
    pub kind: Kind,
}

/// How a rule sets its variable. A cycle of definitions is cut at the earliest kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// It has this coefficient in an equation.
    Term(i64),
    /// It has two values. This literal, which would satisfy the rule, is true only if nothing else
    /// does.
    Guard(Literal),
    /// It is the result of a function.
    Result,
}

impl<'a> Network<'a> {
    /// No variable is defined yet.
    pub fn new(
        primitives: &'a [Primitive],
        domains: &[Domain],
        deadline: Deadline,
    ) -> Result<Self, Status> {
        let (rules, scopes, costs, defined) = Default::default();
        let definitions = vec![None; domains.len()];
        let (uses, permutations) =
            (vec![Vec::new(); domains.len()], vec![Vec::new(); domains.len()]);
        let mut network = Self { rules, scopes, costs, defined, uses, permutations, definitions };
        for primitive in primitives {
            in_time(deadline)?;
            if let Some(rule) = Rule::new(primitive, domains) {
                network.add(rule, domains);
            }
        }
        Ok(network)
    }

    /// `ordered` has each variable after those that its definition reads.
    pub fn define(&mut self, ordered: Vec<(Var, Definition)>) {
        for (rank, (var, definition)) in (0..).zip(ordered) {
            self.defined[definition.rule] = Some((rank, var));
            self.definitions[var.index()] = Some(definition);
        }
    }

    fn add(&mut self, rule: Rule<'a>, domains: &[Domain]) {
        let scope = rule.scope();
        let is_permutation = matches!(rule, Rule::Distinct(group)
            if group.reachable(domains).size() == group.scope().len() as u64);
        for (position, var) in (0..).zip(&scope).filter(|it| domains[it.1.index()].size() > 1) {
            let place = Use { rule: self.rules.len() as u32, position };
            self.uses[var.index()].push(place);
            self.permutations[var.index()].extend(is_permutation.then_some(place));
        }
        self.costs.push(rule.cost() as u64);
        self.defined.push(None);
        self.scopes.push(scope);
        self.rules.push(rule);
    }
}
