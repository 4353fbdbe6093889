//! A problem as strategies see it, and the check of a solution against it.

mod text;

pub(crate) use text::malformed;

use crate::{
    CompileError, Constraint, Domain, Givens, Objective, RestartPolicy, SearchHint, Var, Violation,
};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A part of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// One of the model's own variables.
    Variable(Var),
    /// The constraint at this index. The implied ones follow the others.
    Constraint(usize),
}

/// What a front end calls a part of its model, if it has a name for it.
type Glossary = dyn Fn(&Model, Origin) -> Option<String> + Send + Sync;

/// Variables and the constraints on them. Cloning shares the constraints. It displays as a line
/// for each.
#[derive(Clone, Default)]
pub struct Model {
    domains: Vec<Domain>,
    variable_names: BTreeMap<Var, Arc<str>>,
    constraints: Vec<Arc<dyn Constraint>>,
    names: Vec<Option<Arc<str>>>,
    implied: Vec<Arc<dyn Constraint>>,
    objective: Option<Objective>,
    hints: Vec<SearchHint>,
    primary: Vec<Var>,
    warm_start: Vec<(Var, i64)>,
    restart_policy: Option<RestartPolicy>,
    glossary: Option<Arc<Glossary>>,
}

impl Model {
    /// A model with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable.
    pub fn variable(&mut self, domain: impl Into<Domain>) -> Var {
        self.domains.push(domain.into());
        Var::new(self.domains.len() - 1)
    }

    /// Adds `count` variables with the same domain.
    pub fn variables(&mut self, count: usize, domain: impl Into<Domain>) -> Vec<Var> {
        let domain = domain.into();
        (0..count).map(|_| self.variable(domain.clone())).collect()
    }

    /// Adds a variable that is printed as `name`.
    pub fn named_variable(&mut self, name: impl Into<Arc<str>>, domain: impl Into<Domain>) -> Var {
        let var = self.variable(domain);
        self.variable_names.insert(var, name.into());
        var
    }

    /// Adds `count` variables with the same domain, printed as `name[0]`, `name[1]` and so on.
    pub fn named_variables(
        &mut self,
        name: &str,
        count: usize,
        domain: impl Into<Domain>,
    ) -> Vec<Var> {
        let domain = domain.into();
        let add = |index| self.named_variable(format!("{name}[{index}]"), domain.clone());
        (0..count).map(add).collect()
    }

    /// The name of `var`, or `x` and its number if it was given none.
    pub fn variable_name(&self, var: Var) -> String {
        self.variable_names.get(&var).map_or_else(|| var.to_string(), |name| name.to_string())
    }

    /// Adds a constraint.
    pub fn add(&mut self, constraint: impl Constraint) {
        self.constraints.push(Arc::new(constraint));
        self.names.push(None);
    }

    /// Adds a constraint under the name that a [`Violation`] of it will carry.
    pub fn add_named(&mut self, name: impl Into<Arc<str>>, constraint: impl Constraint) {
        self.add_shared(name, Arc::new(constraint));
    }

    /// Adds a named constraint that other models may hold too.
    pub fn add_shared(&mut self, name: impl Into<Arc<str>>, constraint: Arc<dyn Constraint>) {
        self.constraints.push(constraint);
        self.names.push(Some(name.into()));
    }

    /// Adds a constraint that follows from the others. It only speeds up search: a strategy may
    /// ignore it, and [`check`](Self::check) does.
    pub fn add_implied(&mut self, constraint: impl Constraint) {
        self.implied.push(Arc::new(constraint));
    }

    /// Advises strategies on the order of search. Earlier hints come first.
    pub fn add_hint(&mut self, hint: SearchHint) {
        self.hints.push(hint);
    }

    /// Advises strategies that the other variables mostly follow from these. Unlike a hint, it
    /// leaves the order of search to the strategy.
    pub fn set_primary_variables(&mut self, variables: impl IntoIterator<Item = Var>) {
        self.primary = variables.into_iter().collect();
    }

