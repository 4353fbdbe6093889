//! Lowers a model to constraints over numbered choices, which exact cover and CNF both start from.

use super::diagrams::{clause_diagram, linear_diagram, table_diagram};
use super::{Choices, Lowered, Origin, Primitive, lower};
use crate::{
    AllDifferent, Clause, CompileError, Constraint, Deadline, Domain, Element, Linear, Literal,
    Mdd, Model, NoRewrite, Relation, Table, Var,
};
use std::sync::Arc;

/// Members of groups plus edges of diagrams: several times what a Latin square of order 49 takes.
pub const LARGEST_ENCODING: u64 = 1 << 22;

/// A rule on two variables becomes its forbidden pairs if it allows this many for each of them.
const ALLOWED_FOR_EACH_FORBIDDEN: usize = 2;

/// Beyond this many pairs of values, such a rule stays a diagram.
const LARGEST_PAIR_LISTING: u64 = 1 << 14;

/// The forms of constraint that a strategy handles. [`lower_to_choices`] gives it no others, so a
/// form that a later release adds reaches only those who ask for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forms {
    has_clauses: bool,
}

impl Forms {
    /// Groups, diagrams and checks.
    pub const BASIC: Self = Self { has_clauses: false };

    /// These forms and clauses, which otherwise become diagrams or groups.
    pub const fn with_clauses(self) -> Self {
        Self { has_clauses: true }
    }
}

/// Choices of which a solution makes at most one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The choices, all distinct. There may be none.
    pub members: Vec<u32>,
    /// Whether a solution must also make at least one.
    pub is_required: bool,
}

/// A model as constraints on numbered choices. The sets of choices that satisfy them all are the
/// model's solutions, one for one. Which form a constraint takes may change between releases.
#[non_exhaustive]
pub struct ChoiceModel {
    /// The numbering.
    pub choices: Choices,
    /// Among them is a required group of each variable's choices.
    // `dlx` also relies on those coming first, in order of variable.
    pub groups: Vec<Group>,
    /// Empty unless [asked for](Forms::with_clauses). One may be empty, or mention a value that has
    /// no choice.
    pub clauses: Vec<Clause>,
    /// Each has a path and a variable. One may repeat a variable, or mention a value that has no
    /// choice.
    pub diagrams: Vec<Mdd>,
    /// Constraints that can only be asked whether they hold.
    pub checks: Vec<Arc<dyn Constraint>>,
}

/// Lowers `model` to `forms`. A model too wide to list value by value is
/// [unsupported](CompileError::Unsupported), and the error names the constraint or the variable.
pub fn lower_to_choices(
    model: &Model,
    forms: Forms,
    deadline: Deadline,
) -> Result<ChoiceModel, CompileError> {
    let lowered = lower(model, deadline)?;
    encode_choices(model, &lowered, 0..lowered.primitives.len(), |_| true, forms, deadline)
}

/// As [`lower_to_choices`], for just the primitives at `places` of `lowered`, and the variables
/// that are listed.
pub fn encode_choices(
    model: &Model,
    lowered: &Lowered,
    places: impl IntoIterator<Item = usize>,
    is_listed: impl Fn(Var) -> bool,
    forms: Forms,
    deadline: Deadline,
) -> Result<ChoiceModel, CompileError> {
    let Lowered { domains, model_variables, origins, .. } = lowered;
    let mut builder = ChoiceBuilder::new(domains, *model_variables, is_listed, forms, deadline)
        .map_err(|(widest, reason)| reason.blaming(model, origins.of_variable(widest)))?;
    for index in places {
        let added = builder.add(lowered.primitives[index].clone());
        deadline.check()?;
        if let Err(reason) = added
            && !lowered.origins.is_optional(index, model.constraints().len())
        {
            return Err(reason.blaming(model, lowered.origins.of_primitive(index)));
        }
    }
    Ok(builder.finish())
}

/// Why something cannot be encoded value by value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TooWide {
    /// The variables have too many values in all, and it has the most.
    Values,
    /// Its diagram would have too many states.
    States,
    /// The constraints before it have left too little room.
    Entries,
}

