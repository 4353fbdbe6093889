//! Solves one puzzle: load what is open, then solve, check, report and block in turn.

use crate::formula::{Formula, made};
use crate::groups::encode_group;
use crate::interrupt::{enforce, status_of};
use crate::units::Units;
use arcwise_core::{
    Constraint, Deadline, Givens, Limits, Outcome, Plan, Searcher, Sink, Statistics, Status,
    Tracker, Var,
};
use varisat::config::SolverConfigUpdate;
use varisat::{ExtendFormula, Lit, Solver};

impl Plan for Formula {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(SatSearcher(self))
    }
}

/// It keeps nothing between puzzles.
struct SatSearcher<'a>(&'a Formula);

impl<'a> Searcher for SatSearcher<'a> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        let mut tracker = Tracker::new(limits, sink);
        let probed = |mut units: Units<'a>| units.probe(tracker.deadline()).map(|()| units);
        let ending = Units::new(self.0, givens).and_then(probed).map_or(Ok(()), |units| {
            let mut puzzle = Puzzle::new(self.0, units);
            enforce(limits, tracker.deadline(), &mut puzzle.solver);
            puzzle.load(tracker.deadline())?;
            puzzle.enumerate(&mut tracker)
        });
        let calls = Statistics::new(&["solver calls"], [tracker.nodes()]);
        tracker.finish(ending).with_statistics(calls)
    }
}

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

struct Puzzle<'a> {
    formula: &'a Formula,
    units: Units<'a>,
    solver: Solver<'static>,
    /// The solver's literal for each open variable of the formula that it has met.
    renamed: Vec<Option<Lit>>,
    /// Scratch space for a clause in the solver's names.
    literals: Vec<Lit>,
}

impl<'a> Puzzle<'a> {
    fn new(formula: &'a Formula, units: Units<'a>) -> Self {
        let renamed = vec![None; formula.clauses.var_count()];
        Self { formula, units, solver: tuned_solver(), renamed, literals: Vec::new() }
    }

    fn load(&mut self, deadline: Deadline) -> Result<(), Status> {
        let formula = self.formula;
        self.merge_equivalents();
        for (index, group) in formula.groups.iter().enumerate() {
            in_time(deadline)?;
            if self.units.is_open(index) && self.translate(group.members.iter().copied().map(made))
            {
                encode_group(&self.literals, group.is_required, &mut self.solver);
            }
        }
        for clause in formula.clauses.iter() {
            in_time(deadline)?;
            self.add_clause(clause.iter().copied());
        }
        Ok(())
    }

    /// Equivalent literals: each side of a binary choice is the negation of the other, so one
    /// variable can serve both.
    fn merge_equivalents(&mut self) {
        for index in 0..self.formula.groups.len() {
            let Some([first, second]) = self.units.binary_choice(index).map(|pair| pair.map(made))
            else {
                continue;
            };
            let is_named = self.renamed[second.index()].is_some();
            let (kept, merged) = if is_named { (second, first) } else { (first, second) };
            let opposite = !self.rename(kept);
            self.renamed[merged.index()].get_or_insert(opposite);
        }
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

    fn enumerate(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        let Formula { choices, checks, .. } = self.formula;
        loop {
            tracker.node()?;
            if !self.solver.solve().map_err(status_of)? {
                return Ok(());
            }
            let picks = self.picks();
            let values: Vec<_> = picks.iter().map(|&choice| choices.value(choice)).collect();
            let mut faults = Vec::new();
            for check in checks {
                in_time(tracker.deadline())?;
                faults.extend(culprits(check.as_ref(), &values, tracker.deadline()));
            }
            if faults.is_empty() {
                tracker.solution(&values[..choices.model_variables()])?;
                self.block(picks[..choices.model_variables()].iter().copied());
            }
            for scope in faults {
                self.block(scope.iter().map(|var| picks[var.index()]));
            }
        }
    }

    /// The choice of each variable in the solver's solution.
    fn picks(&self) -> Vec<u32> {
        let model = self.solver.model().unwrap_or_default();
        let mut is_true = vec![false; model.last().map_or(0, |last| 2 * last.index() + 2)];
        model.iter().for_each(|literal| is_true[literal.code()] = true);
        let is_made = |&choice: &u32| match self.renamed[choice as usize] {
            Some(name) => is_true[name.code()],
            None => self.units.value(made(choice)) == Some(true),
        };
        (0..self.formula.choices.count() as u32).filter(is_made).collect()
    }

    /// Forbids making all of `picks`. Those that follow from the earlier ones are left out, which
    /// forbids the same solutions with a much shorter clause.
    fn block(&mut self, picks: impl Iterator<Item = u32>) {
        let needed = self.units.independent(picks);
        self.add_clause(needed.into_iter().map(|pick| !made(pick)));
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