    /// Advises strategies to try these values first, in this order, and before any hint. They need
    /// not cover every variable, nor be part of a solution.
    pub fn set_warm_start(&mut self, values: impl IntoIterator<Item = (Var, i64)>) {
        self.warm_start = values.into_iter().collect();
    }

    /// Advises strategies on when to restart the search that the hints describe.
    pub fn set_restart_policy(&mut self, policy: RestartPolicy) {
        self.restart_policy = Some(policy);
    }

    /// Says which solutions are best, for [`Searcher::optimize`](crate::Searcher::optimize).
    pub fn set_objective(&mut self, objective: Objective) {
        self.objective = Some(objective);
    }

    /// The domain of each variable, by [`Var::index`].
    pub fn domains(&self) -> &[Domain] {
        &self.domains
    }

    /// The constraints, in the order they were added, without the implied ones.
    pub fn constraints(&self) -> &[Arc<dyn Constraint>] {
        &self.constraints
    }

    /// The name of the constraint at `index` of [`constraints`](Self::constraints).
    pub fn constraint_name(&self, index: usize) -> Option<&str> {
        let given = self.names.get(index)?.as_deref();
        given.or_else(|| Some(self.constraints[index].name()))
    }

    pub(crate) fn implied(&self) -> &[Arc<dyn Constraint>] {
        &self.implied
    }

    /// The advice on the order of search.
    pub fn hints(&self) -> &[SearchHint] {
        &self.hints
    }

    /// The variables from which the others mostly follow. Empty if the model does not say.
    pub fn primary_variables(&self) -> &[Var] {
        &self.primary
    }

    /// The values to try first. Empty if the model does not say.
    pub fn warm_start(&self) -> &[(Var, i64)] {
        &self.warm_start
    }

    /// The advice on restarts, if any.
    pub fn restart_policy(&self) -> Option<RestartPolicy> {
        self.restart_policy
    }

    /// What to optimise, if anything.
    pub fn objective(&self) -> Option<Objective> {
        self.objective
    }

    /// A copy with only the constraints whose index `keep` accepts, and no implied ones.
    pub fn relaxed(&self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let (constraints, names) = (0..self.constraints.len())
            .filter(|&index| keep(index))
            .map(|index| (self.constraints[index].clone(), self.names[index].clone()))
            .unzip();
        Self { constraints, names, implied: Vec::new(), glossary: None, ..self.clone() }
    }

    /// A copy whose domains are narrowed by `givens`.
    pub fn restricted(&self, givens: Givens<'_>) -> Self {
        Self { domains: givens.apply(&self.domains), ..self.clone() }
    }

    /// Fails if the model mentions a variable that is not its own, or a constraint has a
    /// [mistake](Constraint::mistake). Lowering calls this; a strategy that does not lower should.
    pub fn validate(&self) -> Result<(), CompileError> {
        let scopes = self.constraints.iter().chain(&self.implied).flat_map(|each| each.scope());
        let hinted = self.hints.iter().flat_map(SearchHint::variables).chain(&self.primary);
        let hinted = hinted.chain(self.warm_start.iter().map(|(var, _)| var));
        let mut mentioned = scopes.chain(hinted).copied().chain(self.objective.map(Objective::var));
        if let Some(var) = mentioned.find(|var| var.index() >= self.domains.len()) {
            return Err(CompileError::UnknownVariable(var));
        }
        let mut constraints = self.constraints.iter().chain(&self.implied);
        constraints.try_for_each(|each| self.reject_mistake(each.as_ref()))
    }

