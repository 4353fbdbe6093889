//! Logic over constraints of any kind.

use crate::expression::{Condition, Operand, all_of, any_of, element, sum};
use arcwise_core::lowering::{Lowered, Primitive, lower};
use arcwise_core::{
    Constraint, Domain, Expr, Linear, Literal, Model, NoRewrite, Relation, Rewriter, Var,
};
use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hash;
use std::mem::discriminant;
use std::ops::Not;
use std::sync::Arc;

/// Constraints of any kind, joined by "and", "or" and `!`.
///
/// A part propagates in both directions if it is a [`Condition`], or is lowered with no variables
/// of its own, as an automaton, a table or a short predicate is. Any other is only checked.
#[derive(Clone)]
pub struct Formula {
    /// The scopes of the parts, end to end.
    scope: Vec<Var>,
    connective: Connective,
}

#[derive(Clone)]
enum Connective {
    Only(Arc<dyn Constraint>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Not(Box<Formula>),
}

impl Formula {
    /// `constraint` holds.
    pub fn of(constraint: impl Constraint) -> Self {
        // As an opaque part, a formula would only be checked.
        if let Some(formula) = (&constraint as &dyn Any).downcast_ref::<Self>() {
            return formula.clone();
        }
        let scope = constraint.scope().to_vec();
        Self { scope, connective: Connective::Only(Arc::new(constraint)) }
    }

    /// Every one of `parts` holds, which is true if there are none.
    pub fn all(parts: impl IntoIterator<Item = Formula>) -> Self {
        Self::joining(parts.into_iter().collect(), Connective::All)
    }

    /// At least one of `parts` holds, which is false if there are none.
    pub fn any(parts: impl IntoIterator<Item = Formula>) -> Self {
        Self::joining(parts.into_iter().collect(), Connective::Any)
    }

    /// A part with the same connective gives up its own parts, so that a fold does not nest.
    fn joining(parts: Vec<Self>, connective: fn(Vec<Self>) -> Connective) -> Self {
        let scope = parts.iter().flat_map(|part| &part.scope).copied().collect();
        let (kind, mut flat) = (discriminant(&connective(Vec::new())), Vec::new());
        for part in parts {
            let is_alike = discriminant(&part.connective) == kind;
            match part.connective {
                Connective::All(inner) | Connective::Any(inner) if is_alike => flat.extend(inner),
                _ => flat.push(part),
            }
        }
        Self { scope, connective: connective(flat) }
    }

    /// Whether it holds, if the values that are known settle that.
    fn truth(&self, mut values: &[Option<i64>]) -> Option<bool> {
        let mut settled_by = |parts: &[Self], decisive: bool| {
            let mut truth = Some(!decisive);
            for part in parts {
                match part.truth(values.split_off(..part.scope.len())?) {
                    Some(holds) if holds == decisive => return Some(decisive),
                    Some(_) => {}
                    None => truth = None,
                }
            }
            truth
        };
        match &self.connective {
            Connective::All(parts) => settled_by(parts, false),
            Connective::Any(parts) => settled_by(parts, true),
            Connective::Not(part) => part.truth(values).map(bool::not),
            Connective::Only(constraint) => truth_of(constraint.as_ref(), values),
        }
    }

    fn condition(&self, rewriter: &mut Rewriter) -> Result<Condition, NoRewrite> {
        let mut each = |parts: &[Self]| -> Result<Vec<_>, _> {
            parts.iter().map(|part| part.condition(rewriter)).collect()
        };
        match &self.connective {
            Connective::All(parts) => each(parts).map(all_of),
            Connective::Any(parts) => each(parts).map(any_of),
            Connective::Not(part) => part.condition(rewriter).map(Condition::not),
            Connective::Only(constraint) => reify(constraint, rewriter),
        }
    }
}

impl Not for Formula {
    type Output = Formula;