impl TooWide {
    /// The error that names `origin` as the cause.
    pub fn blaming(self, model: &Model, origin: Origin) -> CompileError {
        let reason = match self {
            Self::Values => format!("the model has over {} values in all", LARGEST_ENCODING / 2),
            Self::States => "it has too many states".to_owned(),
            Self::Entries => format!("it takes the model past {LARGEST_ENCODING} entries"),
        };
        let name = model.cite(origin);
        CompileError::Unsupported(format!("{name} is too wide to encode value by value: {reason}"))
    }
}

/// Builds a [`ChoiceModel`] a primitive at a time, for a strategy that encodes some itself.
pub struct ChoiceBuilder<'a> {
    built: ChoiceModel,
    domains: &'a [Domain],
    forms: Forms,
    deadline: Deadline,
    room: u64,
}

impl<'a> ChoiceBuilder<'a> {
    /// Only the variables that are listed get choices and a group. If they have too many values,
    /// the error has the widest of them.
    pub fn new(
        domains: &'a [Domain],
        model_variables: usize,
        is_listed: impl Fn(Var) -> bool,
        forms: Forms,
        deadline: Deadline,
    ) -> Result<Self, (Var, TooWide)> {
        let listed = (0..domains.len()).map(Var::new).filter(|&var| is_listed(var));
        let size = |var: Var| domains[var.index()].size();
        let values = listed.clone().map(size).fold(0, u64::saturating_add);
        let Some(room) = LARGEST_ENCODING.checked_sub(values.saturating_mul(2)) else {
            let widest = listed.rev().max_by_key(|&var| size(var));
            return Err((widest.unwrap_or(Var::new(0)), TooWide::Values));
        };
        let choices = Choices::new(domains, model_variables, &is_listed);
        let of_variable = |var| Group { members: choices.of(var).collect(), is_required: true };
        let groups = listed.map(of_variable).collect();
        let (clauses, diagrams, checks) = Default::default();
        let built = ChoiceModel { choices, groups, clauses, diagrams, checks };
        Ok(Self { built, domains, forms, deadline, room })
    }

    /// Adds a primitive whose variables are all listed. It also fails at the deadline. What it
    /// leaves behind on failing follows from the primitive.
    pub fn add(&mut self, primitive: Primitive) -> Result<(), TooWide> {
        let (domains, deadline) = (self.domains, self.deadline);
        match primitive {
            Primitive::AllDifferent(all_different) => self.all_different(&all_different)?,
            Primitive::Linear(linear) => self.linear(&linear)?,
            Primitive::Clause(clause) if self.forms.has_clauses => self.built.clauses.push(clause),
            Primitive::Clause(clause) => {
                self.diagram(clause_diagram(&clause, domains, deadline))?;
            }
            Primitive::Element(element) => self.element(&element)?,
            Primitive::Table(table) => self.diagram(table_diagram(&table, domains, deadline))?,
            Primitive::Mdd(diagram) => self.diagram(Ok(diagram))?,
            Primitive::Check(check) => self.built.checks.push(check),
        }
        Ok(())
    }

    /// The numbering.
    pub fn choices(&self) -> &Choices {
        &self.built.choices
    }

    /// What has been added.
    pub fn finish(self) -> ChoiceModel {
        self.built
    }

    fn in_time(&self) -> Result<(), TooWide> {
        if self.deadline.has_passed() { Err(TooWide::States) } else { Ok(()) }
    }

    fn spend(&mut self, entries: usize) -> Result<(), TooWide> {
        self.room = self.room.checked_sub(entries as u64).ok_or(TooWide::Entries)?;
        Ok(())
    }

    /// Adds a group of distinct choices.
    pub fn group(&mut self, members: Vec<u32>, is_required: bool) -> Result<(), TooWide> {
        self.spend(members.len())?;
        if is_required || members.len() > 1 {
            self.built.groups.push(Group { members, is_required });
        }
        Ok(())
    }

    fn contradiction(&mut self) -> Result<(), TooWide> {
        self.group(Vec::new(), true)
    }

