//! The strategy against brute force and against `propagate`.

use crate::{Learn, LearnPlan, Options};
use arcwise_core::{CompileError, Deadline, Model, Plan, Strategy};
use arcwise_testkit::Checker;

/// Every mode of search at once.
struct Portfolio;

impl Strategy for Portfolio {
    fn name(&self) -> &str {
        "portfolio"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        let options = Options { is_free: true, is_portfolio: true, ..Options::default() };
        Ok(Box::new(LearnPlan::new(model, options, deadline)?))
    }
}

#[test]
fn it_keeps_the_contract_of_a_strategy() {
    Checker::new().with_rounds(300).check_strategy(&Learn::new()).unwrap();
    Checker::new().with_seed(1).with_rounds(100).check_strategy(&Portfolio).unwrap();
}