    fn not(self) -> Formula {
        Self { scope: self.scope.clone(), connective: Connective::Not(Box::new(self)) }
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.describe(&|var| var.to_string()))
    }
}

impl Constraint for Formula {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.truth(&values.iter().copied().map(Some).collect::<Vec<_>>()) == Some(true)
    }

    fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
        let list = |parts: &[Self]| {
            parts.iter().map(|part| part.describe(name)).collect::<Vec<_>>().join(", ")
        };
        match &self.connective {
            Connective::All(parts) => format!("all({})", list(parts)),
            Connective::Any(parts) => format!("any({})", list(parts)),
            Connective::Not(part) => format!("not({})", part.describe(name)),
            Connective::Only(constraint) => constraint.describe(name),
        }
    }

    fn mistake(&self, domains: &[Domain]) -> Option<String> {
        match &self.connective {
            Connective::All(parts) | Connective::Any(parts) => {
                parts.iter().find_map(|part| part.mistake(domains))
            }
            Connective::Not(part) => part.mistake(domains),
            Connective::Only(constraint) => constraint.mistake(domains),
        }
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        self.truth(values) != Some(false)
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        self.condition(rewriter)?.rewrite(rewriter)
    }
}

fn truth_of(constraint: &dyn Constraint, values: &[Option<i64>]) -> Option<bool> {
    match values.iter().copied().collect::<Option<Vec<_>>>() {
        Some(values) => Some(constraint.is_satisfied(&values)),
        None => (!constraint.is_possible(values)).then_some(false),
    }
}

/// A condition that holds exactly when `constraint` does.
fn reify(constraint: &Arc<dyn Constraint>, to: &mut Rewriter) -> Result<Condition, NoRewrite> {
    if let Some(condition) = (constraint.as_ref() as &dyn Any).downcast_ref::<Condition>() {
        return Ok(condition.clone());
    }
    let mut alone = Model::new();
    let count = constraint.scope().iter().map(|var| var.index() + 1).max().unwrap_or(0);
    let vars: Vec<_> =
        (0..count).map(|at| alone.variable(to.domain(Var::new(at)).clone())).collect();
    alone.add_shared("", constraint.clone());
    let lowered = lower(&alone, to.deadline()).map_err(|_| NoRewrite)?;
    let Some(originals) = originals(&lowered) else {
        let flag = to.variable(0..=1);
        let scope = [&[flag], constraint.scope()].concat();
        to.add(Flagged { scope, constraint: constraint.clone() });
        return Ok(flag.equals(1));
    };
    // The lowering has folded what the constraint says of single variables into their domains.
    let narrowed = vars.iter().filter(|var| lowered.domains[var.index()] != *to.domain(**var));
    let mut parts: Vec<_> =
        narrowed.map(|var| var.within(lowered.domains[var.index()].clone())).collect();
    for primitive in &lowered.primitives {
        let original = |var: Var| originals.get(&var).copied().unwrap_or(var);
        parts.push(reify_primitive(primitive, &original, to)?);
    }
    Ok(all_of(parts))
}

/// The variable that each auxiliary one is a copy of, if the primitives use no other kind. What
/// defines those need not hold when the constraint does not.
fn originals(lowered: &Lowered) -> Option<BTreeMap<Var, Var>> {
    let is_own = |var: &Var| var.index() < lowered.model_variables;
    let mut originals = BTreeMap::new();
    for primitive in &lowered.primitives {
        match primitive {
            Primitive::Check(_) => return None,
            Primitive::Linear(linear) => originals.extend(
                copy(linear, &lowered.domains).filter(|(copy, of)| !is_own(copy) && is_own(of)),
            ),
            _ => {}
        }
    }
    let mut used = lowered.primitives.iter().flat_map(|it| it.as_constraint().scope());
    let has_values = lowered.domains[lowered.model_variables..].iter().all(|it| !it.is_empty());
    (has_values && used.all(|var| is_own(var) || originals.contains_key(var))).then_some(originals)
}

