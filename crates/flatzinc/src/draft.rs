//! A model while it is being read: variables can still be merged and narrowed.

use crate::error::Cause;
use crate::output::Output;
use crate::rule::{Guard, Kind, Rule};
use arcwise_core::{Domain, Objective, RestartPolicy, SearchHint, Var};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// What a FlatZinc expression stands for. Booleans are 0 and 1.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Integer(i64),
    Variable(Var),
    Set(Arc<Domain>),
    Integers(Arc<[i64]>),
    Variables(Arc<[Var]>),
    /// An array of sets, which may be declared but which no supported constraint reads.
    Sets,
}

impl Value {
    pub(crate) fn integer(&self) -> Result<i64, Cause> {
        let Self::Integer(integer) = self else { return Err(Cause::Expected("a constant")) };
        Ok(*integer)
    }

    pub(crate) fn integers(&self) -> Result<&Arc<[i64]>, Cause> {
        let Self::Integers(integers) = self else {
            return Err(Cause::Expected("an array of constants"));
        };
        Ok(integers)
    }

    pub(crate) fn set(&self) -> Result<&Arc<Domain>, Cause> {
        let Self::Set(set) = self else { return Err(Cause::Expected("a constant set")) };
        Ok(set)
    }
}

pub(crate) struct Variable {
    pub(crate) domain: Domain,
    /// Its true domain reaches beyond 64 bits, and `domain` is only the part within.
    pub(crate) is_unbounded: bool,
    /// An earlier variable that it equals, or itself. Only in that case do the other fields count.
    parent: Var,
}

#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) variables: Vec<Variable>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) hints: Vec<SearchHint>,
    pub(crate) warm_start: Vec<(Var, i64)>,
    pub(crate) restart_policy: Option<RestartPolicy>,
    /// The variables that the modeller declared, not MiniZinc.
    pub(crate) primary: Vec<Var>,
    pub(crate) objective: Option<Objective>,
    /// The predicate of each constraint so far.
    pub(crate) predicates: Vec<Arc<str>>,
    /// The place there of the constraint that is being read.
    item: Option<u32>,
    predicate_names: FxHashSet<Arc<str>>,
    constants: FxHashMap<i64, Var>,
}

impl Draft {
    /// Adds a variable. With no domain it is unbounded.
    pub(crate) fn variable(&mut self, domain: Option<Domain>) -> Var {
        let var = Var::new(self.variables.len());
        let is_unbounded = domain.is_none();
        let domain = domain.unwrap_or_else(|| (i64::MIN..=i64::MAX).into());
        self.variables.push(Variable { domain, is_unbounded, parent: var });
        var
    }

    /// The one variable that stands for `value`.
    pub(crate) fn constant(&mut self, value: i64) -> Var {
        if let Some(&var) = self.constants.get(&value) {
            return var;
        }
        let var = self.variable(Some([value].into()));
        self.constants.insert(value, var);
        var
    }

    pub(crate) fn variable_of(&mut self, value: &Value) -> Result<Var, Cause> {
        match *value {
            Value::Integer(integer) => Ok(self.constant(integer)),
            Value::Variable(var) => Ok(var),
            _ => Err(Cause::Expected("a variable or a constant")),
        }
    }

    pub(crate) fn variables_of(&mut self, value: &Value) -> Result<Vec<Var>, Cause> {
        match value {
            Value::Integers(integers) => Ok(integers.iter().map(|&it| self.constant(it)).collect()),
            Value::Variables(variables) => Ok(variables.to_vec()),
            _ => Err(Cause::Expected("an array of variables")),
        }
    }

    /// The variable that stands for all those merged with `var`.
    pub(crate) fn root(&mut self, mut var: Var) -> Var {
        loop {
            let parent = self.variables[var.index()].parent;
            if parent == var {
                return var;
            }
            let grandparent = self.variables[parent.index()].parent;
            self.variables[var.index()].parent = grandparent;
            var = grandparent;
        }
    }

    pub(crate) fn get(&mut self, var: Var) -> &mut Variable {
        let root = self.root(var);
        &mut self.variables[root.index()]
    }

    /// The value of `var`, if it has only one.
    pub(crate) fn value(&mut self, var: Var) -> Option<i64> {
        let Variable { domain, is_unbounded, .. } = self.get(var);
        domain.min().filter(|&low| domain.max() == Some(low) && !*is_unbounded)
    }

    pub(crate) fn is_boolean(&mut self, var: Var) -> bool {
        self.get(var).domain.ranges().all(|range| *range.start() >= 0 && *range.end() <= 1)
    }

    /// Whether `rule`, whose variables are roots, reads an unbounded one.
    pub(crate) fn is_open(&self, rule: &Rule) -> bool {
        rule.scope.iter().any(|var| self.variables[var.index()].is_unbounded)
    }

    /// Keeps the values of `var` that are in `allowed`, which also bounds it.
    pub(crate) fn restrict(&mut self, var: Var, allowed: &Domain) {
        let variable = self.get(var);
        variable.domain = variable.domain.intersection(allowed);
        variable.is_unbounded = false;
    }

    /// Makes one variable of two that are equal.
    pub(crate) fn merge(&mut self, first: Var, second: Var) {
        let (first, second) = (self.root(first), self.root(second));
        let (kept, dropped) = (first.min(second), first.max(second));
        if let Ok([kept, dropped]) =
            self.variables.get_disjoint_mut([kept.index(), dropped.index()])
        {
            kept.domain = kept.domain.intersection(&dropped.domain);
            kept.is_unbounded &= dropped.is_unbounded;
            dropped.parent = kept.parent;
        }
    }

    /// Runs `post`, whose rules state the file's next constraint.
    pub(crate) fn with_item<T>(&mut self, predicate: &str, post: impl FnOnce(&mut Self) -> T) -> T {
        let name = self.predicate_names.get(predicate).cloned().unwrap_or_else(|| {
            let name = Arc::<str>::from(predicate);
            self.predicate_names.insert(name.clone());
            name
        });
        self.item = u32::try_from(self.predicates.len()).ok();
        self.predicates.push(name);
        let posted = post(self);
        self.item = None;
        posted
    }

    pub(crate) fn add(&mut self, kind: Kind, scope: Vec<Var>) {
        self.add_guarded(kind, scope, Guard::Always);
    }

    pub(crate) fn add_guarded(&mut self, kind: Kind, scope: Vec<Var>, guard: Guard) {
        self.rules.push(Rule { kind, scope, guard, item: self.item });
    }
}
