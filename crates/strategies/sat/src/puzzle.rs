//! One puzzle in a solver of its own, which is told only what the givens leave open.

use crate::circuit::{Bit, Circuit, Overrun, made};
use crate::formula::Formula;
use crate::groups::encode_group;
use crate::interrupt::{enforce, status_of};
use crate::units::Units;
use arcwise_core::{Constraint, Deadline, Domain, Givens, Limits, Status, Tracker, Var};
use varisat::config::SolverConfigUpdate;
use varisat::{CnfFormula, ExtendFormula, Lit, Solver};

#[inline]
fn in_time(deadline: Deadline) -> Result<(), Status> {
    if deadline.has_passed() { Err(Status::OutOfTime) } else { Ok(()) }
}

/// Groups give long learnt clauses, so it pays to keep fewer than varisat would. Hard grids also
/// go faster with a longer memory of conflicts and fewer restarts.
fn tuned_solver() -> Solver<'static> {
    let mut settings = SolverConfigUpdate::new();
    settings.reduce_locals_interval = Some(3000);
    settings.reduce_mids_interval = Some(4000);
    settings.vsids_decay = Some(0.995);
    settings.luby_restart_interval_scale = Some(1000);
    let mut solver = Solver::new();
    solver.config(&settings).expect("the settings are within varisat's ranges");
    solver
}

pub(crate) struct Puzzle<'a> {
    formula: &'a Formula,
    units: Units<'a>,
    solver: Solver<'static>,
    deadline: Deadline,
    /// The solver's literal for each open variable that it has met: the formula's, then its own.
    renamed: Vec<Option<Lit>>,
    /// Scratch space for a clause in the solver's names.
    literals: Vec<Lit>,
}

impl<'a> Puzzle<'a> {
    /// `None` if unit propagation or probing refutes the givens.
    pub(crate) fn new(
        formula: &'a Formula,
        givens: Givens<'_>,
        limits: &Limits,
        deadline: Deadline,
    ) -> Result<Option<Self>, Status> {
        let probed = |mut units: Units<'a>| units.probe(deadline).map(|()| units);
        let Ok(units) = Units::new(formula, givens).and_then(probed) else { return Ok(None) };
        let (solver, renamed) = (tuned_solver(), vec![None; formula.clauses.var_count()]);
        let mut puzzle = Self { formula, units, solver, deadline, renamed, literals: Vec::new() };
        enforce(limits, deadline, &mut puzzle.solver);
        puzzle.load()?;
        // `units` has seen to the variables that have choices.
        let integers = &formula.integers;
        let is_unlisted =
            |var: Var| var.index() < integers.choices.model_variables() && !integers.is_listed(var);
        for (var, value) in givens.fixed().filter(|given| is_unlisted(given.0)) {
            puzzle.confine(var, &Domain::from([value]), Bit::TRUE)?;
        }
        for (var, allowed) in givens.domains().iter().filter(|given| is_unlisted(given.0)) {
            puzzle.confine(*var, allowed, Bit::TRUE)?;
        }
        Ok(Some(puzzle))
    }

    fn load(&mut self) -> Result<(), Status> {
        let formula = self.formula;
        self.merge_equivalents()?;
        for (index, group) in formula.groups.iter().enumerate() {
            in_time(self.deadline)?;
            if self.units.is_open(index) && self.translate(group.members.iter().copied().map(made))
            {
                let encoding = formula.encoding_of(index);
                encode_group(&self.literals, group.is_required, encoding, &mut self.solver);
            }
        }
        self.add_clauses(&formula.clauses)
    }

    /// Equivalent literals: each side of a binary choice is the negation of the other, so one
    /// variable can serve both.
    fn merge_equivalents(&mut self) -> Result<(), Status> {
        for index in 0..self.formula.groups.len() {
            let Some([first, second]) = self.units.binary_choice(index).map(|pair| pair.map(made))
            else {
                continue;
            };
            in_time(self.deadline)?;
            let is_named = self.renamed[second.index()].is_some();
            let (kept, merged) = if is_named { (second, first) } else { (first, second) };
            let opposite = !self.rename(kept);
            self.renamed[merged.index()].get_or_insert(opposite);
        }
        Ok(())
    }

    fn rename(&mut self, literal: Lit) -> Lit {
        let name = self.renamed[literal.index()].get_or_insert_with(|| self.solver.new_lit());
        *name ^ literal.is_negative()
    }

    /// Puts the open ones of `literals` in the scratch space. `false` means that one is true.
    fn translate(&mut self, literals: impl Iterator<Item = Lit>) -> bool {
        self.literals.clear();
        for literal in literals {
            match self.units.value(literal) {
                Some(true) => return false,
                Some(false) => {}
                None => {
                    let name = self.rename(literal);
                    self.literals.push(name);
                }
            }
        }
        true
    }

