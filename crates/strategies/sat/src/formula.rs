//! The part of the encoding that every puzzle on a model shares. Choice `n` is variable `n`.

use crate::diagram::encode_diagram;
use arcwise_core::lowering::{Choices, Forms, Group, lower_to_choices};
use arcwise_core::{Clause, CompileError, Constraint, Deadline, Model};
use std::sync::Arc;
use varisat::{CnfFormula, ExtendFormula, Lit};

pub(crate) const FORMS: Forms = Forms::BASIC.with_clauses();

pub(crate) struct Formula {
    pub(crate) choices: Choices,
    /// These become clauses for each puzzle, when it is known which members are open.
    pub(crate) groups: Vec<Group>,
    /// The groups of each choice.
    pub(crate) groups_of: Vec<Vec<u32>>,
    /// Every other constraint that has an encoding.
    pub(crate) clauses: CnfFormula,
    pub(crate) checks: Vec<Arc<dyn Constraint>>,
}

/// The literal that says that `choice` is made.
pub(crate) fn made(choice: u32) -> Lit {
    Lit::from_index(choice as usize, true)
}

impl Formula {
    pub(crate) fn new(model: &Model, deadline: Deadline) -> Result<Self, CompileError> {
        let lowered = lower_to_choices(model, FORMS, deadline)?;
        let (choices, groups) = (lowered.choices, lowered.groups);
        let mut clauses = CnfFormula::new();
        clauses.set_var_count(choices.count());
        lowered.clauses.iter().for_each(|clause| encode_clause(clause, &choices, &mut clauses));
        for diagram in &lowered.diagrams {
            encode_diagram(diagram, &choices, &mut clauses, deadline)?;
        }
        let mut groups_of = vec![Vec::new(); choices.count()];
        for (index, group) in (0..).zip(&groups) {
            deadline.check()?;
            group.members.iter().for_each(|&choice| groups_of[choice as usize].push(index));
        }
        Ok(Self { choices, groups, groups_of, clauses, checks: lowered.checks })
    }
}

fn encode_clause(clause: &Clause, choices: &Choices, clauses: &mut CnfFormula) {
    let mut literals = Vec::new();
    for literal in clause.literals() {
        match choices.find(literal.var(), literal.value()) {
            Some(choice) => literals.push(made(choice) ^ !literal.is_positive()),
            None if literal.is_positive() => {}
            None => return,
        }
    }
    clauses.add_clause(&literals);
}
