//! Turns the annotations of the solve item into hints.

use super::Reader;
use super::items::{call, entries, inside};
use crate::error::Cause;
use arcwise_core::{SearchHint, ValueOrder, VariableOrder};

const DEEPEST_SEARCH: usize = 64;

impl Reader {
    /// FlatZinc lets a solver skip the annotations that it does not know.
    pub(super) fn search_annotations(&mut self, list: &str, depth: usize) -> Result<(), Cause> {
        if depth > DEEPEST_SEARCH {
            return Err(Cause::Expected("at most 64 levels of `seq_search`"));
        }
        for annotation in entries(list) {
            match call(annotation) {
                ("seq_search", searches) => {
                    self.search_annotations(inside(searches)?, depth + 1)?
                }
                ("int_search" | "bool_search", arguments) => {
                    let [variables, choice, value, ..] = entries(arguments).collect::<Vec<_>>()[..]
                    else {
                        return Err(Cause::syntax("variables and two orders", annotation));
                    };
                    let variables = self.evaluate(variables)?;
                    let variables = self.draft.variables_of(&variables)?;
                    let hint =
                        SearchHint::new(variables, variable_order(choice), value_order(value));
                    self.draft.hints.push(hint);
                }
                _ => {}
            }
        }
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