    /// Checks a solution against the domains, the givens and each constraint's
    /// [`is_satisfied`](Constraint::is_satisfied). It shares no logic with any strategy.
    pub fn check(&self, givens: Givens<'_>, solution: &[i64]) -> Result<(), Violation> {
        if solution.len() != self.domains.len() {
            return Err(Violation::Length { expected: self.domains.len(), found: solution.len() });
        }
        for (index, domain) in givens.apply(&self.domains).iter().enumerate() {
            if !domain.contains(solution[index]) {
                return Err(Violation::Value { var: Var::new(index), value: solution[index] });
            }
        }
        let mut values = Vec::new();
        for (index, constraint) in self.constraints.iter().enumerate() {
            let scope = constraint.scope();
            values.clear();
            values.extend(scope.iter().filter_map(|var| solution.get(var.index())));
            if values.len() != scope.len() || !constraint.is_satisfied(&values) {
                let name = self.constraint_name(index).unwrap_or_default().to_owned();
                return Err(Violation::Constraint { index, name, scope: scope.to_vec() });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        AllDifferent, Clause, Deadline, Element, Linear, Literal, NoRewrite, Predicate, Relation,
        Rewriter, Table,
    };

    #[test]
    fn the_checker_names_each_kind_of_fault() {
        let mut model = Model::new();
        let scope = model.variables(2, 1..=3);
        model.add_named("pair", AllDifferent::new(scope.clone()));
        let givens = Givens::from_bytes(&[0, 2]);
        assert_eq!(model.check(givens, &[1, 2]), Ok(()));
        assert_eq!(model.check(givens, &[1]), Err(Violation::Length { expected: 2, found: 1 }));
        assert_eq!(model.check(givens, &[4, 2]), Err(Violation::Value { var: scope[0], value: 4 }));
        assert_eq!(model.check(givens, &[1, 3]), Err(Violation::Value { var: scope[1], value: 3 }));
        let broken = Violation::Constraint { index: 0, name: "pair".into(), scope };
        assert_eq!(model.check(givens, &[2, 2]), Err(broken));
        assert_eq!(model.relaxed(|_| false).check(givens, &[2, 2]), Ok(()));
    }

    #[test]
    fn a_table_row_of_the_wrong_length_is_reported() {
        struct Faulty(Vec<Var>);
        impl Constraint for Faulty {
            fn scope(&self) -> &[Var] {
                &self.0
            }
            fn is_satisfied(&self, _: &[i64]) -> bool {
                true
            }
            fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
                rewriter.add(Table::new(self.0.clone(), [[1]]));
                Ok(())
            }
        }
        let mut model = Model::new();
        let pair = model.named_variables("p", 2, 1..=3);
        let mut rewritten = model.clone();
        model.add(Table::new(pair.clone(), [&[1, 2][..], &[1, 2, 3]]));
        assert_eq!(
            model.validate().unwrap_err().to_string(),
            "in `[p[0], p[1]] in [[1, 2]]`: row 1 (from 0) has 3 values for 2 variables"
        );
        rewritten.add(Faulty(pair));
        let lowered = crate::lowering::lower(&rewritten, Deadline::NEVER);
        assert!(matches!(lowered, Err(CompileError::Malformed(_))));
    }

    #[test]
    fn a_model_prints_a_line_for_each_part() {
        let mut model = Model::new();
        let (a, b) = (model.named_variable("a", 1..=9), model.variable([0, 1, 4, 5, 6]));
        let is_set = Literal::equals(b, 1);
        model.add_named("apart", AllDifferent::with_offsets([(a, 0), (b, -2)]));
        model.add(Linear::new([(-1, a), (3, b), (-2, a)], Relation::AtMost, 7).only_if(is_set));
        model.add(Clause::new([!is_set, Literal::equals(a, 2)]));
        model.add(Element::new([a, b], b, a).starting_at(1));
        model.add_implied(Predicate::new([a, b], |_| true));
        model.set_objective(Objective::Maximize(a));
        let lines = [
            "a in 1..=9",
            "x1 in {0, 1, 4..=6}",
            "apart: AllDifferent(a, x1 - 2)",
            "-a + 3 * x1 - 2 * a <= 7 if x1 == 1",
            "x1 != 1 or a == 2",
            "a == [a, x1][x1 - 1]",
            "implied: Predicate(a, x1)",
            "maximize a",
        ];
        assert_eq!(model.to_string().lines().collect::<Vec<_>>(), lines);
    }

    #[test]
    fn a_variable_of_another_model_is_an_error() {
        let mut model = Model::new();
        model.add(AllDifferent::new([Var::new(7)]));
        assert_eq!(model.validate(), Err(CompileError::UnknownVariable(Var::new(7))));
        assert!(model.check(Givens::NONE, &[]).is_err());
    }
}
