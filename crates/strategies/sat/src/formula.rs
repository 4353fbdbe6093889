//! The part of the encoding that every puzzle on a model shares. Choice `n` is variable `n`.

use crate::circuit::{Bit, Circuit, MOST_CLAUSES, Overrun};
use crate::diagram::encode_diagram;
use crate::groups::GroupEncoding;
use crate::integers::{FEW_VALUES, Integers};
use crate::narrowing::narrow;
use crate::parts::Parts;
use crate::polarity::unneeded_halves;
use crate::sums::{Adders, Method, Sum, SumEncoding, choose, encode_bound, encode_pair};
use arcwise_core::lowering::{
    ChoiceBuilder, ChoiceModel, Forms, Group, Lowered, Origin, Primitive, lower_preferring_sums,
};
use arcwise_core::{CompileError, Constraint, Deadline, Domain, Literal, Model, Var};
use std::ops::Range;
use std::sync::Arc;
use varisat::CnfFormula;

/// Even the smallest sums take several clauses each, so more could not fit.
const MOST_SUMS: usize = MOST_CLAUSES / 8;

/// How a model is encoded.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) sums: SumEncoding,
    /// For other solvers: each of the model's variables has choices, which determine the rest.
    pub(crate) is_exported: bool,
}

pub(crate) struct Formula {
    pub(crate) integers: Integers,
    /// These become clauses for each puzzle, when it is known which members are open.
    pub(crate) groups: Vec<Group>,
    /// The groups that were sums of Booleans.
    pub(crate) sum_groups: Range<usize>,
    /// The groups of each choice.
    pub(crate) groups_of: Vec<Vec<u32>>,
    /// Every other constraint that has an encoding.
    pub(crate) clauses: CnfFormula,
    pub(crate) checks: Vec<Arc<dyn Constraint>>,
}

impl Formula {
    pub(crate) fn new(
        model: &Model,
        settings: Settings,
        deadline: Deadline,
    ) -> Result<Self, CompileError> {
        let lowered = lower_preferring_sums(model, deadline)?;
        let mut encoder = Encoder { model, lowered, settings, deadline };
        let mut parts = encoder.parts()?;
        let mut methods = encoder.methods(&mut parts)?;
        let ChoiceModel { choices, groups, diagrams, checks, .. } =
            encoder.by_value(&mut parts, &mut methods)?;

        let mut groups_of = vec![Vec::new(); choices.count()];
        for (index, group) in (0..).zip(&groups) {
            deadline.check()?;
            group.members.iter().for_each(|&choice| groups_of[choice as usize].push(index));
        }
        let mut circuit = Circuit::new(choices.count(), MOST_CLAUSES, deadline);
        let mut integers = Integers::new(choices, std::mem::take(&mut encoder.lowered.domains));
        encoder.by_circuit(&parts, &methods, &mut integers, &mut circuit)?;
        for diagram in &diagrams {
            encode_diagram(diagram, &integers.choices, &mut circuit.clauses, deadline)?;
        }
        let sum_groups = groups.len().saturating_sub(parts.groups.len())..groups.len();
        Ok(Self { integers, groups, sum_groups, groups_of, clauses: circuit.clauses, checks })
    }

    /// The encoding of the group at `index`.
    pub(crate) fn encoding_of(&self, index: usize) -> GroupEncoding {
        match self.sum_groups.contains(&index) {
            true => GroupEncoding::Commander,
            false => GroupEncoding::Product,
        }
    }
}

/// The steps from a lowered model to a formula, in order.
struct Encoder<'a> {
    model: &'a Model,
    lowered: Lowered,
    settings: Settings,
    deadline: Deadline,
}

