//! Lets a constraint on plain variables take expressions.

use super::global::Arguments;
use crate::expression::variables_for;
use arcwise_core::{Constraint, Domain, Expr, NoRewrite, Rewriter, Var};

/// A constraint on the values of some expressions. One that has no value violates it.
pub struct Applied<Inner, Build> {
    arguments: Arguments,
    /// On a variable for each argument, numbered from 0.
    inner: Inner,
    build: Build,
}

impl<Inner, Build: Fn(Vec<Var>) -> Inner> Applied<Inner, Build> {
    /// `build` states the constraint on a scope, which has a variable for each of `arguments`.
    pub fn new(arguments: impl IntoIterator<Item = impl Into<Expr>>, build: Build) -> Self {
        let arguments = Arguments::new(arguments);
        let inner = build((0..arguments.len()).map(Var::new).collect());
        Self { arguments, inner, build }
    }
}

impl<Inner, Build> Constraint for Applied<Inner, Build>
where
    Inner: Constraint,
    Build: Fn(Vec<Var>) -> Inner + Send + Sync + 'static,
{
    fn scope(&self) -> &[Var] {
        &self.arguments.tape().scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let arguments: Option<Vec<_>> = self.arguments.tape().evaluate(values).collect();
        arguments.is_some_and(|arguments| self.inner.is_satisfied(&arguments))
    }

    fn name(&self) -> &str {
        self.inner.name()
    }

    fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
        let texts = self.arguments.texts(name);
        self.inner.describe(&|var| texts[var.index()].clone())
    }

    fn mistake(&self, domains: &[Domain]) -> Option<String> {
        let of_arguments = || vec![Domain::from(i64::MIN..=i64::MAX); self.arguments.len()];
        self.arguments.tape().mistake(domains).or_else(|| self.inner.mistake(&of_arguments()))
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        self.inner.is_possible(&self.arguments.tape().evaluate_partly(values).collect::<Vec<_>>())
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let scope = variables_for(self.arguments.tape(), rewriter)?;
        rewriter.add((self.build)(scope));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::STRATEGIES;
    use arcwise_core::{AllDifferent, Predicate, Table};
    use arcwise_testkit::{check_constraint, variables};

    #[test]
    fn it_holds_when_the_values_of_the_arguments_satisfy_the_constraint() {
        let [a, b, c] = variables();
        let arguments = || [a * b, 6 / c, 2.into()];
        let distinct = Applied::new(arguments(), AllDifferent::new);
        let cases = [[1, 3, 1], [1, 2, 1], [2, 3, 1], [1, 3, 0]];
        assert_eq!(cases.map(|case| distinct.is_satisfied(&case)), [true, false, false, false]);
        check_constraint(distinct, -2..=3, STRATEGIES).unwrap();
        let table = |scope| Table::new(scope, [[0, 3, 2], [2, -6, 2], [2, 6, 1]]);
        check_constraint(Applied::new(arguments(), table), -2..=3, STRATEGIES).unwrap();
        let predicate = |scope| Predicate::new(scope, |x| x[0] + x[2] > x[1]);
        check_constraint(Applied::new(arguments(), predicate), -2..=3, STRATEGIES).unwrap();
    }
}
