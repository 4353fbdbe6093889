//! Turns search annotations into hints.

use super::reader::Reader;
use super::term::Term;
use crate::error::Cause;
use arcwise_core::{SearchHint, ValueOrder, VariableOrder};

impl Reader {
    /// An `int_search` or a `bool_search`, with the names of its two orders.
    pub(super) fn search(
        &mut self,
        variables: Term,
        choice: &str,
        value: &str,
    ) -> Result<(), Cause> {
        let variables = self.variables_of(variables)?;
        self.draft.hints.push(SearchHint::new(
            variables,
            variable_order(choice),
            value_order(value),
        ));
        Ok(())
    }
}

fn variable_order(name: &str) -> VariableOrder {
    match name {
        "input_order" => VariableOrder::Listed,
        "first_fail" => VariableOrder::FewestValues,
        "anti_first_fail" => VariableOrder::MostValues,
        "smallest" => VariableOrder::SmallestMin,
        "largest" => VariableOrder::LargestMax,
        "occurrence" => VariableOrder::MostConstraints,
        "most_constrained" => VariableOrder::MostConstrained,
        "max_regret" => VariableOrder::MaxRegret,
        _ => VariableOrder::ConflictWeighted,
    }
}

fn value_order(name: &str) -> ValueOrder {
    match name {
        "indomain_max" | "outdomain_min" => ValueOrder::Max,
        "indomain_median" => ValueOrder::Median,
        "indomain_middle" => ValueOrder::Middle,
        "indomain_random" => ValueOrder::Random,
        "indomain_split" | "indomain_interval" => ValueOrder::LowerHalf,
        "indomain_reverse_split" => ValueOrder::UpperHalf,
        _ => ValueOrder::Min,
    }
}
