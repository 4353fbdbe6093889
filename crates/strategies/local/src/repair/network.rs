//! The rules of one search, who reads each variable, and which variables follow from others.

use super::definitions::{Definition, choose_definitions};
use super::rule::Rule;
use crate::LocalPlan;
use crate::session::in_time;
use arcwise_core::{Constraint, Deadline, Domain, Status, Var};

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

impl<'a> Network<'a> {
    pub fn new(
        plan: &'a LocalPlan,
        domains: &[Domain],
        objective: Option<Var>,
        deadline: Deadline,
    ) -> Result<Self, Status> {
        let (rules, scopes, costs, defined, definitions) = Default::default();
        let (uses, permutations) =
            (vec![Vec::new(); domains.len()], vec![Vec::new(); domains.len()]);
        let mut network = Self { rules, scopes, costs, defined, uses, permutations, definitions };
        for primitive in &plan.primitives {
            in_time(deadline)?;
            if let Some(rule) = Rule::new(primitive, domains) {
                network.add(rule, domains);
            }
        }
        let ordered = choose_definitions(&network, domains, &plan.decisions, objective, deadline)?;
        network.definitions = vec![None; domains.len()];
        for (rank, (var, definition)) in (0..).zip(ordered) {
            network.defined[definition.rule] = Some((rank, var));
            network.definitions[var.index()] = Some(definition);
        }
        Ok(network)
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