impl Encoder<'_> {
    fn parts(&mut self) -> Result<Parts, CompileError> {
        let is_exported = self.settings.is_exported;
        let is_unneeded = if is_exported { Vec::new() } else { unneeded_halves(&self.lowered) };
        let primitives = std::mem::take(&mut self.lowered.primitives);
        let listed = if is_exported { self.lowered.model_variables } else { 0 };
        let domains = &mut self.lowered.domains;
        let is_wide = |var: usize| var >= listed && domains[var].size() > FEW_VALUES;
        let is_wide: Vec<_> = (0..domains.len()).map(is_wide).collect();
        narrow(&primitives, domains, &is_wide, self.deadline)?;

        let mut parts = Parts::new(domains, listed);
        // The group of a variable with no value says all there is to say.
        if domains.iter().any(Domain::is_empty) {
            return Ok(parts);
        }
        for (index, primitive) in primitives.into_iter().enumerate() {
            if is_unneeded.get(index) != Some(&true) {
                parts.add(index, primitive, &self.lowered.domains);
            }
            self.deadline.check()?;
            if parts.sums.len() > MOST_SUMS {
                return Err(self.overrun(self.lowered.origins.of_primitive(index)));
            }
        }
        Ok(parts)
    }

    /// Chooses a method for each sum, and lists the variables of those that go by value.
    fn methods(&self, parts: &mut Parts) -> Result<Vec<Method>, CompileError> {
        let (sums, domains) = (parts.sums.iter().map(|each| &each.1), &self.lowered.domains);
        let methods =
            choose(self.settings.sums, sums.clone(), domains, &parts.is_listed, self.deadline)?;
        for (sum, method) in sums.zip(&methods) {
            if matches!(method, Method::Pair | Method::Diagram) {
                sum.variables().for_each(|var| parts.is_listed[var.index()] = true);
            }
        }
        Ok(methods)
    }

    /// Numbers the choices, and builds the groups and the diagrams. A sum whose diagram finds no
    /// room gets adders. The groups of `parts` come last.
    fn by_value(
        &self,
        parts: &mut Parts,
        methods: &mut [Method],
    ) -> Result<ChoiceModel, CompileError> {
        let Self { model, lowered: Lowered { domains, model_variables, origins, .. }, .. } = self;
        let is_listed = |var: Var| parts.is_listed[var.index()];
        let builder =
            ChoiceBuilder::new(domains, *model_variables, is_listed, Forms::BASIC, self.deadline);
        let mut builder = builder.map_err(|(widest, reason)| {
            // The variable would do in binary, but for a constraint that needs its values.
            let needs = |it: &&(_, Primitive)| it.1.as_constraint().scope().contains(&widest);
            let user = parts.by_value.iter().find(needs).filter(|_| !self.settings.is_exported);
            let origin = user.map_or(origins.of_variable(widest), |it| origins.of_primitive(it.0));
            reason.blaming(model, origin)
        })?;
        for (index, primitive) in std::mem::take(&mut parts.by_value) {
            let added = builder.add(primitive);
            self.deadline.check()?;
            if !origins.is_optional(index, model.constraints().len()) {
                added.map_err(|reason| reason.blaming(model, origins.of_primitive(index)))?;
            }
        }
        for ((_, sum), method) in parts.sums.iter().zip(methods) {
            if matches!(method, Method::Diagram)
                && sum.as_linear().is_none_or(|it| builder.add(Primitive::Linear(it)).is_err())
            {
                *method = Method::Adder;
            }
            self.deadline.check()?;
        }
        for (index, members, is_required) in &parts.groups {
            let choice = |member: &Literal| builder.choices().find(member.var(), member.value());
            let added = builder.group(members.iter().filter_map(choice).collect(), *is_required);
            self.deadline.check()?;
            added.map_err(|reason| reason.blaming(model, origins.of_primitive(*index)))?;
        }
        Ok(builder.finish())
    }

    /// Encodes the variables that have no choices, then the clauses and the other sums.
    fn by_circuit(
        &self,
        parts: &Parts,
        methods: &[Method],
        integers: &mut Integers,
        circuit: &mut Circuit,
    ) -> Result<(), CompileError> {
        let origins = &self.lowered.origins;
        let blame = |index: usize| move |Overrun| self.overrun(origins.of_primitive(index));
        let sums = parts.sums.iter().zip(methods);
        for ((index, sum), _) in sums.clone().filter(|it| matches!(it.1, Method::Totalizer(_))) {
            let added = sum.variables().try_for_each(|var| integers.add_ladder(var, circuit));
            added.map_err(blame(*index))?;
        }
        for var in (0..parts.is_listed.len()).map(Var::new) {
            if !parts.is_listed[var.index()] && integers.ladder(var).is_none() {
                let added = integers.add_word(var, circuit);
                added.map_err(|Overrun| self.overrun(origins.of_variable(var)))?;
            }
        }
        for (index, clause) in &parts.clauses {
            let bits: Vec<_> =
                clause.literals().iter().map(|&it| integers.bit(it, circuit)).collect();
            circuit.clause(bits);
            circuit.check().map_err(blame(*index))?;
        }
        let mut adders = Adders::default();
        for ((index, sum), method) in sums {
            self.sum(sum, method, &mut adders, integers, circuit).map_err(blame(*index))?;
        }
        Ok(())
    }

    fn sum(
        &self,
        sum: &Sum,
        method: &Method,
        adders: &mut Adders,
        integers: &mut Integers,
        circuit: &mut Circuit,
    ) -> Result<(), Overrun> {
        let condition = sum.condition.map_or(Bit::TRUE, |literal| integers.bit(literal, circuit));
        match method {
            Method::Bound => encode_bound(sum, condition, integers, circuit),
            Method::Pair => encode_pair(sum, condition, integers, circuit),
            Method::Diagram => Ok(()),
            Method::Totalizer(tree) => {
                tree.encode(sum, condition, self.settings.is_exported, integers, circuit)
            }
            Method::Adder => adders.encode(sum, condition, integers, circuit),
        }
    }

    /// Why the encoding stopped at `origin`.
    fn overrun(&self, origin: Origin) -> CompileError {
        self.deadline.check().err().unwrap_or_else(|| {
            let name = self.model.cite(origin);
            CompileError::Unsupported(format!(
                "{name} takes the formula past {MOST_CLAUSES} clauses"
            ))
        })
    }
}
