//! Makes a counter-example smaller for as long as it still fails in the same part.

use crate::failure::{Failure, Fault};
use arcwise_core::{Givens, Model, Var};

pub(crate) fn shrink(
    mut model: Model,
    mut fault: Fault,
    attempt: impl Fn(&Model) -> Result<(), Fault>,
) -> Failure {
    let mut adopt_if_failing = |model: &mut Model, smaller: Model| match attempt(&smaller) {
        Err(again) if again.part == fault.part => (*model, fault) = (smaller, again),
        _ => {}
    };
    for dropped in (0..model.constraints().len()).rev() {
        let smaller = model.relaxed(|index| index != dropped);
        adopt_if_failing(&mut model, smaller);
    }
    for (index, domain) in model.domains().to_vec().iter().enumerate() {
        for dropped in domain.iter().rev() {
            let current = &model.domains()[index];
            if current.size() > 1 {
                let rest = [(Var::new(index), current.iter().filter(|&v| v != dropped).collect())];
                let smaller = model.restricted(Givens::from_domains(&rest));
                adopt_if_failing(&mut model, smaller);
            }
        }
    }
    fault.on(&model)
}