/// The later variable and the earlier, if `linear` equates two that have the same domain.
fn copy(linear: &Linear, domains: &[Domain]) -> Option<(Var, Var)> {
    let [(1 | -1, a), (by, b)] = linear.terms().collect::<Vec<_>>()[..] else { return None };
    let cancels = linear.terms().any(|term| Some(term.0) == by.checked_neg());
    let is_equation = linear.relation() == Relation::Equal && linear.condition().is_none();
    (cancels && is_equation && linear.constant() == 0 && domains[a.index()] == domains[b.index()])
        .then(|| (a.max(b), a.min(b)))
}

fn reify_primitive(
    primitive: &Primitive,
    original: &dyn Fn(Var) -> Var,
    rewriter: &mut Rewriter,
) -> Result<Condition, NoRewrite> {
    let scope: Vec<_> = primitive.as_constraint().scope().iter().map(|&it| original(it)).collect();
    let holds = |literal: Literal| match literal.is_positive() {
        true => original(literal.var()).equals(literal.value()),
        false => original(literal.var()).differs_from(literal.value()),
    };
    Ok(match primitive {
        Primitive::AllDifferent(all) => {
            let terms: Vec<Expr> =
                scope.iter().zip(all.offsets()).map(|(var, by)| var + by).collect();
            let pairs = (0..terms.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            all_of(pairs.map(|(a, b)| terms[a].differs_from(&terms[b])))
        }
        Primitive::Linear(linear) => {
            let total = sum(linear.terms().map(|(by, var)| by * original(var)));
            let compared = match linear.relation() {
                Relation::Equal => total.equals(linear.constant()),
                Relation::NotEqual => total.differs_from(linear.constant()),
                Relation::AtMost => total.at_most(linear.constant()),
                Relation::AtLeast => total.at_least(linear.constant()),
            };
            any_of(linear.condition().map(|when| holds(!when)).into_iter().chain([compared]))
        }
        Primitive::Clause(clause) => any_of(clause.literals().iter().copied().map(holds)),
        Primitive::Element(lookup) => {
            let entries = lookup.array().iter().map(|&var| original(var));
            element(entries, original(lookup.index()) - lookup.first_index())
                .equals(original(lookup.result()))
        }
        Primitive::Table(table) => {
            let step = |start: &Vec<i64>, _, value| {
                Some([&start[..], &[value]].concat())
                    .filter(|row| table.first_row_from(row).is_some())
            };
            flag_paths(scope, Vec::new(), step, rewriter)?
        }
        Primitive::Mdd(diagram) => {
            let step = |&node: &u32, at: usize, value| diagram.layers()[at].follow(node, value);
            flag_paths(scope, 0, step, rewriter)?
        }
        Primitive::Check(_) => return Err(NoRewrite),
    })
}

/// Whether a state machine reads all of `scope`. A new flag, read last, says which.
fn flag_paths<State: Clone + Eq + Hash>(
    mut scope: Vec<Var>,
    start: State,
    step: impl Fn(&State, usize, i64) -> Option<State>,
    rewriter: &mut Rewriter,
) -> Result<Condition, NoRewrite> {
    let (flag, length) = (rewriter.variable(0..=1), scope.len());
    scope.push(flag);
    let total_step = |state: &Option<State>, at, value| match at == length {
        true => (i64::from(state.is_some()) == value).then_some(None),
        false => Some(state.as_ref().and_then(|state| step(state, at, value))),
    };
    rewriter.add_automaton(&scope, Some(start), total_step, |_| true)?;
    Ok(flag.equals(1))
}

/// The first variable is 1 if a constraint holds on the others, and 0 if not.
struct Flagged {
    scope: Vec<Var>,
    constraint: Arc<dyn Constraint>,
}

impl Constraint for Flagged {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        i64::from(self.constraint.is_satisfied(&values[1..])) == values[0]
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        values[0] != Some(1) || self.constraint.is_possible(&values[1..])
    }
}
