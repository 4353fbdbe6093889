//! The few kinds of rule that all of FlatZinc's constraints come down to.

use crate::dfa::Dfa;
use arcwise_constraints::filters::Extreme;
use arcwise_constraints::operation::Operation;
use arcwise_core::{Domain, Literal, Model, Relation, Var};
use std::fmt;
use std::sync::Arc;

/// A constraint that is not yet part of a model, so its variables can still be merged.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) kind: Kind,
    /// The variables that are read as integers. Those of literals are not among them.
    pub(crate) scope: Vec<Var>,
    /// Memberships always have a literal here, clauses and sums may, and the rest do not.
    pub(crate) guard: Guard,
    /// The constraint of the file that it comes from, numbered from 0, if there is one.
    pub(crate) item: Option<u32>,
}

/// Each comment gives the layout of the scope.
#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// Empty.
    Clause(Vec<Literal>),
    /// The variables of the terms.
    Sum(Sum),
    /// The member.
    Member(Arc<Domain>),
    /// The Booleans, an odd number of which are true.
    Parity,
    /// The two operands, then the result.
    Arithmetic(Operation),
    /// The result, then the array.
    Extremum(Extreme),
    /// The index from 1, then the result.
    Lookup(Arc<[i64]>),
    /// The index from 1, the result, then the array.
    Element,
    /// The variables that differ.
    AllDifferent,
    /// The columns, of which there is at least one. The rows are end to end.
    Table(Arc<[i64]>),
    /// The word.
    Regular(Arc<Dfa>),
    /// Whatever its builder expects.
    Global(Builder),
}

/// Adds a global constraint to a model, once the variables of its scope are known.
#[derive(Clone)]
pub(crate) struct Builder(pub(crate) Arc<Build>);

type Build = dyn Fn(&mut Model, &[Var]) + Send + Sync;

impl fmt::Debug for Builder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Builder")
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sum {
    pub(crate) coefficients: Vec<i64>,
    pub(crate) relation: Relation,
    pub(crate) constant: i64,
    /// The model asks for values to be filtered, not only bounds.
    pub(crate) by_domain: bool,
}

impl Sum {
    pub(crate) fn terms<'a>(
        &'a self,
        scope: &'a [Var],
    ) -> impl Iterator<Item = (i64, Var)> + Clone {
        self.coefficients.iter().copied().zip(scope.iter().copied())
    }

    /// The relation and the constant of the opposite comparison.
    pub(crate) fn opposite(&self) -> (Relation, i128) {
        let constant = i128::from(self.constant);
        match self.relation {
            Relation::Equal => (Relation::NotEqual, constant),
            Relation::NotEqual => (Relation::Equal, constant),
            Relation::AtMost => (Relation::AtLeast, constant + 1),
            Relation::AtLeast => (Relation::AtMost, constant - 1),
        }
    }
}

/// When a rule must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guard {
    Always,
    /// Half reification: whenever the literal is true.
    If(Literal),
    /// Reification: exactly when the literal is true.
    Iff(Literal),
}

impl Guard {
    pub(crate) fn literal(self) -> Option<Literal> {
        match self {
            Self::Always => None,
            Self::If(literal) | Self::Iff(literal) => Some(literal),
        }
    }

    /// The literal that makes the rule false.
    pub(crate) fn denial(self) -> Option<Literal> {
        if let Self::Iff(literal) = self { Some(!literal) } else { None }
    }
}

impl Rule {
    /// The variables of the scope and of the guard.
    pub(crate) fn variables(&self) -> impl Iterator<Item = Var> {
        self.scope.iter().copied().chain(self.guard.literal().map(Literal::var))
    }

    /// The literals of a clause, and that of the guard.
    pub(crate) fn literals_mut(&mut self) -> impl Iterator<Item = &mut Literal> {
        let guard = match &mut self.guard {
            Guard::Always => None,
            Guard::If(literal) | Guard::Iff(literal) => Some(literal),
        };
        let clause =
            if let Kind::Clause(literals) = &mut self.kind { &mut literals[..] } else { &mut [] };
        clause.iter_mut().chain(guard)
    }

    pub(crate) fn rename(&mut self, mut name: impl FnMut(Var) -> Var) {
        self.scope.iter_mut().for_each(|var| *var = name(*var));
        for literal in self.literals_mut() {
            let renamed = Literal::equals(name(literal.var()), literal.value());
            *literal = if literal.is_positive() { renamed } else { !renamed };
        }
    }
}

/// The literal that the Boolean `var` is true.
pub(crate) fn truth(var: Var) -> Literal {
    Literal::equals(var, 1)
}
