//! Turns search annotations into hints, a warm start and a policy for restarts.

use super::reader::Reader;
use super::term::Term;
use crate::draft::Value;
use crate::error::Cause;
use arcwise_core::{RestartPolicy, SearchHint, ValueOrder, VariableOrder};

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

    /// A `warm_start`. Like an unknown annotation, one on floats or sets is skipped.
    pub(super) fn warm_start(&mut self, variables: Term, values: Term) {
        if let (Ok(variables), Term::Finite(Value::Integers(values))) =
            (self.variables_of(variables), values)
        {
            self.draft.warm_start.extend(variables.into_iter().zip(values.iter().copied()));
        }
    }

    /// An annotation called `name`, if it is about restarts. `base` is its first argument as a
    /// float, and `scale` its last.
    pub(super) fn restarts(&mut self, name: &str, base: Option<f64>, scale: Option<Term>) {
        let scale = scale.and_then(|term| term.into_value().ok()?.integer().ok());
        let policy = match (name, base, scale.map(|scale| scale.max(1).unsigned_abs())) {
            ("restart_none", ..) => RestartPolicy::Never,
            ("restart_constant", _, Some(scale)) => RestartPolicy::Constant(scale),
            ("restart_linear", _, Some(scale)) => RestartPolicy::Linear(scale),
            ("restart_luby", _, Some(scale)) => RestartPolicy::Luby(scale),
            ("restart_geometric", Some(base), Some(scale)) => {
                RestartPolicy::Geometric { base, scale }
            }
            _ => return,
        };
        self.draft.restart_policy = Some(policy);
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