    /// A group for each value, which is required if there is no value to spare.
    fn all_different(&mut self, constraint: &AllDifferent) -> Result<(), TooWide> {
        let (choices, scope) = (&self.built.choices, constraint.scope());
        let mut by_value = Vec::new();
        for (&var, &offset) in scope.iter().zip(constraint.offsets()) {
            by_value.extend(choices.of(var).map(|choice| (choices.value(choice) + offset, choice)));
        }
        self.in_time()?;
        by_value.sort_unstable();
        let mut groups = by_value.chunk_by(|a, b| a.0 == b.0);
        let Some(spare) = groups.clone().count().checked_sub(scope.len()) else {
            return self.contradiction();
        };
        groups.try_for_each(|same| self.group(same.iter().map(|each| each.1).collect(), spare == 0))
    }

    fn linear(&mut self, linear: &Linear) -> Result<(), TooWide> {
        let terms: Vec<_> = linear.terms().map(|(by, var)| (i128::from(by), var)).collect();
        let (&[(a, x), (b, y)], Relation::NotEqual, None) =
            (&terms[..], linear.relation(), linear.condition())
        else {
            return self.diagram(linear_diagram(linear, self.domains, self.deadline));
        };
        // Each value forbids at most one other, where a diagram would list all that it allows.
        self.built.choices.of(x).try_for_each(|first| {
            let choices = &self.built.choices;
            let rest = i128::from(linear.constant()) - a * i128::from(choices.value(first));
            let value = i64::try_from(rest / b).ok().filter(|_| rest % b == 0);
            let second = value.and_then(|value| choices.find(y, value));
            self.group([first].into_iter().chain(second).collect(), false)
        })
    }

    /// One table if the entries are constants. Otherwise an equation for each entry, under the
    /// condition that the index picks it.
    fn element(&mut self, element: &Element) -> Result<(), TooWide> {
        let (domains, index, result) = (self.domains, element.index(), element.result());
        let picks: Vec<_> = (domains[index.index()].iter())
            .filter_map(|value| Some((value, element.array()[element.position(value)?])))
            .collect();
        let constant_row = |&(value, entry): &(i64, Var)| {
            let domain = &domains[entry.index()];
            domain.min().filter(|_| domain.size() == 1).map(|constant| [value, constant])
        };
        if let Some(rows) = picks.iter().map(constant_row).collect::<Option<Vec<_>>>() {
            let table = Table::new([index, result], rows);
            return self.diagram(table_diagram(&table, domains, self.deadline));
        }
        let in_range = Table::new([index], picks.iter().map(|pick| [pick.0]));
        self.diagram(table_diagram(&in_range, domains, self.deadline))?;
        for (value, entry) in picks {
            self.in_time()?;
            let equation = Linear::new([(1, entry), (-1, result)], Relation::Equal, 0);
            self.linear(&equation.only_if(Literal::equals(index, value)))?;
        }
        Ok(())
    }

    fn diagram(&mut self, diagram: Result<Mdd, NoRewrite>) -> Result<(), TooWide> {
        let diagram = diagram.map_err(|_| TooWide::States)?;
        if !diagram.is_possible(&[]) {
            return self.contradiction();
        }
        if let Some(pairs) = self.few_forbidden_pairs(&diagram) {
            return pairs.into_iter().try_for_each(|pair| self.group(pair.into(), false));
        }
        self.spend(diagram.layers().iter().map(|layer| layer.edges().len()).sum())?;
        self.built.diagrams.extend((!diagram.scope().is_empty()).then_some(diagram));
        Ok(())
    }

    /// What a loose diagram over two variables forbids, which is smaller than what it allows.
    fn few_forbidden_pairs(&self, diagram: &Mdd) -> Option<Vec<[u32; 2]>> {
        let (choices, &[x, y]) = (&self.built.choices, diagram.scope()) else { return None };
        let all = choices.of(x).len() as u64 * choices.of(y).len() as u64;
        if x == y || all > LARGEST_PAIR_LISTING {
            return None;
        }
        let pairs = choices.of(x).flat_map(|a| choices.of(y).map(move |b| [a, b]));
        let forbidden = pairs.filter(|pair| !diagram.is_satisfied(&pair.map(|c| choices.value(c))));
        let most = all as usize / (1 + ALLOWED_FOR_EACH_FORBIDDEN);
        Some(forbidden.take(most + 1).collect::<Vec<_>>()).filter(|found| found.len() <= most)
    }
}