    fn add_clause(&mut self, literals: impl Iterator<Item = Lit>) {
        if self.translate(literals) {
            self.solver.add_clause(&self.literals);
        }
    }

    fn add_clauses(&mut self, clauses: &CnfFormula) -> Result<(), Status> {
        clauses.iter().try_for_each(|clause| {
            self.add_clause(clause.iter().copied());
            in_time(self.deadline)
        })
    }

    /// If `condition` holds, `var` is in `allowed`.
    pub(crate) fn confine(
        &mut self,
        var: Var,
        allowed: &Domain,
        condition: Bit,
    ) -> Result<(), Status> {
        let mut circuit = Circuit::new(self.renamed.len(), usize::MAX, self.deadline);
        let written = self.formula.integers.confine(var, allowed, condition, &mut circuit);
        written.map_err(|Overrun| Status::OutOfTime)?;
        self.renamed.resize(circuit.clauses.var_count(), None);
        self.add_clauses(&circuit.clauses)
    }

    /// As [`solve`](Self::solve), with `var` in `allowed` for this call alone.
    pub(crate) fn solve_within(
        &mut self,
        var: Var,
        allowed: &Domain,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<Option<Vec<i64>>, Status> {
        let selector = Lit::from_index(self.renamed.len(), true);
        self.renamed.push(None);
        self.confine(var, allowed, Bit::Open(selector))?;
        let assumed = self.rename(selector);
        self.solver.assume(&[assumed]);
        let found = self.solve(tracker)?;
        self.solver.assume(&[]);
        self.solver.add_clause(&[!assumed]);
        Ok(found)
    }

    /// The values of the model's variables in some solution that passes the checks.
    pub(crate) fn solve(
        &mut self,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<Option<Vec<i64>>, Status> {
        let Formula { integers, checks, .. } = self.formula;
        loop {
            tracker.node()?;
            if !self.solver.solve().map_err(status_of)? {
                return Ok(None);
            }
            let mut values = self.values();
            let mut is_sound = true;
            for check in checks {
                in_time(self.deadline)?;
                if let Some(scope) = culprits(check.as_ref(), &values, self.deadline) {
                    self.block(scope.iter().copied(), &values);
                    is_sound = false;
                }
            }
            if is_sound {
                values.truncate(integers.choices.model_variables());
                return Ok(Some(values));
            }
        }
    }

    /// The value of each variable in the solver's solution.
    fn values(&self) -> Vec<i64> {
        let model = self.solver.model().unwrap_or_default();
        let mut is_true = vec![false; model.last().map_or(0, |last| 2 * last.index() + 2)];
        model.iter().for_each(|literal| is_true[literal.code()] = true);
        let holds = |bit| match bit {
            Bit::Known(value) => value,
            Bit::Open(literal) => match self.renamed[literal.index()] {
                Some(name) => is_true[(name ^ literal.is_negative()).code()],
                // A variable that no clause mentions may as well be false.
                None => self.units.value(literal).unwrap_or(literal.is_negative()),
            },
        };
        let integers = &self.formula.integers;
        (0..integers.domains.len()).map(|var| integers.read(Var::new(var), holds)).collect()
    }

    /// Forbids that all of `scope` have their `values`. Choices that follow from the earlier ones
    /// are left out, which forbids the same solutions with a much shorter clause.
    pub(crate) fn block(&mut self, scope: impl Iterator<Item = Var> + Clone, values: &[i64]) {
        let integers = &self.formula.integers;
        let picks = scope.clone().filter_map(|var| integers.choices.find(var, values[var.index()]));
        let mut picks: Vec<_> = picks.collect();
        if !self.formula.sum_groups.is_empty() {
            // The few options that an exact cover takes imply all the others.
            picks.sort_by_key(|&pick| self.formula.groups_of[pick as usize].len() == 1);
        }
        let needed = self.units.independent(picks.into_iter()).into_iter().map(|pick| !made(pick));
        let unlisted = scope.filter(|&var| !integers.is_listed(var));
        let others = unlisted.flat_map(|var| integers.differs_from(var, values[var.index()]));
        // The values are in their domains, so a bit that is known is false.
        self.add_clause(needed.chain(others.filter_map(Bit::literal)));
    }
}

/// If `values` break `check`, a short beginning of its scope that is enough to break it.
fn culprits<'a>(
    check: &'a dyn Constraint,
    values: &[i64],
    deadline: Deadline,
) -> Option<&'a [Var]> {
    let scope = check.scope();
    let arguments: Vec<_> = scope.iter().map(|var| values[var.index()]).collect();
    if check.is_satisfied(&arguments) {
        return None;
    }
    let mut partial = vec![None; scope.len()];
    let last_needed = (0..scope.len()).take_while(|_| !deadline.has_passed()).find(|&place| {
        partial[place] = Some(arguments[place]);
        !check.is_possible(&partial)
    });
    Some(last_needed.map_or(scope, |last| &scope[..=last]))
}
