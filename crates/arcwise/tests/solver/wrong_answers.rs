use arcwise::{
    Auto, Constraint, Dlx, Givens, Limits, Linear, Model, NoRewrite, Objective, Relation, Rewriter,
    Sat, Solver, Status, Strategy, Var,
};

/// Its rewrite allows one value too many.
struct BelowThree([Var; 1]);

impl Constraint for BelowThree {
    fn scope(&self) -> &[Var] {
        &self.0
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values[0] < 3
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        rewriter.add(Linear::sum(self.0, Relation::AtMost, 3));
        Ok(())
    }
}

#[test]
fn a_solution_from_a_wrong_rewrite_is_withheld_and_named() {
    let mut model = Model::new();
    let var = model.variable(1..=5);
    model.add(BelowThree([var]));
    let mut optimising = model.clone();
    optimising.set_objective(Objective::Maximize(var));
    let puzzles = [Givens::from_bytes(&[2]), Givens::NONE];
    for strategy in [&Auto::new() as &dyn Strategy, &Dlx::new(), &Sat::new()] {
        for model in [&model, &optimising] {
            let solver = Solver::new(model, strategy).unwrap();
            let batch = solver.solve_batch(&puzzles, &Limits::NONE);
            assert_eq!(batch[0].violation(), None);
            assert_eq!(batch[1], solver.solve(Givens::NONE, &Limits::NONE));
            assert_eq!(batch[1].violation().unwrap().to_string(), "BelowThree does not hold");
            assert!(batch[1].outcome.status.gave_up() && !batch[1].solutions.contains(&vec![3]));
            assert_eq!(batch[1].outcome.solutions, batch[1].solutions.len() as u64);
            let counts = solver.count_batch(&puzzles, &Limits::NONE);
            assert_eq!(
                [counts[0].status, counts[1].status],
                [Status::Exhausted, Status::WrongAnswer]
            );
        }
    }
}
